#include <kouten/collision/scene.h>

#include <algorithm>
#include <functional>
#include <numeric>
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

std::vector<std::uint32_t> ranksByModel(std::span<const SceneObject> objects) {
    std::vector<std::uint32_t> order(objects.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::less()(&objects[a].collider.data(), &objects[b].collider.data());
    });

    std::vector<std::uint32_t> ranks(objects.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = rank;
    }
    return ranks;
}

}  // namespace

double detail::ObjectView::placementError() const {
    // A dozen roundings there and back, and as many again to spare.
    constexpr double kRoundings = 32;

    if (placement == nullptr) {
        return 0;
    }
    const Vec3 terms = mappedReach(placement->linear(), reachOf(model.bounds));
    return kRoundings * kRoundoff *
           largestMagnitude(terms + magnitudesOf(placement->translation()));
}

Scene::Scene(std::vector<SceneObject> objects) {
    const auto data = std::make_shared<detail::SceneData>();
    data->objects = std::move(objects);

    Aabb bounds = detail::emptyBox();
    std::vector<Aabb> boxes;
    boxes.reserve(data->objects.size());
    for (std::uint32_t index = 0; index < data->objects.size(); ++index) {
        data->is_placed.push_back(data->objects[index].placement != Placement());
        const Aabb box = placedBounds(detail::viewOf(*data, index));
        if (!isValidPoint(box.min) || !isValidPoint(box.max)) {
            throw Error(
                fmt::format("object {} is placed beyond the largest coordinate, 1e50", index));
        }
        boxes.push_back(box);
        if (!data->objects[index].collider.data().tree.isEmpty()) {
            bounds = detail::united(bounds, box);
        }
    }
    data->bounds = isValidPoint(bounds.min) ? bounds : Aabb{};

    data->ranks = ranksByModel(data->objects);
    data->tree = detail::buildBoxTree(boxes);
    data_ = data;
}

std::span<const SceneObject> Scene::objects() const {
    return data_->objects;
}

const Aabb& Scene::bounds() const {
    return data_->bounds;
}

}  // namespace kouten
