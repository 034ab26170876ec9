#include <kouten/collision/clashes.h>

#include <algorithm>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/relate.h>
#include <kouten/core/error.h>

#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {

std::vector<Clash> findClashes(std::span<const Shape> parts, const ClashOptions& options) {
    const DefaultFloatMode float_mode;
    checkThreadCount(options.threads);
    if (!(options.max_depth.value_or(0) >= 0)) {
        throw Error("the depth that is allowed must not be negative");
    }
    if (!options.filters.empty() && options.filters.size() != parts.size()) {
        throw Error("an assembly needs a filter for each part, or none");
    }

    BroadPhase broad_phase;
    broad_phase.setThreads(options.threads);
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        detail::checkShape(parts[part]);
        const Aabb box = detail::touchBox(parts[part]);
        broad_phase.add(part,
                        {glm::max(box.min, -kMaxCoordinate), glm::min(box.max, kMaxCoordinate)},
                        options.filters.empty() ? PairFilter() : options.filters[part]);
    }
    const std::span<const KeyPair> pairs = broad_phase.findPairs();

    std::vector<Clash> clashes(pairs.size());
    forEachBlock(pairs.size(), 1, options.threads, [&](std::size_t index, std::size_t /*end*/) {
        const Shape& a = parts[pairs[index].a];
        const Shape& b = parts[pairs[index].b];
        Manifold manifold = relate(a, b, {.max_gap = 0});
        if (!manifold.depth) {
            manifold = relate(a, b);  // A nested pair's gap says where it is.
        } else if (options.max_depth &&
                   (manifold.relation == Relation::Touching ||
                    *manifold.depth <= *options.max_depth + getTouchTolerance(a, b))) {
            manifold = {};
        }
        clashes[index] = {pairs[index].a, pairs[index].b, std::move(manifold)};
    });

    std::erase_if(clashes,
                  [](const Clash& clash) { return clash.manifold.relation == Relation::Separate; });
    std::ranges::stable_sort(
        clashes, {}, [](const Clash& clash) { return -clash.manifold.depth.value_or(kInfinity); });
    return clashes;
}

}  // namespace kouten
