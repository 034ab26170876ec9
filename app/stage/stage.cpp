#include "app/stage/stage.h"

#include <utility>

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

Stage::Stage(std::vector<PlacedModel> models)
    : models_(std::move(models)), scene_(sceneOf(models_)) {}

}  // namespace kouten::app
