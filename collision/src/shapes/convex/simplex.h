#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "collision/src/shapes/convex/minkowski_difference.h"

namespace kouten::detail::convex {

/// Up to four vertices of a Minkowski difference: just those that span its nearest point to the
/// origin so far.
///
/// Which to keep is decided by angles, never by comparing distances. A distance hardly changes as
/// the direction to it rotates, so comparing them would leave only half of the direction's digits.
class Simplex {
public:
    explicit Simplex(const SupportPoint& first) { keepVertex(first); }

    /// The newest comes first.
    std::span<const SupportPoint> vertices() const { return {vertices_.data(), size_}; }

    /// The unit vector from the origin to the nearest point. It may be zero if the distance is.
    const Vec3& direction() const { return direction_; }

    double distance() const { return distance_; }

    /// Takes in a vertex that lies lower along direction() than the others, and drops those that
    /// are no longer needed. All four stay if they enclose the origin.
    void add(const SupportPoint& vertex);

    /// The barycentric coordinates of the nearest point. With four vertices, on the newest face.
    std::array<double, 3> barycentrics() const;

private:
    void keepVertex(const SupportPoint& vertex);
    void keepEdge(const SupportPoint& apex, SupportPoint end);
    void keepFace(const SupportPoint& apex, SupportPoint first, SupportPoint second,
                  const Vec3& normal);

    void addToEdge(const SupportPoint& apex);
    void addToFace(const SupportPoint& apex);

    /// Three vertices run anticlockwise about the direction.
    std::array<SupportPoint, 4> vertices_;
    std::size_t size_ = 0;
    Vec3 direction_;
    double distance_ = 0;
};

}  // namespace kouten::detail::convex
