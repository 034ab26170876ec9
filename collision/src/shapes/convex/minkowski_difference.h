#pragma once

#include <cstdint>

#include "collision/src/shapes/convex/core.h"

namespace kouten::detail::convex {

/// A vertex of B less a vertex of A.
struct SupportPoint {
    Vec3 point;
    std::uint32_t of_a;
    std::uint32_t of_b;
};

/// The Minkowski difference B - A of two cores. It holds the origin if they meet, and the distance
/// from the origin to its surface is their gap or their penetration depth.
class MinkowskiDifference {
public:
    /// B is taken as moved by `shift`.
    MinkowskiDifference(const Core& a, const Core& b, const Vec3& shift = Vec3(0))
        : a_(a), b_(b), shift_(shift), noise_(noiseOf(a, b)) {}

    const Core& a() const { return a_; }

    const Core& b() const { return b_; }

    double noise() const { return noise_; }

    /// Hulls are searched from the vertices that made `start`.
    SupportPoint support(const Vec3& direction, const SupportPoint& start) const {
        const std::uint32_t of_a = a_.support(-direction, start.of_a);
        const std::uint32_t of_b = b_.support(direction, start.of_b);
        return {b_.vertex(of_b) - a_.vertex(of_a) + shift_, of_a, of_b};
    }

private:
    const Core& a_;
    const Core& b_;
    Vec3 shift_;
    double noise_;
};

}  // namespace kouten::detail::convex
