#include "app/viewer/editable_scene.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/shape.h>
#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// From a model to its copy, in widths of the model.
constexpr double kCopyStride = 1.25;

}  // namespace

std::string nameOf(const Item& item) {
    if (item.path.empty() || item.path == "-") {
        return item.path.empty() ? "box" : "standard input";
    }
    return printable(std::filesystem::path(item.path).filename().string());
}

bool Bodies::operator==(const Bodies& other) const {
    return std::ranges::equal(items, other.items, [](const Item& a, const Item& b) {
        return a.mesh == b.mesh && a.collider.isHollow() == b.collider.isHollow() &&
               a.pose == b.pose && a.filter == b.filter && a.is_visible == b.is_visible &&
               a.motion == b.motion;
    });
}

void EditableScene::restore(State state) {
    placeItems(state.items, time_);
    state_ = std::move(state);
}

std::size_t EditableScene::modelCount() const {
    return items().size() -
           static_cast<std::size_t>(std::ranges::count_if(items(), &Item::isCloud));
}

Bodies EditableScene::bodies() const {
    Bodies bodies{state_.items};
    for (Item& item : bodies.items) {
        item.pose = item.poseAt(time_);
        item.motion = nullptr;
        item.path_file.clear();
    }
    return bodies;
}

void EditableScene::select(std::optional<std::size_t> index, std::optional<Piece> piece) {
    if (index && *index >= items().size()) {
        throw Error(fmt::format("there is no object {} to select; they count from 0", *index));
    }
    revision_ += index != state_.selection || piece != state_.piece ? 1 : 0;
    state_.selection = index;
    state_.piece = index ? piece : std::nullopt;
}

std::optional<std::size_t> EditableScene::movable() const {
    const std::optional<std::size_t> index = selection();
    return index && !state_.piece && items()[*index].isDrawn() ? index : std::nullopt;
}

void EditableScene::setSection(const std::optional<Section>& section) {
    if (section != state_.section) {
        state_.section = section;
        state_.version = ++last_version_;
    }
}

bool EditableScene::shows(const Hit& hit) const {
    // A face that lies in the plane is drawn, so rounding must not cut its hits away.
    const double rounding = 16 * kRoundoff * (largestMagnitude(hit.point) + hit.distance);
    return !items()[hit.object].hides(hit.triangle) &&
           !(state_.section && state_.section->heightOf(hit.point) > rounding);
}

void EditableScene::setTime(double time) {
    placeItems(items(), time);
    time_ = time;
}

void EditableScene::add(std::span<const Item> items) {
    std::vector<Item> all = state_.items;
    std::erase_if(all, [](const Item& item) { return item.path.empty(); });
    insert(std::move(all), items);
}

void EditableScene::replaceAll(std::vector<Item> items) {
    std::stable_partition(items.begin(), items.end(),
                          [](const Item& item) { return !item.isCloud(); });
    placeItems(items, time_);
    if (items.size() != state_.items.size()) {
        select(std::nullopt);
    }
    state_.items = std::move(items);
    state_.version = ++last_version_;
}

void EditableScene::duplicate(std::size_t index) {
    Item copy = state_.items.at(index);
    const Aabb box = placed(copy.bounds(), copy.pose.placement());
    const Vec3 sides = box.max - box.min;
    copy.pose.offset.x += kCopyStride * (sides.x > 0 ? sides.x : glm::length(sides));
    insert(state_.items, {&copy, 1});
}

void EditableScene::remove(std::size_t index) {
    std::vector<Item> all = state_.items;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    replaceAll(std::move(all));
}

void EditableScene::insert(std::vector<Item> all, std::span<const Item> more) {
    all.insert(all.end(), more.begin(), more.end());
    replaceAll(std::move(all));
    if (!more.empty()) {
        select((more.back().isCloud() ? items().size() : modelCount()) - 1);
    }
}

void EditableScene::placeItems(std::span<const Item> items, double time) {
    std::vector<PlacedModel> models;
    models.reserve(items.size());
    for (const Item& item : items) {
        const Placement placement = item.poseAt(time).placement();
        if (const Aabb box = placed(item.bounds(), placement);
            item.isCloud() && !(isValidPoint(box.min) && isValidPoint(box.max))) {
            throw Error("that takes the points beyond 1e50, the largest coordinate");
        }
        models.push_back({item.path, item.mesh, item.collider, placement,
                          item.isBody() ? item.filter.group : 0});
    }
    stage_ = Stage(std::move(models));
    ++revision_;
}

}  // namespace kouten::app
