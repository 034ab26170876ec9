#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include <kouten/collision/manifold.h>

namespace kouten::detail {

/// Keeps the nearest of the pairs that a traversal offers, for shapes whose surfaces do not meet.
class NearestPair {
public:
    /// The search starts a little beyond `max_gap`, since a traversal may leave out ties.
    NearestPair(double max_gap, double tolerance)
        : max_gap_(max_gap), max_distance_(max_gap + 2 * tolerance) {}

    /// For the traversal, which sees it shrink.
    const double& maxDistance() const { return max_distance_; }

    /// Equal gaps go to the lowest triangles, so the order of the offers does not matter.
    void offer(const Manifold& pair, std::uint32_t triangle_a, std::uint32_t triangle_b = 0) {
        const std::pair triangles(triangle_a, triangle_b);
        if (pair.gap <= max_distance_ &&
            std::tie(pair.gap, triangles) < std::tie(nearest_.gap, triangles_)) {
            nearest_ = pair;
            triangles_ = triangles;
            max_distance_ = pair.gap;
        }
    }

    Manifold toManifold(Relation relation) const {
        Manifold manifold = nearest_.gap <= max_gap_ ? nearest_ : Manifold();
        manifold.relation = relation;
        manifold.depth = relation == Relation::Separate ? std::optional(0.0) : std::nullopt;
        return manifold;
    }

private:
    double max_gap_;
    double max_distance_;
    Manifold nearest_;
    std::pair<std::uint32_t, std::uint32_t> triangles_;
};

}  // namespace kouten::detail
