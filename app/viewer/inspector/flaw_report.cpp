#include "app/viewer/inspector/flaw_report.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include <kouten/collision/flaws.h>

#include "app/viewer/pieces.h"

namespace kouten::app {
namespace {

/// Each flaw is a run of `stride` triangles.
FlawMarks markTriangles(const Item& item, std::vector<std::uint32_t> triangles,
                        std::size_t stride) {
    FlawMarks marks;
    for (std::size_t first = 0; first < triangles.size(); first += stride) {
        std::vector<Vec3> corners;
        for (const std::uint32_t index : std::span(triangles).subspan(first, stride)) {
            const Triangle& triangle = item.collider.triangles()[index];
            corners.insert(corners.end(), triangle.begin(), triangle.end());
        }
        marks.places.push_back(boundingBox(corners));
    }
    std::ranges::sort(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    marks.triangles = triangles.empty() ? nullptr : meshOfTriangles(*item.mesh, triangles);
    return marks;
}

}  // namespace

FlawReport reportFlaws(const Item& item) {
    const Flaws flaws = getFlaws(item.collider);
    FlawMarks holes;
    for (const std::vector<Vec3>& loop : flaws.holes) {
        holes.places.push_back(boundingBox(loop));
        for (std::size_t i = 1; i < loop.size(); ++i) {
            holes.edges.push_back({loop[i - 1], loop[i]});
        }
    }
    std::vector<std::uint32_t> crossing;
    for (const auto& pair : flaws.self_intersections) {
        crossing.insert(crossing.end(), pair.begin(), pair.end());
    }
    return {item.mesh,
            {holes, markTriangles(item, flaws.flipped, 1), markTriangles(item, flaws.duplicates, 1),
             markTriangles(item, crossing, 2)}};
}

}  // namespace kouten::app
