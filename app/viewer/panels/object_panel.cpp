#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "app/stage/numbers.h"
#include "app/viewer/edits.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

void layOutObjectRow(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const Item item = viewer.scene().items()[index];
    const bool is_selected = viewer.scene().selection() == index && !viewer.scene().selectedPiece();
    const std::size_t size =
        item.isCloud() ? item.mesh->positions.size() : item.mesh->triangles.size();
    bool is_visible = item.is_visible;
    const auto contents = [&] {
        widgets.checkbox(fmt::format("##Show {}", index), is_visible);
        ImGui::SameLine();
        const Rgba dim = is_selected ? theme::kText : theme::kDimText;
        widgets.clippedText(std::to_string(index), 3 * em(), dim);
        ImGui::SameLine();

        const std::string count = item.unopened ? "missing" : withThousands(size);
        const float right = ImGui::GetContentRegionMax().x - widthOf(count);
        widgets.clippedText(nameOf(item), right - ImGui::GetCursorPosX() - 0.4F * em(),
                            item.isDrawn() ? theme::kText : dim);
        widgets.mark(fmt::format("Name {}", index), nameOf(item));
        ImGui::SameLine();
        ImGui::SetCursorPosX(right);
        widgets.clippedText(count, widthOf(count) + 1, item.unopened ? theme::kError : dim);
        widgets.mark(fmt::format("Size {}", index), count);
        if (!item.unopened && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped)) {
            ImGui::SetTooltip("%s", (item.isCloud() ? spellCount(size, "point", "points")
                                                    : spellCount(size, "triangle", "triangles"))
                                        .c_str());
        }
    };

    if (widgets.listRow(fmt::format("Object {}", index), is_selected, contents)) {
        viewer.edit([&](EditableScene& scene) {
            scene.select(is_selected ? std::nullopt : std::optional(index));
        });
    }
    if (is_visible != item.is_visible) {
        viewer.editItem(index, [&](Item& edited) { edited.is_visible = is_visible; });
    }
}

void layOutPose(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const Pose pose = viewer.scene().items()[index].pose;
    const auto vector_field = [&](const std::string& name, Vec3 Pose::*part, double size) {
        if (const auto typed = widgets.field(name, spellVector(pose.*part, size), "x, y, z")) {
            viewer.editItem(index, [&](Item& item) {
                const auto factor = part == &Pose::scale ? parseNumber(*typed) : std::nullopt;
                item.pose.*part = factor ? Vec3(*factor) : readVector(*typed, pose.*part, size);
            });
        }
    };
    const Vec3 factors = magnitudesOf(pose.scale);
    vector_field("Move", &Pose::offset, viewer.layout().size);
    vector_field("Scale", &Pose::scale, std::min({factors.x, factors.y, factors.z}));
    vector_field("Axis", &Pose::axis, largestMagnitude(pose.axis));

    double degrees = pose.degrees;
    const bool has_turned = widgets.slider("Angle", degrees, -180, 180, "%.1f°");
    if (ImGui::IsItemActivated()) {
        viewer.beginGesture();
    }
    if (has_turned) {
        viewer.editInGesture([&](EditableScene& scene) {
            changeItem(scene, index, [&](Item& item) { item.pose.degrees = degrees; });
        });
    }
}

void layOutHollow(Viewer& viewer, std::size_t index, Widgets& widgets) {
    ColliderOptions options = viewer.colliderOptions();
    options.hollow = viewer.scene().items()[index].collider.isHollow();
    if (widgets.checkbox("Hollow", options.hollow)) {
        viewer.editItem(index, [&](Item& item) {
            item.collider = Collider(item.mesh->positions, item.mesh->triangles, options);
        });
    }
}

void layOutFilter(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const PairFilter filter = viewer.scene().items()[index].filter;
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 8 * em()) / 2);
    if (const auto typed = widgets.field("Group", spellBits(filter.group), "", width)) {
        viewer.editItem(index, [&](Item& item) { item.filter.group = readBits(*typed); });
    }
    ImGui::SameLine();
    widgets.setLabelWidth(widthOf("Mask") / 2);
    const auto typed = widgets.field("Mask", spellBits(filter.mask));
    widgets.setLabelWidth(0);
    if (typed) {
        viewer.editItem(index, [&](Item& item) { item.filter.mask = readBits(*typed); });
    }
}

void layOutPathButton(Viewer& viewer, std::size_t index, PanelMemory& memory, Widgets& widgets) {
    const float width = Widgets::shareOfLine(1);
    if (!viewer.scene().items()[index].motion) {
        memory.asks_for_path |= widgets.button("Follow a path...", {.width = width});
    } else if (widgets.button("Drop the path", {.width = width})) {
        viewer.editItem(index, [](Item& item) {
            item.motion = nullptr;
            item.path_file.clear();
        });
    }
}

void layOutPlace(Viewer& viewer, PanelMemory& memory, Widgets& widgets) {
    const std::optional<std::size_t> selection = viewer.scene().selection();
    if (!selection) {
        widgets.note("Select an object to move or turn it.");
        return;
    }
    const Item item = viewer.scene().items()[*selection];
    const float width = Widgets::shareOfLine(2);
    ImGui::PushID(static_cast<int>(*selection));
    if (item.unopened) {
        widgets.text(printable(item.unopened->cause), theme::kError);
    } else {
        layOutPose(viewer, *selection, widgets);
    }
    if (!item.unopened && !item.isCloud()) {
        layOutFilter(viewer, *selection, widgets);
        const float left = ImGui::GetCursorPosX();
        const float padding = ImGui::GetStyle().FramePadding.y;
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + padding);
        layOutHollow(viewer, *selection, widgets);
        ImGui::SameLine();
        ImGui::SetCursorPos(
            {left + width + ImGui::GetStyle().ItemSpacing.x, ImGui::GetCursorPosY() - padding});
        layOutPathButton(viewer, *selection, memory, widgets);
    }
    ImGui::PopID();

    if (widgets.button("Duplicate", {.key = "Ctrl+D", .width = width})) {
        viewer.duplicate(*selection);
    }
    ImGui::SameLine();
    if (widgets.button("Remove", {.key = "Del", .width = width})) {
        viewer.edit([&](EditableScene& scene) { scene.remove(*selection); });
    }
}

}  // namespace

void layOutObjects(Viewer& viewer, PanelMemory& memory, Widgets& widgets) {
    widgets.heading("Objects");
    const std::size_t count = viewer.scene().items().size();
    if (count == 0) {
        widgets.note(viewer.loading()
                         ? "Loading..."
                         : "Drop models, point clouds or a scene on the window, or press Ctrl+O.");
        return;
    }
    Widgets::longList("Objects", count, 4.4F,
                      [&](std::size_t row) { layOutObjectRow(viewer, row, widgets); });

    static const std::array<std::string, 4> tabs{"Place", "Parts", "Section", "Colour"};
    if (const auto tab = widgets.tabs(tabs, static_cast<std::size_t>(viewer.tool()))) {
        viewer.setTool(static_cast<Tool>(*tab));
    }
    ImGui::Spacing();
    switch (viewer.tool()) {
        case Tool::Place:
            layOutPlace(viewer, memory, widgets);
            break;
        case Tool::Parts:
            layOutParts(viewer, memory, widgets);
            break;
        case Tool::Section:
            layOutSection(viewer, widgets);
            break;
        case Tool::Color:
            layOutColor(viewer, widgets);
            break;
    }
}

}  // namespace kouten::app
