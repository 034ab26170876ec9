#include <algorithm>

#include <fmt/format.h>

#include "app/stage/numbers.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

void editItem(Viewer& viewer, std::size_t index, const std::function<void(Item&)>& change) {
    viewer.edit([&](EditableScene& scene) {
        Item item = scene.items()[index];
        change(item);
        scene.replace(index, item);
    });
}

void layOutObjectRow(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const Item item = viewer.scene().items()[index];
    const bool is_selected = viewer.scene().selection() == index;
    bool is_visible = item.is_visible;
    const auto contents = [&] {
        widgets.checkbox(fmt::format("##Show {}", index), is_visible);
        ImGui::SameLine();
        const Rgba dim = is_selected ? theme::kText : theme::kDimText;
        widgets.clippedText(std::to_string(index), 3 * em(), dim);
        ImGui::SameLine();

        const std::string count = withThousands(item.mesh->triangles.size());
        const float right = ImGui::GetContentRegionMax().x - widthOf(count);
        widgets.clippedText(nameOf(item), right - ImGui::GetCursorPosX() - 0.4F * em(),
                            item.is_visible ? theme::kText : dim);
        widgets.mark(fmt::format("Name {}", index), nameOf(item));
        ImGui::SameLine();
        ImGui::SetCursorPosX(right);
        widgets.clippedText(count, widthOf(count) + 1, dim);
        if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped)) {
            ImGui::SetTooltip(
                "%s", spellCount(item.mesh->triangles.size(), "triangle", "triangles").c_str());
        }
    };

    ImGui::PushID(static_cast<int>(index));
    if (widgets.listRow(fmt::format("Object {}", index), is_selected, contents)) {
        viewer.edit([&](EditableScene& scene) {
            scene.select(is_selected ? std::nullopt : std::optional(index));
        });
    }
    ImGui::PopID();
    if (is_visible != item.is_visible) {
        editItem(viewer, index, [&](Item& edited) { edited.is_visible = is_visible; });
    }
}

void layOutPose(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const Pose pose = viewer.scene().items()[index].pose;
    const auto vector_field = [&](const std::string& name, Vec3 Pose::*part, double size) {
        if (const auto typed = widgets.field(name, spellVector(pose.*part, size), "x, y, z")) {
            editItem(viewer, index, [&](Item& item) {
                const auto factor = part == &Pose::scale ? parseNumber(*typed) : std::nullopt;
                item.pose.*part = factor ? Vec3(*factor) : readVector(*typed, pose.*part, size);
            });
        }
    };
    const Vec3 factors = magnitudesOf(pose.scale);
    vector_field("Move", &Pose::offset, viewer.layout().size);
    vector_field("Scale", &Pose::scale, std::min({factors.x, factors.y, factors.z}));
    vector_field("Axis", &Pose::axis, largestMagnitude(pose.axis));
    if (double degrees = pose.degrees; widgets.slider("Angle", degrees, -180, 180, "%.1f°")) {
        editItem(viewer, index, [&](Item& item) { item.pose.degrees = degrees; });
    }
}

void layOutHollow(Viewer& viewer, std::size_t index, Widgets& widgets) {
    ColliderOptions options = viewer.colliderOptions();
    options.hollow = viewer.scene().items()[index].collider.isHollow();
    if (widgets.checkbox("Hollow", options.hollow)) {
        editItem(viewer, index, [&](Item& item) {
            item.collider = Collider(item.mesh->positions, item.mesh->triangles, options);
        });
    }
}

void layOutFilter(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const PairFilter filter = viewer.scene().items()[index].filter;
    if (const auto typed = widgets.field("Group", spellBits(filter.group))) {
        editItem(viewer, index, [&](Item& item) { item.filter.group = readBits(*typed); });
    }
    if (const auto typed = widgets.field("Mask", spellBits(filter.mask))) {
        editItem(viewer, index, [&](Item& item) { item.filter.mask = readBits(*typed); });
    }
}

}  // namespace

void layOutObjects(Viewer& viewer, Widgets& widgets) {
    widgets.heading("Objects");
    const std::size_t count = viewer.scene().items().size();
    if (count == 0) {
        widgets.note(viewer.loading() ? "Loading..."
                                      : "Drop models on the window, or press Ctrl+O.");
        return;
    }

    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    Widgets::beginList("Objects", count, spacing.y);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count), em() + spacing.y); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            layOutObjectRow(viewer, static_cast<std::size_t>(row), widgets);
        }
    }
    ImGui::EndChild();

    const std::optional<std::size_t> selection = viewer.scene().selection();
    if (!selection) {
        widgets.note("Select one to move it.");
        return;
    }
    ImGui::PushID(static_cast<int>(*selection));
    layOutPose(viewer, *selection, widgets);
    layOutFilter(viewer, *selection, widgets);
    layOutHollow(viewer, *selection, widgets);
    ImGui::PopID();

    const float width = Widgets::shareOfLine(2);
    if (widgets.button("Duplicate", {.key = "Ctrl+D", .width = width})) {
        viewer.duplicate(*selection);
    }
    ImGui::SameLine();
    if (widgets.button("Remove", {.key = "Del", .width = width})) {
        viewer.edit([&](EditableScene& scene) { scene.remove(*selection); });
    }
}

}  // namespace kouten::app
