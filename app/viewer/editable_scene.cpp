#include "app/viewer/editable_scene.h"

#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/shape.h>
#include <kouten/core/error.h>
#include <kouten/models/obj.h>

#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// From a model to its copy, in widths of the model.
constexpr double kCopyStride = 1.25;

}  // namespace

Item makeBuiltInBox() {
    const PlacedModel box = makeModel("box", parseObj(kBuiltInBoxObj, "box"));
    return {"", box.mesh, box.collider};
}

std::string nameOf(const Item& item) {
    if (item.path.empty() || item.path == "-") {
        return item.path.empty() ? "box" : "standard input";
    }
    return printable(std::filesystem::path(item.path).filename().string());
}

void EditableScene::select(std::optional<std::size_t> index) {
    if (index && *index >= items_.size()) {
        throw Error(fmt::format("there is no object {} to select; they count from 0", *index));
    }
    revision_ += index != selection_ ? 1 : 0;
    selection_ = index;
}

void EditableScene::add(std::span<const Item> items) {
    std::vector<Item> all = items_;
    const bool box_makes_way =
        std::erase_if(all, [](const Item& item) { return item.path.empty(); }) > 0;
    all.insert(all.end(), items.begin(), items.end());
    setItems(std::move(all));
    if (box_makes_way) {
        selection_.reset();
    }
}

void EditableScene::replace(std::size_t index, Item item) {
    std::vector<Item> all = items_;
    all.at(index) = std::move(item);
    setItems(std::move(all));
}

void EditableScene::duplicate(std::size_t index) {
    std::vector<Item> all = items_;
    Item& copy = all.emplace_back(items_.at(index));
    const Aabb box = placed(copy.collider.bounds(), copy.pose.placement());
    const Vec3 sides = box.max - box.min;
    copy.pose.offset.x += kCopyStride * (sides.x > 0 ? sides.x : glm::length(sides));
    setItems(std::move(all));
    selection_ = items_.size() - 1;
}

void EditableScene::remove(std::size_t index) {
    std::vector<Item> all = items_;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    setItems(std::move(all));
    selection_.reset();
}

void EditableScene::setItems(std::vector<Item> items) {
    std::vector<PlacedModel> models;
    models.reserve(items.size());
    for (const Item& item : items) {
        models.push_back({item.path, item.mesh, item.collider, item.pose.placement(),
                          item.is_visible ? item.filter.group : 0});
    }
    stage_ = Stage(std::move(models));
    items_ = std::move(items);
    ++revision_;
}

}  // namespace kouten::app
