#include "app/cli/collide/objects.h"

#include <algorithm>

#include <kouten/collision/bounds.h>
#include <kouten/collision/point_queries.h>
#include <kouten/collision/time_of_impact.h>

#include "app/cli/output/progress.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// Boxes grow by this share of their coordinates too. It is well above the tolerance of a touch,
/// and above rounding.
constexpr double kTouchMargin = 1e-8;

Shape proxyOf(const std::vector<Vec3>& corners, Proxy proxy) {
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

CollideObjects::CollideObjects(const Invocation& invocation, std::span<const LoadedModel> models,
                               std::vector<Path> paths, bool by_parts, std::optional<Proxy> proxy)
    : models_(models), paths_(std::move(paths)), has_proxies_(proxy.has_value()) {
    for (std::uint32_t model = 0; model < models.size(); ++model) {
        by_parts ? addParts(invocation, model) : owners_.push_back(model);
        filters_.resize(owners_.size(), readFilter(invocation.models[model]));
        if (const std::span<const Waypoint> path = paths_[model].waypoints(); !path.empty()) {
            start_time_ = std::min(start_time_.value_or(kInfinity), path[0].time);
        }
    }

    shapes_.resize(owners_.size());
    if (proxy) {
        const Progress progress(invocation.console, "fitting proxies");
        forEachBlock(shapes_.size(), 1, invocation.threads,
                     [&](std::size_t i, std::size_t /*end*/) {
                         shapes_[i] = proxyOf(placedCornersOf(i), *proxy);
                     });
        return;
    }
    const std::vector<Collider> whole =
        by_parts ? std::vector<Collider>() : buildColliders(invocation, models);
    for (std::uint32_t i = 0; i < shapes_.size(); ++i) {
        shapes_[i] = Placed(by_parts ? parts_[i]->collider : whole[i], modelOf(i).placement);
    }
}

void CollideObjects::addParts(const Invocation& invocation, std::uint32_t model) {
    const LoadedModel& loaded = models_[model];
    std::vector<app::MeshPart>& parts = split_meshes_[{loaded.mesh.get(), loaded.is_hollow}];
    if (parts.empty()) {
        ColliderOptions options = readColliderOptions(invocation);
        options.hollow = loaded.is_hollow;
        const Progress progress(invocation.console, "building the BVHs of " + loaded.name);
        parts = app::splitIntoParts(*loaded.mesh, options);
    }
    for (const app::MeshPart& part : parts) {
        owners_.push_back(model);
        parts_.push_back(&part);
    }
}

std::vector<Vec3> CollideObjects::placedCornersOf(std::size_t object) const {
    const LoadedModel& model = models_[owners_[object]];
    if (parts_.empty()) {
        return app::placedCorners(*model.mesh, model.placement);
    }
    std::vector<Vec3> corners;
    for (const Triangle& triangle : parts_[object]->collider.triangles()) {
        for (const Vec3& corner : triangle) {
            corners.push_back(model.placement.pointToWorld(corner));
        }
    }
    return corners;
}

std::string_view CollideObjects::partAt(std::uint32_t object, const Vec3& point,
                                        double time) const {
    const Mesh& mesh = *modelOf(object).mesh;
    if (!parts_.empty()) {
        return mesh.parts[parts_[object]->part];
    }
    const auto& [collider, placement] = std::get<Placed<Collider>>(shapes_[object]);
    const Vec3 own_point = placement.pointToLocal(pathOf(object).at(time).pointToLocal(point));
    const auto closest =
        isValidPoint(own_point) ? getClosestPoint(collider, own_point) : std::nullopt;
    return closest ? mesh.parts[mesh.faces[mesh.triangle_faces[closest->triangle]].part]
                   : std::string_view();
}

std::vector<KeyPair> CollideObjects::admittedPairs() const {
    std::vector<KeyPair> pairs;
    for (std::uint32_t a = 0; a < filters_.size(); ++a) {
        for (std::uint32_t b = a + 1; b < filters_.size(); ++b) {
            if (filters_[a].admits(filters_[b])) {
                pairs.push_back({a, b});
            }
        }
    }
    return pairs;
}

std::vector<KeyPair> CollideObjects::pairsWithin(double gap) const {
    BroadPhase broad_phase;
    for (std::uint32_t key = 0; key < shapes_.size(); ++key) {
        broad_phase.add(key, grownBy(boundingBox(shapes_[key], pathOf(key)), gap / 2),
                        filters_[key]);
    }
    const std::span<const KeyPair> pairs = broad_phase.findPairs();
    return {pairs.begin(), pairs.end()};
}

}  // namespace kouten::cli
