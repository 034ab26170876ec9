#include <kouten/collision/scene.h>

#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/tolerance.h"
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

/// The placed boxes of a node's descendants, some levels down. Round a rotated model they make a
/// much tighter box than its own does, which spares rays nearly half of their visits.
Aabb placedBoxBelow(const detail::Bvh& bvh, detail::Link link, const Placement& placement,
                    int levels) {
    const detail::Node& node = bvh.node(link);
    Aabb bounds = detail::emptyBox();
    for (std::size_t slot = 0; slot < detail::kWidth; ++slot) {
        if (node.children[slot].isNode() && levels > 1) {
            bounds = detail::united(
                bounds, placedBoxBelow(bvh, node.children[slot], placement, levels - 1));
        } else if (!node.children[slot].isEnd()) {
            const Aabb box = node.boxOfChild(slot);
            const Vec3 center = placement.pointToWorld(bvh.frame.fromBvh(detail::centerOf(box)));
            const Vec3 reach = detail::mappedReach(placement.linear(),
                                                   (box.max - box.min) / (2 * bvh.frame.scale));
            bounds = detail::united(bounds, {center - reach, center + reach});
        }
    }
    return bounds;
}

Aabb tightTouchBox(const SceneObject& object) {
    const Placed shape(object.collider, object.placement);
    const Aabb loose = detail::touchBox(shape);
    const detail::ObjectView view{detail::Access::dataOf(object.collider), &object.placement};
    if (view.model.bvh.isEmpty()) {
        return loose;
    }
    const Aabb tight = placedBoxBelow(view.model.bvh, detail::Bvh::root(), object.placement, 2);
    const double margin = detail::touchMargin(shape) + view.placementError();
    return {glm::max(loose.min, tight.min - margin), glm::min(loose.max, tight.max + margin)};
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
        contents->data.set(index, entry, tightTouchBox(object));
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
