#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::broad {

/// The ends of boxes along one axis, in order. Where they are equal, lower ends come before upper
/// ones, so that boxes that touch overlap.
class SortedAxis {
public:
    /// Is told of a box, and of others that it may have begun to overlap along the axis.
    using Listener = std::function<void(Key, std::span<const Key>)>;

    explicit SortedAxis(int axis) : axis_(axis) {}

    void clear() { ends_.clear(); }

    void add(const BoxTable& table, std::span<const Key> keys);
    void removeIf(const std::function<bool(Key)>& is_gone);

    /// Slides the ends of one box to their new places. Returns how many others they passed.
    std::size_t move(Key key, const Aabb& from, const Aabb& to, const Listener& listener);

    /// Brings all ends up to date by one insertion sort, in which boxes that move together pass
    /// nothing. Once more than `most_passes` are needed it returns false, with the ends in no
    /// order.
    bool moveAll(const BoxTable& table, std::size_t most_passes, const Listener& listener);

    std::size_t memoryBytes() const { return heldBytes(ends_, passed_); }

private:
    struct End {
        static constexpr std::uint32_t kUpper = 1U << 31;

        double value = 0;

        /// The key, with kUpper for an upper end.
        std::uint32_t name = 0;

        Key key() const { return name & ~kUpper; }

        bool isUpper() const { return name >= kUpper; }

        bool operator<(const End& other) const {
            return value < other.value || (value == other.value && name < other.name);
        }
    };

    End endOf(const Aabb& box, std::uint32_t name) const {
        return {(name >= End::kUpper ? box.max : box.min)[axis_], name};
    }

    /// Each returns how many ends it passed.
    std::size_t slideDown(std::size_t place, const Listener& listener);
    std::size_t slideUp(std::size_t place, const Listener& listener);

    /// Tells the listener of those among the passed ends that are of the other kind.
    void report(End moved, std::span<const End> passed, const Listener& listener);

    int axis_;
    LargeVector<End> ends_;
    std::vector<Key> passed_;
};

}  // namespace kouten::detail::broad
