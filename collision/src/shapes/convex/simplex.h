#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "collision/src/shapes/convex/difference.h"

namespace kouten::detail::convex {

/// Up to four vertices of a difference: just those that span its nearest point to the origin so
/// far.
///
/// Which to keep is decided by angles, never by comparing distances. A distance hardly changes as
/// the direction to it turns, so comparing them would leave only half of the direction's digits.
class Simplex {
public:
    explicit Simplex(const DifferenceVertex& first) { keepVertex(first); }

    /// The newest comes first.
    std::span<const DifferenceVertex> vertices() const { return {vertices_.data(), size_}; }

    /// The unit vector from the origin to the nearest point. It may be zero if the distance is.
    const Vec3& direction() const { return direction_; }

    double distance() const { return distance_; }

    /// Takes in a vertex that lies lower along direction() than the others, and drops those that
    /// are no longer needed. All four stay if they enclose the origin.
    void add(const DifferenceVertex& vertex);

    /// Each vertex's share in the nearest point. Four vertices give the point on the newest face.
    std::array<double, 3> weights() const;

private:
    void keepVertex(const DifferenceVertex& vertex);
    void keepEdge(const DifferenceVertex& apex, DifferenceVertex end);
    void keepFace(const DifferenceVertex& apex, DifferenceVertex first, DifferenceVertex second,
                  const Vec3& normal);

    void addToEdge(const DifferenceVertex& apex);
    void addToFace(const DifferenceVertex& apex);

    /// Three vertices run anticlockwise about the direction.
    std::array<DifferenceVertex, 4> vertices_;
    std::size_t size_ = 0;
    Vec3 direction_;
    double distance_ = 0;
};

}  // namespace kouten::detail::convex
