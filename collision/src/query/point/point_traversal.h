#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <kouten/collision/target.h>

#include "collision/src/bvh/bvh.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// Lower bounds on the squared world distance from a point to the boxes and triangles of a BVH.
class PointDistanceBound {
public:
    using Distances = std::array<double, kWidth>;

    /// `point` is in the BVH's model's coordinates. In the world, a vector is at least as long as
    /// it is after each component is multiplied by its `stretch`. `slack` is a world distance that
    /// covers the caller's own rounding. With `half_size`, the point grows into a box.
    PointDistanceBound(const BvhFrame& frame, const Vec3& point, const Vec3& stretch = Vec3(1),
                       double slack = 0, const Vec3& half_size = Vec3(0))
        : point_(frame.toBvh(point)),
          half_size_(half_size * frame.scale),
          weights_(stretch / frame.scale),
          slack_(slack) {}

    /// Whatever is within a world distance has a bound of at most this.
    double boundOf(double distance) const {
        constexpr double kRoundedUp = 1 + 128 * kRoundoff;
        return (distance + slack_) * (distance + slack_) * kRoundedUp;
    }

    Distances toChildren(const Node& node) const {
        Distances squares{};
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t row = 2 * static_cast<std::size_t>(axis);
            for (std::size_t slot = 0; slot < kWidth; ++slot) {
                squares[slot] += squaredGap(point_[axis], node.planes[row][slot],
                                            node.planes[row + 1][slot], axis);
            }
        }
        return squares;
    }

    Distances toTriangles(const Leaf& leaf) const {
        const double cell = 1.0 / leaf.cells_per_unit;
        Distances squares{};
        for (int axis = 0; axis < 3; ++axis) {
            const auto& [a, b, c] = leaf.corners[axis];
            const double position = point_[axis] - leaf.origin[axis];
            for (std::size_t lane = 0; lane < kWidth; ++lane) {
                const int low = std::min(std::min(a[lane], b[lane]), c[lane]) - 1;
                const int high = std::max(std::max(a[lane], b[lane]), c[lane]) + 1;
                squares[lane] += squaredGap(position, cell * low, cell * high, axis);
            }
        }
        return squares;
    }

private:
    double squaredGap(double position, double low, double high, int axis) const {
        const double gap =
            std::max(std::max(low - position, position - high) - half_size_[axis], 0.0) *
            weights_[axis];
        return gap * gap;
    }

    Vec3 point_;
    Vec3 half_size_;
    Vec3 weights_;
    double slack_;
};

/// Calls `visit(link)` for each leaf that may lie within `max_distance` by `distance_bound`, nearer
/// subtrees first. The visitor may lower it. Subtrees without any group of `mask` are skipped.
template <typename DistanceBound, typename Visit>
void visitLeavesNear(const Bvh& bvh, const DistanceBound& distance_bound,
                     const double& max_distance, const Visit& visit,
                     std::uint32_t mask = kAllGroups) {
    struct Entry {
        double distance;
        Link link;
    };

    std::array<Entry, kStackSize> stack;
    stack[0] = {-kInfinity, Bvh::root()};

    for (std::size_t size = 1; size > 0;) {
        const Entry entry = stack[--size];
        if (entry.distance > distance_bound.boundOf(max_distance)) {
            continue;
        }
        if (entry.link.isLeaf()) {
            visit(entry.link);
            continue;
        }

        const Node& node = bvh.node(entry.link);
        if ((node.groups & mask) == 0) {
            continue;
        }
        const PointDistanceBound::Distances distances = distance_bound.toChildren(node);
        const std::size_t first_child = size;
        for (std::uint32_t slots = node.occupied; slots != 0; slots &= slots - 1) {
            const int slot = std::countr_zero(slots);
            if (distances[slot] > distance_bound.boundOf(max_distance)) {
                continue;
            }
            std::size_t place = size++;
            for (; place > first_child && stack[place - 1].distance < distances[slot]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {distances[slot], node.children[slot]};
        }
    }
}

}  // namespace kouten::detail
