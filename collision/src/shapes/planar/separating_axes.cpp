#include <kouten/collision/planar.h>

#include <algorithm>

#include "collision/src/shapes/planar/planar_outline.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// Axes whose sine is below this are one axis, but for rounding.
constexpr double kParallelAxisSine = 4 * kRoundoff;

ProjectionInterval shadowOf(const detail::PlanarOutline& outline, const Vec2& axis) {
    ProjectionInterval shadow{kInfinity, -kInfinity};
    for (const Vec2& corner : outline.corners) {
        const double place = glm::dot(corner, axis);
        shadow = {std::min(shadow.min, place), std::max(shadow.max, place)};
    }
    return {shadow.min - outline.radius, shadow.max + outline.radius};
}

/// From a disk's centre to the other shape's nearest corner. Any axis will do if they coincide.
Vec2 axisFromDisk(const detail::PlanarOutline& disk, const detail::PlanarOutline& other) {
    const Vec2& center = disk.corners.front();
    const Vec2 nearest = std::ranges::min(
        other.corners, {}, [&](const Vec2& corner) { return glm::distance(corner, center); });
    return nearest == center ? Vec2(1, 0) : detail::planarDirection(nearest - center);
}

std::vector<Vec2> axesToTry(const detail::PlanarOutline& a, const detail::PlanarOutline& b) {
    std::vector<Vec2> axes;
    const auto add = [&](const Vec2& axis) {
        const auto is_parallel = [&](const Vec2& other) {
            return std::abs(axis.x * other.y - axis.y * other.x) <= kParallelAxisSine;
        };
        if (std::ranges::none_of(axes, is_parallel)) {
            axes.push_back(axis);
        }
    };
    std::ranges::for_each(a.normals, add);
    std::ranges::for_each(b.normals, add);
    if (a.isDisk() || b.isDisk()) {
        add(a.isDisk() ? axisFromDisk(a, b) : axisFromDisk(b, a));
    }
    return axes;
}

Projection pointedTowardB(const Projection& projection) {
    const auto& [axis, a, b, gap] = projection;
    if (b.min - a.max >= a.min - b.max) {
        return projection;
    }
    return {0.0 - axis, {0 - a.max, 0 - a.min}, {0 - b.max, 0 - b.min}, gap};
}

}  // namespace

PlanarRelation relatePlanar(const PlanarShape& a, const PlanarShape& b) {
    const DefaultFloatMode float_mode;
    const detail::PlanarOutline first = detail::outlineOf(a);
    const detail::PlanarOutline second = detail::outlineOf(b);

    // The shadows of two aligned rectangles are their own coordinates, so nothing is rounded.
    const bool is_exact =
        std::holds_alternative<AlignedRectangle>(a) && std::holds_alternative<AlignedRectangle>(b);
    const double rounding = is_exact ? 0 : first.rounding + second.rounding;

    PlanarRelation relation;
    for (const Vec2& axis : axesToTry(first, second)) {
        Projection projection{axis, shadowOf(first, axis), shadowOf(second, axis)};
        const double gap =
            std::max(projection.b.min - projection.a.max, projection.a.min - projection.b.max);
        projection.gap = std::abs(gap) <= rounding ? 0 : gap;
        relation.tried.push_back(projection);
    }

    relation.widest = pointedTowardB(std::ranges::max(relation.tried, {}, &Projection::gap));
    const bool touching_collides = first.isDisk() || second.isDisk();
    relation.collides = relation.widest.gap < 0 || (touching_collides && relation.widest.gap == 0);
    return relation;
}

}  // namespace kouten
