#include <kouten/collision/crossings.h>

#include <algorithm>
#include <tuple>

#include "collision/src/bounds/shape_check.h"
#include "collision/src/contact/mesh/mesh_pair.h"
#include "collision/src/contact/mesh/pair_walk.h"
#include "collision/src/contact/mesh/triangle_crossing.h"
#include "collision/src/contact/tolerance.h"

namespace kouten {
namespace {

using detail::PlacedMesh;

std::vector<Crossing> findCrossings(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    std::vector<Crossing> crossings;
    if (surfacesIntersect(a, b, tolerance)) {
        visitPairsNear(a, b, detail::PairGoal::Meeting, 0.0,
                       [&](std::uint32_t in_a, std::uint32_t in_b) {
                           const auto ends = detail::crossingOf(a.triangle(in_a), b.triangle(in_b));
                           if (ends && ends->front() != ends->back()) {
                               crossings.push_back({ends->front(), ends->back(), in_a, in_b});
                           }
                       });
    }
    return crossings;
}

}  // namespace

std::vector<Crossing> getCrossings(const Placed<Collider>& a, const Placed<Collider>& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    const double tolerance = detail::touchTolerance(a, b);
    const PlacedMesh mesh_a(a);
    const PlacedMesh mesh_b(b);

    std::vector<Crossing> crossings;
    if (mesh_b.comesBefore(mesh_a)) {
        for (const Crossing& swapped : findCrossings(mesh_b, mesh_a, tolerance)) {
            crossings.push_back({swapped.to, swapped.from, swapped.triangle_b, swapped.triangle_a});
        }
    } else {
        crossings = findCrossings(mesh_a, mesh_b, tolerance);
    }

    std::ranges::sort(crossings, {}, [](const Crossing& crossing) {
        return std::tuple(crossing.triangle_a, crossing.triangle_b);
    });
    crossings.erase(std::unique(crossings.begin(), crossings.end()), crossings.end());
    return crossings;
}

}  // namespace kouten
