#pragma once

// What surfaces leave of one ball's velocity, acceleration or move.

#include <array>
#include <cstddef>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// Allows the vectors that reach at least `least` along a unit normal.
struct Limit {
    Vec3 normal{0};
    double least = 0;
};

struct LimitedVector {
    Vec3 value{0};

    /// The limits that hold it back, by their indices.
    std::array<std::size_t, 3> held_by{};
    std::size_t held_count = 0;

    /// Unit vectors, square to each other, that span the normals of those limits.
    std::array<Vec3, 3> held_axes{};

    std::span<const std::size_t> holders() const { return {held_by.data(), held_count}; }

    /// The part of a vector that runs along all of those limits.
    Vec3 freePartOf(Vec3 vector) const;
};

/// The vector nearest to `wanted` that all limits allow. Of two that contradict each other, the
/// later wins.
LimitedVector nearestAllowed(const Vec3& wanted, std::span<const Limit> limits);

}  // namespace kouten::detail
