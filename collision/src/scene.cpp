#include <kouten/collision/scene.h>

#include <utility>

#include <fmt/core.h>

#include <kouten/core/error.h>

#include "collision/src/bounds/boxes.h"
#include "collision/src/scene_data.h"
#include "collision/src/tree/build.h"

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

double detail::ObjectView::placementError() const {
    // A dozen roundings there and back, and as many again to spare.
    constexpr double kRoundings = 32;

    if (placement == nullptr) {
        return 0;
    }
    const Vec3 terms = mappedReach(placement->linear(), reachOf(model.bounds));
    return kRoundings * kRoundoff * largestMagnitude(terms + glm::abs(placement->translation()));
}

Scene::Scene(std::vector<SceneObject> objects) {
    const auto data = std::make_shared<detail::SceneData>();
    data->objects = std::move(objects);

    std::vector<Aabb> boxes;
    boxes.reserve(data->objects.size());
    for (std::uint32_t index = 0; index < data->objects.size(); ++index) {
        const Aabb box = placedBounds(detail::viewOf(*data, index));
        if (!isValidPoint(box.min) || !isValidPoint(box.max)) {
            throw Error(
                fmt::format("object {} is placed beyond the largest coordinate, 1e50", index));
        }
        data->bounds = boxes.empty() ? box : detail::united(data->bounds, box);
        boxes.push_back(box);
    }

    data->tree = detail::buildBoxTree(boxes, data->bounds);
    data_ = data;
}

std::span<const SceneObject> Scene::objects() const {
    return data_->objects;
}

const Aabb& Scene::bounds() const {
    return data_->bounds;
}

}  // namespace kouten
