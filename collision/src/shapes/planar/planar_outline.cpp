#include "collision/src/shapes/planar/planar_outline.h"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/core/placement.h>

#include "core/src/geometry/point_check.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// A corner is rounded when it is rotated and when it is moved, and its projection a few times
/// more. Each is at most a rounding of the largest coordinate.
constexpr double kPlanarRoundings = 8;

bool isValidInPlane(const Vec2& point) {
    return isValidPoint({point, 0});
}

bool isValidPlanarSize(const Vec2& size) {
    return isValidInPlane(size) && size.x >= 0 && size.y >= 0;
}

double roundingOfCorners(const std::vector<Vec2>& corners, double radius = 0) {
    double reach = 0;
    for (const Vec2& corner : corners) {
        reach = std::max(reach, largestMagnitude({corner, 0}));
    }
    return kPlanarRoundings * kRoundoff * (reach + radius);
}

double distanceToPlanarSegment(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 along = from == to ? Vec2(0) : planarDirection(to - from);
    const double foot = std::clamp(glm::dot(point - from, along), 0.0, glm::distance(from, to));
    return glm::distance(point - from, along * foot);
}

/// Leaves out each corner that is its predecessor again, but for rounding.
std::vector<Vec2> distinctPlanarCorners(const std::vector<Vec2>& corners, double rounding) {
    std::vector<Vec2> distinct;
    for (const Vec2& corner : corners) {
        if (distinct.empty() || glm::distance(corner, distinct.back()) > rounding) {
            distinct.push_back(corner);
        }
    }
    while (distinct.size() > 1 && glm::distance(distinct.front(), distinct.back()) <= rounding) {
        distinct.pop_back();
    }
    return distinct;
}

/// A convex outline turns one way only, and once round in all. A star turns twice or more.
void checkConvexOutline(const std::vector<Vec2>& corners, double rounding) {
    const auto turning_round = [&](std::size_t i) {
        return std::array{corners[(i + corners.size() - 1) % corners.size()], corners[i],
                          corners[(i + 1) % corners.size()]};
    };
    double turning = 0;
    bool has_area = false;
    for (std::size_t i = 0; i < corners.size() && corners.size() >= 3; ++i) {
        const auto [before, corner, after] = turning_round(i);
        const Vec2 in = planarDirection(corner - before);
        const Vec2 out = planarDirection(after - corner);
        turning += std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out));
        has_area = has_area || turnSign(before, corner, after) != 0;
    }
    if (!has_area) {
        throw Error("a polygon needs three corners that do not lie on one line");
    }

    const int winding = turning > 0 ? 1 : -1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [before, corner, after] = turning_round(i);
        if (turnSign(before, corner, after) != winding &&
            distanceToPlanarSegment(corner, before, after) > rounding) {
            throw Error(fmt::format("a polygon must be convex, but this one is concave at {}, {}",
                                    corner.x, corner.y));
        }
    }
    if (std::abs(turning) > 3 * std::numbers::pi) {
        throw Error("a polygon must be convex, but this one crosses itself");
    }
}

PlanarOutline outlineOfKind(const Disk& disk) {
    if (!isValidInPlane(disk.center) || !isValidPlanarSize(Vec2(disk.radius))) {
        throw Error("a disk must be finite, with a radius that is not negative");
    }
    return {.corners = {disk.center},
            .radius = disk.radius,
            .rounding = roundingOfCorners({disk.center}, disk.radius)};
}

PlanarOutline outlineOfKind(const AlignedRectangle& rectangle) {
    const auto& [min, max] = rectangle;
    if (!isValidInPlane(min) || !isValidInPlane(max) || glm::min(min, max) != min) {
        throw Error("a rectangle must be finite, with its min no greater than its max");
    }
    PlanarOutline outline{.corners = {min, {max.x, min.y}, max, {min.x, max.y}},
                          .normals = {{1, 0}, {0, 1}}};
    outline.rounding = roundingOfCorners(outline.corners);
    return outline;
}

PlanarOutline outlineOfKind(const TurnedRectangle& rectangle) {
    const auto& [center, half, angle] = rectangle;
    if (!isValidInPlane(center) || !isValidPlanarSize(half) || !std::isfinite(angle)) {
        throw Error("a rectangle must be finite, with half extents that are not negative");
    }
    const Vec2 along(Placement().rotated({0, 0, 1}, angle).linear()[0]);
    const Vec2 across(0 - along.y, along.x);
    const Vec2 diagonal = along * half.x + across * half.y;
    const Vec2 other = along * half.x - across * half.y;

    PlanarOutline outline{
        .corners = {center - diagonal, center + other, center + diagonal, center - other},
        .normals = {along, across}};
    outline.rounding = roundingOfCorners(outline.corners);
    return outline;
}

PlanarOutline outlineOfKind(const ConvexPolygon& polygon) {
    if (!std::ranges::all_of(polygon.corners, isValidInPlane)) {
        refusePoint("a polygon's corners");
    }
    PlanarOutline outline{.corners = polygon.corners,
                          .rounding = roundingOfCorners(polygon.corners)};
    const std::vector<Vec2> corners = distinctPlanarCorners(polygon.corners, outline.rounding);
    checkConvexOutline(corners, outline.rounding);

    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        outline.normals.push_back(planarDirection({edge.y, -edge.x}));
    }
    return outline;
}

}  // namespace

PlanarOutline outlineOf(const PlanarShape& shape) {
    return std::visit([](const auto& kind) { return outlineOfKind(kind); }, shape);
}

Vec2 planarDirection(const Vec2& v) {
    return Vec2(unitVector({v, 0}));
}

}  // namespace kouten::detail
