#include <kouten/collision/scene.h>

#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

Aabb placedBounds(const detail::ObjectView& object) {
    const Aabb& own = object.model.bounds;
    if (object.placement == nullptr) {
        return own;
    }
    const Vec3 center = object.placement->pointToWorld(detail::centerOf(own));
    const Vec3 reach = detail::mappedReach(object.placement->linear(), (own.max - own.min) / 2.0) +
                       object.placementError();
    return {center - reach, center + reach};
}

}  // namespace

struct Scene::Contents {
    std::vector<SceneObject> objects;
    Aabb bounds;
    detail::SceneData data;
};

Scene::Scene(std::vector<SceneObject> objects) {
    const DefaultFloatMode float_mode;
    const auto contents = std::make_shared<Contents>();
    contents->objects = std::move(objects);

    Aabb bounds = detail::emptyBox();
    for (std::uint32_t index = 0; index < contents->objects.size(); ++index) {
        const SceneObject& object = contents->objects[index];
        const auto entry = detail::SceneEntry::of(object.collider, object.placement, object.group);
        const Aabb box = placedBounds({*entry.model, entry.placement});
        if (!isValidPoint(box.min) || !isValidPoint(box.max)) {
            throw Error(
                fmt::format("object {} is placed beyond the largest coordinate, 1e50", index));
        }
        contents->data.set(index, entry,
                           detail::touchBox(Placed<Collider>(object.collider, object.placement)));
        if (!entry.model->bvh.isEmpty()) {
            bounds = detail::united(bounds, box);
        }
    }
    contents->bounds = isValidPoint(bounds.min) ? bounds : Aabb{};
    contents->data.bvh();  // Built now, so that the first query does not wait for it.
    contents_ = contents;
}

std::span<const SceneObject> Scene::objects() const {
    return contents_->objects;
}

const Aabb& Scene::bounds() const {
    return contents_->bounds;
}

const detail::SceneData& detail::Access::dataOf(const Scene& scene) {
    return scene.contents_->data;
}

TargetView::TargetView(const Scene& scene) : TargetView(detail::Access::dataOf(scene), kNoObject) {}

}  // namespace kouten
