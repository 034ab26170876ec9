#include "app/viewer/inspector/flaw_report.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include <kouten/collision/flaws.h>

#include "app/viewer/pieces.h"
#include "core/src/geometry/predicates.h"

namespace kouten::app {
namespace {

FlawMarks markHoles(const Flaws& flaws) {
    FlawMarks marks;
    for (const std::vector<Vec3>& loop : flaws.holes) {
        marks.places.push_back(boundingBox(loop));
        for (std::size_t i = 1; i < loop.size(); ++i) {
            marks.edges.push_back({loop[i - 1], loop[i]});
        }
    }
    return marks;
}

FlawMarks markTriangles(const Item& item, std::span<const std::uint32_t> triangles) {
    FlawMarks marks;
    for (const std::uint32_t index : triangles) {
        marks.places.push_back(boundingBox(std::span(item.collider.triangles()[index])));
    }
    marks.triangles = triangles.empty() ? nullptr : meshOfTriangles(*item.mesh, triangles);
    return marks;
}

/// The points at which a triangle's border meets another's plane.
std::vector<Vec3> pointsInPlaneOf(const Triangle& other, const Triangle& triangle) {
    const Vec3 normal = unitNormal(other);
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle[i];
        const Vec3& to = triangle[(i + 1) % 3];
        const double from_height = glm::dot(from - other[0], normal);
        const double to_height = glm::dot(to - other[0], normal);
        if (from_height == 0) {
            points.push_back(from);
        } else if ((from_height < 0 && to_height > 0) || (from_height > 0 && to_height < 0)) {
            points.push_back(glm::mix(from, to, from_height / (from_height - to_height)));
        }
    }
    return points;
}

/// Each triangle covers an interval of the line that the two planes share, and they cross where the
/// intervals overlap. Rounding may lose a crossing that is too shallow to be seen.
std::optional<std::array<Vec3, 2>> segmentSharedBy(const Triangle& a, const Triangle& b) {
    const std::vector<Vec3> of_a = pointsInPlaneOf(b, a);
    const std::vector<Vec3> of_b = pointsInPlaneOf(a, b);
    if (of_a.empty() || of_b.empty()) {
        return std::nullopt;
    }
    const Vec3 direction = glm::cross(unitNormal(a), unitNormal(b));
    const auto along = [&](const Vec3& point) { return glm::dot(point - a[0], direction); };
    const auto [a_start, a_end] = std::ranges::minmax(of_a, {}, along);
    const auto [b_start, b_end] = std::ranges::minmax(of_b, {}, along);
    const Vec3 start = std::ranges::max(a_start, b_start, {}, along);
    const Vec3 end = std::ranges::min(a_end, b_end, {}, along);
    return along(start) < along(end) ? std::optional(std::array{start, end}) : std::nullopt;
}

/// By their curves. Whole triangles would cover most of a building, whose parts run into each
/// other.
FlawMarks markSelfIntersections(const Item& item, const Flaws& flaws) {
    FlawMarks marks;
    for (const auto& [first, second] : flaws.self_intersections) {
        const Triangle& a = item.collider.triangles()[first];
        const Triangle& b = item.collider.triangles()[second];
        marks.places.push_back(boundingBox(std::array{a[0], a[1], a[2], b[0], b[1], b[2]}));
        if (const std::optional<std::array<Vec3, 2>> segment = segmentSharedBy(a, b)) {
            marks.edges.push_back(*segment);
        }
    }
    return marks;
}

}  // namespace

FlawReport reportFlaws(const Item& item) {
    const Flaws flaws = getFlaws(item.collider);
    return {item.mesh,
            {markHoles(flaws), markTriangles(item, flaws.flipped),
             markTriangles(item, flaws.duplicates), markSelfIntersections(item, flaws)}};
}

}  // namespace kouten::app
