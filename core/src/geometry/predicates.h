#pragma once

// Exact signs (-1, 0 or 1) for finite input. Each is tried in double first, and handed to
// ExactNumber only where an error bound cannot prove it.

#include <kouten/core/geometry.h>

namespace kouten {

/// Positive if a, b, c run anticlockwise, and zero if they lie on one line.
int turnSign(const Vec2& a, const Vec2& b, const Vec2& c);

/// Positive if the point is in front of the triangle's plane. Zero if it is in the plane, or the
/// triangle has no area.
int sideOfPlane(const Triangle& triangle, const Vec3& point);

/// Which way a line passes the edge from a to b: the sign of
/// direction . ((a - origin) x (b - origin)). Zero if one plane holds them both.
int sideOfEdge(const Vec3& origin, const Vec3& direction, const Vec3& a, const Vec3& b);

/// Whether the corners do not lie on one line.
bool hasArea(const Triangle& triangle);

/// The front's unit normal, right to a few roundings however thin the triangle is.
/// Zero if it has no area.
Vec3 unitNormal(const Triangle& triangle);

}  // namespace kouten
