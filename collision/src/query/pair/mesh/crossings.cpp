#include <kouten/collision/crossings.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "collision/src/query/pair/mesh/mesh_pair.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "collision/src/query/pair/mesh/triangle_crossing.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/shapes/tolerance.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

using detail::PlacedMesh;

void sortByTriangles(std::vector<Crossing>& crossings) {
    std::ranges::sort(crossings, {}, [](const Crossing& crossing) {
        return std::tuple(crossing.triangle_a, crossing.triangle_b);
    });
}

/// A model can be closed by a triangle without area, which has no segment. Those on either side of
/// it then miss each other by rounding, so each loose end is moved to the nearest loose start.
void joinLooseEnds(std::vector<Crossing>& crossings) {
    std::multiset<Vec3, decltype(&isPointBefore)> starts(isPointBefore);
    for (const Crossing& crossing : crossings) {
        starts.insert(crossing.from);
    }

    std::vector<Vec3*> loose_ends;
    for (Crossing& crossing : crossings) {
        if (starts.extract(crossing.to).empty()) {
            loose_ends.push_back(&crossing.to);
        }
    }
    for (Vec3* end : loose_ends) {
        const auto nearest = std::ranges::min_element(
            starts, {}, [&](const Vec3& start) { return lengthSquared(start - *end); });
        *end = *nearest;
        starts.erase(nearest);
    }
    std::erase_if(crossings, [](const Crossing& crossing) { return crossing.from == crossing.to; });
}

std::vector<Crossing> findCrossings(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    std::vector<Crossing> crossings;
    if (surfacesIntersect(a, b, tolerance)) {
        visitPairsNear(a, b, detail::PairGoal::Crossing, 0.0,
                       [&](std::uint32_t in_a, std::uint32_t in_b) {
                           const auto ends = detail::crossingOf(a.triangle(in_a), b.triangle(in_b));
                           if (ends && ends->front() != ends->back()) {
                               crossings.push_back({ends->front(), ends->back(), in_a, in_b});
                           }
                       });
    }

    sortByTriangles(crossings);
    crossings.erase(std::unique(crossings.begin(), crossings.end()), crossings.end());
    if (!crossings.empty() && a.shells().is_watertight && b.shells().is_watertight) {
        joinLooseEnds(crossings);
    }
    return crossings;
}

}  // namespace

std::vector<Crossing> getCrossings(const Placed<Collider>& a, const Placed<Collider>& b) {
    const DefaultFloatMode float_mode;
    detail::checkShape(a);
    detail::checkShape(b);
    const double tolerance = detail::touchTolerance(a, b);
    const PlacedMesh mesh_a(a);
    const PlacedMesh mesh_b(b);

    if (!mesh_b.comesBefore(mesh_a)) {
        return findCrossings(mesh_a, mesh_b, tolerance);
    }

    std::vector<Crossing> crossings;
    for (const Crossing& swapped : findCrossings(mesh_b, mesh_a, tolerance)) {
        crossings.push_back({swapped.to, swapped.from, swapped.triangle_b, swapped.triangle_a});
    }
    sortByTriangles(crossings);
    return crossings;
}

}  // namespace kouten
