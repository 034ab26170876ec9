#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::broad {

/// The endpoints of boxes along one axis, in order. Where they are equal, lower endpoints come
/// before upper ones, so that boxes that touch overlap.
class SortedAxis {
public:
    /// Is told of a box, and of others that it may have begun to overlap along the axis.
    using Listener = std::function<void(Key, std::span<const Key>)>;

    explicit SortedAxis(int axis) : axis_(axis) {}

    void clear() { endpoints_.clear(); }

    void add(const BoxTable& table, std::span<const Key> keys);
    void removeIf(const std::function<bool(Key)>& is_gone);

    /// Sorts the endpoints of one box to their new places. Returns the number of swaps.
    std::size_t move(Key key, const Aabb& from, const Aabb& to, const Listener& listener);

    /// Brings all endpoints up to date by one insertion sort, in which boxes that move together
    /// need no swaps. Once more than `max_swaps` are needed it returns false, with the endpoints in
    /// no order.
    bool moveAll(const BoxTable& table, std::size_t max_swaps, const Listener& listener);

    std::size_t memoryBytes() const { return heldBytes(endpoints_, passed_); }

private:
    struct Endpoint {
        static constexpr std::uint32_t kUpper = 1U << 31;

        double value = 0;

        /// The key, with kUpper for an upper endpoint.
        std::uint32_t id = 0;

        Key key() const { return id & ~kUpper; }

        bool isUpper() const { return id >= kUpper; }

        bool operator<(const Endpoint& other) const {
            return value < other.value || (value == other.value && id < other.id);
        }
    };

    Endpoint endpointOf(const Aabb& box, std::uint32_t id) const {
        return {(id >= Endpoint::kUpper ? box.max : box.min)[axis_], id};
    }

    /// Each returns the number of swaps.
    std::size_t sortDown(std::size_t index, const Listener& listener);
    std::size_t sortUp(std::size_t index, const Listener& listener);

    /// Tells the listener of those among the passed endpoints that are of the other kind.
    void report(Endpoint moved, std::span<const Endpoint> passed, const Listener& listener);

    int axis_;
    LargeVector<Endpoint> endpoints_;
    std::vector<Key> passed_;
};

}  // namespace kouten::detail::broad
