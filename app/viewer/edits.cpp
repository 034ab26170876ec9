#include "app/viewer/edits.h"

#include <algorithm>
#include <utility>

#include <glm/matrix.hpp>

#include <kouten/collision/shape.h>
#include <kouten/core/error.h>

#include "app/viewer/pieces.h"

namespace kouten::app {
namespace {

/// How far a new section is over the selection, as a share of that one's height.
constexpr double kSectionHeadroom = 0.1;

std::size_t requireSelection(const EditableScene& scene) {
    if (const std::optional<std::size_t> index = scene.selection()) {
        return *index;
    }
    throw Error("nothing is selected: Ctrl+click an object, or Ctrl+Shift+click a part");
}

}  // namespace

void changeItem(EditableScene& scene, std::size_t index, const std::function<void(Item&)>& change) {
    changeItems(scene, [&](std::vector<Item>& items) { change(items.at(index)); });
}

void changeItems(EditableScene& scene, const std::function<void(std::vector<Item>&)>& change) {
    std::vector<Item> items = scene.state().items;
    change(items);
    scene.replaceAll(std::move(items));
}

void hideSelection(EditableScene& scene) {
    const std::size_t index = requireSelection(scene);
    changeItems(scene, [&](std::vector<Item>& items) {
        if (const std::optional<Piece> piece = scene.selectedPiece()) {
            setHidden(items, {{ItemPiece{index, *piece}}}, true);
        } else {
            items[index].is_visible = false;
        }
    });
    scene.select(std::nullopt);
}

void isolateSelection(EditableScene& scene) {
    const std::size_t index = requireSelection(scene);
    changeItems(scene, [&](std::vector<Item>& items) {
        if (const std::optional<Piece> piece = scene.selectedPiece()) {
            isolate(items, {{ItemPiece{index, *piece}}});
            return;
        }
        for (Item& item : items) {
            item.is_visible = &item == &items[index];
        }
    });
}

bool hidesAnything(const EditableScene& scene) {
    return std::ranges::any_of(scene.items(),
                               [](const Item& item) { return !item.is_visible || item.hidden; });
}

void showAll(EditableScene& scene) {
    if (!hidesAnything(scene)) {
        return;
    }
    changeItems(scene, [](std::vector<Item>& items) {
        for (Item& item : items) {
            item.is_visible = true;
            item.hidden = nullptr;
        }
    });
}

void toggleSection(EditableScene& scene, const Layout& layout, const Vec3& up) {
    double height = glm::dot(layout.center(), up);
    if (const std::optional<std::size_t> index = scene.movable()) {
        const Aabb box =
            placed(scene.items()[*index].bounds(), scene.stage().models()[*index].placement);
        const double over = glm::dot(box.max + kSectionHeadroom * (box.max - box.min), up);
        height = over < glm::dot(layout.bounds.max, up) ? over : height;
    }
    scene.setSection(scene.section() ? std::nullopt : std::optional(Section{up, height}));
}

void moveItem(EditableScene& scene, std::size_t index, const Pose& from, const Placement& change) {
    changeItem(scene, index, [&](Item& item) {
        const Placement motion = item.motionAt(scene.time());
        const Mat3 back = glm::transpose(motion.linear());
        if (change.linear() == Mat3(1)) {
            item.pose = from.then(Placement().moved(back * change.translation()));
        } else {
            item.pose = from.then(motion.then(change).then({back, back * -motion.translation()}));
        }
    });
}

void placeItemOn(EditableScene& scene, std::size_t index, const Pick& surface) {
    std::vector<Vec3> outline = outlineOf(scene, index);
    if (outline.empty()) {
        throw Error("all of the selected object's parts are hidden");
    }
    const Layout shape = layOut(std::move(outline));
    double reach = 0;
    for (const Vec3& point : shape.outline) {
        reach = std::max(reach, glm::dot(shape.center() - point, surface.normal));
    }
    const Vec3 move = surface.point + surface.normal * reach - shape.center();
    moveItem(scene, index, Pose(scene.items()[index].pose), Placement().moved(move));
}

std::optional<std::size_t> deviationSubject(const EditableScene& scene) {
    const std::span<const Item> items = scene.items();
    const auto is_scan = [](const Item& item) { return item.isCloud() && item.isDrawn(); };
    auto subject = std::ranges::find_if(items, is_scan);
    if (const std::optional<std::size_t> index = scene.selection();
        index && items[*index].isDrawn() && (items[*index].isCloud() || subject == items.end())) {
        subject = items.begin() + static_cast<std::ptrdiff_t>(*index);
    }
    const auto is_reference = [&](const Item& item) { return item.isBody() && &item != &*subject; };
    if (subject == items.end() || std::ranges::none_of(items, is_reference)) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(subject - items.begin());
}

void showDeviation(EditableScene& scene) {
    const std::optional<std::size_t> index = deviationSubject(scene);
    if (!index) {
        throw Error("a deviation takes a cloud or a selected mesh, and a model to measure it from");
    }
    changeItem(scene, *index,
               [](Item& item) { item.coloring = Coloring{std::string(kDeviation)}; });
    scene.select(index);
}

}  // namespace kouten::app
