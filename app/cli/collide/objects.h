#pragma once

// What `collide` relates: the models or their parts, and as what shapes.

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/motion.h>
#include <kouten/collision/shape.h>

#include "app/cli/model_arguments.h"
#include "app/stage/parts.h"

namespace kouten::cli {

/// In the order of the words of --proxy.
enum class Proxy { Sphere, Aabb, Obb, Hull };

class CollideObjects {
public:
    /// There is a path for each model. The models must outlive it.
    CollideObjects(const Invocation& invocation, std::span<const LoadedModel> models,
                   std::vector<Path> paths, bool by_parts, std::optional<Proxy> proxy);

    /// Each as placed, or the proxy that is fitted to it there. Its path moves it from there.
    std::span<const Shape> shapes() const { return shapes_; }

    std::span<const PairFilter> filters() const { return filters_; }

    std::span<const LoadedModel> models() const { return models_; }

    const LoadedModel& modelOf(std::uint32_t object) const { return models_[owners_[object]]; }

    const Path& pathOf(std::uint32_t object) const { return paths_[owners_[object]]; }

    /// When the first path starts, if there is one.
    std::optional<double> startTime() const { return start_time_; }

    /// Whether partOf and partAt can tell: there are parts, or there are no proxies.
    bool hasPartNames() const { return !parts_.empty() || !has_proxies_; }

    /// The number that the model has for a triangle of the object.
    std::uint32_t modelTriangleOf(std::uint32_t object, std::uint32_t triangle) const {
        return parts_.empty() ? triangle : parts_[object]->triangles[triangle];
    }

    /// The part that a point of an object's surface is in at a time. Empty if none is near.
    std::string_view partAt(std::uint32_t object, const Vec3& point, double time) const;

    /// The pairs whose filters admit each other, in order.
    std::vector<KeyPair> admittedPairs() const;

    /// Those of them that may ever touch, or be closer than `gap`.
    std::vector<KeyPair> pairsWithin(double gap) const;

private:
    void addParts(const Invocation& invocation, std::uint32_t model);
    std::vector<Vec3> placedCornersOf(std::size_t object) const;

    std::span<const LoadedModel> models_;
    std::vector<Path> paths_;
    std::optional<double> start_time_;
    bool has_proxies_;

    /// By mesh, and whether it is hollow.
    std::map<std::pair<const Mesh*, bool>, std::vector<app::MeshPart>> split_meshes_;

    // For each object. There are no parts if the objects are whole models.
    std::vector<std::uint32_t> owners_;
    std::vector<const app::MeshPart*> parts_;
    std::vector<Shape> shapes_;
    std::vector<PairFilter> filters_;
};

}  // namespace kouten::cli
