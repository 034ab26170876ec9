#include "app/cli/collide/empty_checks.h"

#include <algorithm>
#include <set>
#include <vector>

#include "core/src/geometry/predicates.h"

namespace kouten::cli {

void warnIfNoPairIsAdmitted(const Console& console, std::span<const PairFilter> filters) {
    // Each part has its file's filter, so a few stand for them all.
    std::vector<PairFilter> seen;
    for (const PairFilter& filter : filters) {
        if (std::ranges::any_of(seen,
                                [&](const PairFilter& other) { return filter.admits(other); })) {
            return;
        }
        if (seen.empty() || seen.back() != filter) {
            seen.push_back(filter);
        }
    }
    console.warn(filters.size() < 2 ? "the model has only one part, so there is no pair to test"
                                    : "--group and --mask leave no pair to test");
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
