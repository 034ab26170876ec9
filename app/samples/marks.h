#pragma once

// How the samples and the viewer draw geometry that has no surface. Each function adds lines in the
// colour and width of `style`.

#include <vector>

#include <kouten/collision/primitives.h>
#include <kouten/renderer/frame.h>

namespace kouten::app {

// One colour means one thing everywhere.
namespace palette {
inline constexpr Rgba kRay{1, 0.74, 0.2, 1};
inline constexpr Rgba kNormal{0.25, 0.9, 0.95, 1};
inline constexpr Rgba kMiss{0.62, 0.65, 0.7, 1};
inline constexpr Rgba kContact{0.98, 0.3, 0.3, 1};
inline constexpr Rgba kClear{0.4, 0.85, 0.45, 1};
inline constexpr Rgba kSphere{0.4, 0.65, 1, 1};
inline constexpr Rgba kBox{0.95, 0.88, 0.45, 1};
inline constexpr Rgba kOrientedBox{0.8, 0.55, 1, 1};
inline constexpr Rgba kHull{1, 0.55, 0.75, 1};
inline constexpr Rgba kTree{0.45, 0.8, 0.75, 1};
}  // namespace palette

/// Bit 0 of a corner's index chooses its end along x, bit 1 along y and bit 2 along z.
std::vector<Vec3> cornersOf(const Aabb& box);

/// A circle round a unit normal.
void drawRing(const Vec3& center, const Vec3& normal, double radius, Line style, Frame& frame);

/// Three great circles, and the rim as the frame's camera sees it.
void drawOutline(const Sphere& sphere, const Line& style, Frame& frame);

void drawOutline(const Aabb& box, const Line& style, Frame& frame, const Placement& placement = {});
void drawOutline(const Obb& box, const Line& style, Frame& frame);

}  // namespace kouten::app
