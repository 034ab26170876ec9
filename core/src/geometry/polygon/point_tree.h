#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

/// Finds which of a fixed set of points in the plane, each switched on or off, lie in a triangle.
/// It is a k-d tree whose boxes shrink round the points that are on.
class PointTree {
public:
    /// Three corners that run anticlockwise.
    using Region = std::array<Vec2, 3>;

    /// All are off at first.
    explicit PointTree(std::span<const Vec2> points);

    void setOn(std::uint32_t point, bool is_on);

    /// Whether `accepts(point)` holds for one of the points that are on. It is asked of all those
    /// in the closed triangle, and of a few near it.
    template <typename Accepts>
    bool anyNear(const Region& triangle, const Accepts& accepts) {
        Box bounds;
        for (const Vec2& corner : triangle) {
            bounds.include({corner, corner});
        }
        return search(1, triangle, bounds, accepts);
    }

    /// The work of all searches so far.
    std::size_t nodesVisited() const { return nodes_visited_; }

private:
    static constexpr std::size_t kLeafSize = 8;

    /// Empty while `low` is above `high`.
    struct Box {
        Vec2 low{2 * kMaxCoordinate};
        Vec2 high{-2 * kMaxCoordinate};

        void include(const Box& other) {
            low = glm::min(low, other.low);
            high = glm::max(high, other.high);
        }

        bool meets(const Box& other) const {
            return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
                   other.low.y <= high.y;
        }

        bool operator==(const Box&) const = default;
    };

    struct Slot {
        Vec2 position;
        std::uint32_t point;
        bool is_on;
    };

    /// A thin parallelogram round all of a node's points. The boxes of a slanting row of points
    /// reach far to its sides, and a long triangle beside the row would meet every one of them.
    using Strip = std::array<Vec2, 4>;

    static std::optional<Strip> stripRound(std::span<const Slot> slots, const Box& box, int axis);

    void arrange(std::size_t node, std::size_t first_leaf, std::size_t leaf_count);
    bool liesOutsideAnEdge(std::size_t node, const Region& triangle) const;
    std::span<const Slot> slotsOfLeaf(std::size_t node) const;

    template <typename Accepts>
    bool search(std::size_t node, const Region& triangle, const Box& bounds,
                const Accepts& accepts) {
        ++nodes_visited_;
        if (!boxes_[node].meets(bounds) || liesOutsideAnEdge(node, triangle)) {
            return false;
        }
        if (node < leaf_count_) {
            return search(2 * node, triangle, bounds, accepts) ||
                   search(2 * node + 1, triangle, bounds, accepts);
        }
        for (const Slot& slot : slotsOfLeaf(node)) {
            if (slot.is_on && bounds.meets({slot.position, slot.position}) && accepts(slot.point)) {
                return true;
            }
        }
        return false;
    }

    /// Node 1 is the root, node n has the children 2n and 2n + 1, and the leaves come last.
    std::size_t leaf_count_;
    std::vector<Box> boxes_;
    std::vector<std::optional<Strip>> strips_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_of_point_;
    std::size_t nodes_visited_ = 0;
};

}  // namespace kouten
