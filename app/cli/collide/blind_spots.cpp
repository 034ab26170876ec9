#include "app/cli/collide/blind_spots.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <kouten/collision/point_queries.h>
#include <kouten/models/measure.h>

#include "core/src/predicates.h"

namespace kouten::cli {

void warnIfNoPairIsAdmitted(const Console& console, std::span<const PairFilter> filters) {
    for (std::size_t a = 0; a < filters.size(); ++a) {
        const auto admits = [&](const PairFilter& other) { return filters[a].admits(other); };
        if (std::ranges::any_of(filters.subspan(a + 1), admits)) {
            return;
        }
    }
    console.warn("--group and --mask leave no pair to test");
}

void warnOfModelsWithoutInside(const Console& console, std::span<const LoadedModel> models) {
    // A sheet with faces on both sides has a volume of about this share of its area to the 3/2,
    // from rounding alone, and of either sign.
    constexpr double kFlatVolumeShare = 1e-9;

    std::set<const Mesh*> seen;
    for (const LoadedModel& model : models) {
        const Mesh& mesh = *model.mesh;
        if (!seen.insert(&mesh).second) {
            continue;
        }
        const auto has_area = [&](const TriangleIndices& corners) {
            return hasArea({mesh.positions[corners[0]], mesh.positions[corners[1]],
                            mesh.positions[corners[2]]});
        };
        if (std::ranges::none_of(mesh.triangles, has_area)) {
            console.warn(model.name + ": no face has any area, so the model meets nothing");
        } else if (signedVolume(mesh) < -kFlatVolumeShare * std::pow(surfaceArea(mesh), 1.5) &&
                   isClosed(mesh)) {
            warnOfInsideOut(console, model.name);
        }
    }
}

bool windsRound(const Shape& outer, const Shape& inner) {
    const auto* holder = std::get_if<Placed<Collider>>(&outer);
    const auto* held = std::get_if<Placed<Collider>>(&inner);
    if (holder == nullptr || held == nullptr) {
        return false;
    }

    const std::span<const Triangle> triangles = held->model.triangles();
    const auto face = std::ranges::find_if(triangles, hasArea);
    if (face == triangles.end()) {
        return false;
    }
    const Vec3 corner = holder->placement.pointToLocal(held->placement.pointToWorld(face->front()));
    return isValidPoint(corner) && isInside(holder->model, corner);
}

}  // namespace kouten::cli
