#pragma once

#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

/// Replaces `triangles` with those of an anticlockwise outline in the plane. Says whether it found
/// ears to the end; if not, the outline crosses itself, and some triangles overlap.
///
/// A spike sharper than `spike_angle`, in radians, is taken to have no width.
bool clipEars(std::span<const Vec2> points, double spike_angle,
              std::vector<TriangleIndices>& triangles);

/// Whether the angle at b is below `angle`, which is small.
inline bool isSharperThan(double angle, const Vec2& a, const Vec2& b, const Vec2& c) {
    const Vec2 back = a - b;
    const Vec2 on = c - b;
    return std::abs(back.x * on.y - back.y * on.x) < angle * glm::dot(back, on);
}

}  // namespace kouten
