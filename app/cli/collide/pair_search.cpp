#include "app/cli/collide/pair_search.h"

#include <kouten/collision/bounds.h>

#include "app/cli/output/progress.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// Boxes grow by this share of their coordinates too. It is well above the tolerance of a touch,
/// and above rounding.
constexpr double kTouchMargin = 1e-8;

Shape proxyOf(const LoadedModel& model, Proxy proxy) {
    const std::vector<Vec3> corners = app::placedCorners(*model.mesh, model.placement);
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

std::vector<Shape> shapesOf(const Invocation& invocation, std::span<const LoadedModel> models,
                            std::optional<Proxy> proxy) {
    std::vector<Shape> shapes(models.size());
    if (proxy) {
        const Progress progress(invocation.console, "fitting proxies");
        forEachBlock(shapes.size(), 1, invocation.threads, [&](std::size_t i, std::size_t /*end*/) {
            shapes[i] = proxyOf(models[i], *proxy);
        });
        return shapes;
    }

    const std::vector<Collider> colliders = buildColliders(invocation, models);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        shapes[i] = Placed(colliders[i], models[i].placement);
    }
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
