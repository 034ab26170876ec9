#include "app/cli/collide/pair_search.h"

#include <kouten/collision/bounds.h>

#include "app/cli/model_arguments.h"
#include "core/src/parallel.h"
#include "core/src/vectors.h"

namespace kouten::cli {
namespace {

/// Boxes grow by this share of their coordinates too. It is well above the tolerance of a touch,
/// and above rounding.
constexpr double kTouchMargin = 1e-8;

Shape proxyOf(const app::PlacedModel& model, Proxy proxy) {
    const std::vector<Vec3> corners = placedCorners(*model.mesh, model.placement);
    switch (proxy) {
        case Proxy::Sphere:
            return boundingSphere(corners);
        case Proxy::Aabb:
            return toObb(boundingBox(corners));
        case Proxy::Obb:
            return orientedBoundingBox(corners);
        case Proxy::Hull:
            break;
    }
    return Placed(Hull(corners));
}

Aabb grownBy(const Aabb& box, double reach) {
    const double margin =
        reach + kTouchMargin * (reach + largestMagnitude(box.min) + largestMagnitude(box.max));
    return {glm::max(box.min - margin, -kMaxCoordinate),
            glm::min(box.max + margin, kMaxCoordinate)};
}

}  // namespace

std::vector<Shape> shapesOf(const app::Stage& stage, std::optional<Proxy> proxy, int threads) {
    std::vector<Shape> shapes(stage.models().size());
    forEachBlock(shapes.size(), 1, threads, [&](std::size_t i, std::size_t /*end*/) {
        const app::PlacedModel& model = stage.models()[i];
        shapes[i] = proxy ? proxyOf(model, *proxy) : Placed(model.collider, model.placement);
    });
    return shapes;
}

std::vector<KeyPair> admittedPairs(std::span<const PairFilter> filters) {
    std::vector<KeyPair> pairs;
    for (std::uint32_t a = 0; a < filters.size(); ++a) {
        for (std::uint32_t b = a + 1; b < filters.size(); ++b) {
            if (filters[a].admits(filters[b])) {
                pairs.push_back({a, b});
            }
        }
    }
    return pairs;
}

std::vector<KeyPair> pairsWithin(double gap, std::span<const Shape> shapes,
                                 std::span<const PairFilter> filters) {
    BroadPhase broad_phase;
    for (std::uint32_t key = 0; key < shapes.size(); ++key) {
        broad_phase.add(key, grownBy(boundingBox(shapes[key]), gap / 2), filters[key]);
    }
    const std::span<const KeyPair> pairs = broad_phase.findPairs();
    return {pairs.begin(), pairs.end()};
}

}  // namespace kouten::cli
