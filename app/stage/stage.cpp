#include "app/stage/stage.h"

#include <algorithm>
#include <utility>

#include <kouten/core/error.h>

namespace kouten::app {
namespace {

Scene sceneOf(std::span<const PlacedModel> models) {
    std::vector<SceneObject> objects;
    objects.reserve(models.size());
    for (const PlacedModel& model : models) {
        objects.push_back({model.collider, model.placement, model.group});
    }
    return Scene(std::move(objects));
}

}  // namespace

PlacedModel makeModel(std::string name, Mesh mesh, const ColliderOptions& options) {
    const Collider collider(mesh.positions, mesh.triangles, options);
    return {std::move(name), std::make_shared<const Mesh>(std::move(mesh)), collider};
}

std::vector<Vec3> placedCorners(const Mesh& mesh, const Placement& placement) {
    std::vector<bool> is_used(mesh.positions.size());
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            is_used[corner] = true;
        }
    }

    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (is_used[i]) {
            corners.push_back(placement.pointToWorld(mesh.positions[i]));
        }
    }
    if (!std::ranges::all_of(corners, isValidPoint)) {
        throw Error("--scale and --move take the model beyond 1e50, the largest coordinate");
    }
    return corners;
}

Stage::Stage(std::vector<PlacedModel> models)
    : models_(std::move(models)), scene_(sceneOf(models_)) {}

}  // namespace kouten::app
