#include "app/cli/collide/empty_checks.h"

#include <algorithm>
#include <set>

#include "core/src/geometry/predicates.h"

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

void warnOfModelsWithoutArea(const Console& console, std::span<const LoadedModel> models) {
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
        }
    }
}

}  // namespace kouten::cli
