#include "graphics3d/src/gui/layout.h"

#include <algorithm>

namespace kouten::graphics3d {

std::vector<PlacedComponent> visibleComponents(const ObjectTable& objects,
                                               const WindowObject& window) {
    std::vector<int> children = window.children;
    std::ranges::stable_sort(
        children, {}, [&](int id) { return objects.at<ComponentObject>(id).widget.has_value(); });

    std::vector<PlacedComponent> stack;
    const auto push = [&](const std::vector<int>& ids, const PixelPoint& origin) {
        for (std::size_t index = ids.size(); index-- > 0;) {
            if (const auto& child = objects.at<ComponentObject>(ids[index]); child.is_visible) {
                stack.push_back(
                    {ids[index], {origin + child.location, {child.size.width, child.size.height}}});
            }
        }
    };
    push(children, PixelPoint(0));

    std::vector<PlacedComponent> placed;
    while (!stack.empty()) {
        placed.push_back(stack.back());
        stack.pop_back();
        push(objects.at<ComponentObject>(placed.back().id).children, placed.back().box.corner);
    }
    return placed;
}

void layOutGrid(const ObjectTable& objects, const ComponentObject& component) {
    for (std::vector<const ComponentObject*> stack{&component}; !stack.empty();) {
        const ComponentObject& panel = *stack.back();
        stack.pop_back();
        if (!panel.widget || panel.children.empty()) {
            continue;
        }

        const auto count = static_cast<int>(panel.children.size());
        const Widget& grid = *panel.widget;
        const int columns = grid.columns > 0 ? grid.columns : 1 + (count - 1) / grid.rows;
        const Vec2 cells(columns, std::max(grid.rows, 1 + (count - 1) / columns));
        const PixelBox interior = interiorOf(grid, {panel.size.width, panel.size.height});
        const auto corner_of = [&](const PixelPoint& cell) {
            return interior.corner + PixelPoint(Vec2(cell) * Vec2(interior.size) / cells);
        };

        for (int index = 0; index < count; ++index) {
            auto& child = objects.at<ComponentObject>(panel.children[index]);
            const PixelPoint cell(index % columns, index / columns);
            child.location = corner_of(cell);
            const PixelPoint size = corner_of(cell + 1) - child.location;
            child.size = {size.x, size.y};
            stack.push_back(&child);
        }
    }
}

int rootOf(const ObjectTable& objects, int component) {
    while (const int parent = objects.at<ComponentObject>(component).parent) {
        component = parent;
    }
    return component;
}

}  // namespace kouten::graphics3d
