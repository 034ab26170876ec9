#pragma once

// The plane solver: it projects a velocity, an acceleration or a move onto what contacts allow.

#include <array>
#include <cstddef>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The vectors that reach at least `offset` along a unit normal.
struct HalfSpace {
    Vec3 normal{0};
    double offset = 0;

    bool operator==(const HalfSpace&) const = default;
};

struct PlaneSolution {
    Vec3 value{0};

    /// The indices of the active constraints, which hold it back.
    std::array<std::size_t, 3> active_indices{};
    std::size_t active_count = 0;

    /// An orthonormal basis for their normals.
    std::array<Vec3, 3> active_axes{};

    std::span<const std::size_t> activeSet() const { return {active_indices.data(), active_count}; }

    /// The part of a vector that is tangent to all of their planes.
    Vec3 tangentPartOf(Vec3 vector) const;
};

/// The vector nearest to `wanted` that all constraints allow, to within `slack`. Of two that
/// contradict each other, the later wins.
PlaneSolution solvePlanes(const Vec3& wanted, std::span<const HalfSpace> constraints,
                          double slack = 0);

}  // namespace kouten::detail
