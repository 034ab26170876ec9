#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "app/viewer/controls.h"
#include "app/viewer/edits.h"
#include "app/viewer/panels/dialogs.h"
#include "app/viewer/panels/file_dialog.h"
#include "app/viewer/panels/panels.h"
#include "app/viewer/panels/side_panels.h"

namespace kouten::app {

void Panels::layOutMenus() {
    Widgets& widgets = *widgets_;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.75F * em(), std::round(0.4F * em())});
    if (ImGui::BeginMainMenuBar()) {
        layOutFileMenu();
        layOutEditMenu();
        layOutViewMenu();
        layOutSampleMenu();
        if (widgets.menuItem("Keys")) {
            wanted_popup_ = kKeysPopup;
        }
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar();
}

void Panels::layOutFileMenu() {
    Widgets& widgets = *widgets_;
    if (!widgets.menu("File")) {
        return;
    }
    if (widgets.menuItem("Open...", "Ctrl+O")) {
        askForFile(FileErrand::Open);
    }
    if (widgets.menuItem("Save the scene", "Ctrl+S")) {
        saveScene();
    }
    if (widgets.menuItem("Save the scene as...", "Ctrl+Shift+S")) {
        askForFile(FileErrand::SaveScene);
    }
    ImGui::Separator();
    news_.asks_for_screenshot |= widgets.menuItem("Save a screenshot", "F12");
    if (widgets.menuItem("Copy the command", "Ctrl+C", false, viewer_.hasCommand())) {
        copyCommand(viewer_);
    }
    ImGui::Separator();
    if (widgets.menuItem("Quit", "Ctrl+Q")) {
        askToQuit();
    }
    ImGui::EndMenu();
}

void Panels::layOutEditMenu() {
    if (!widgets_->menu("Edit")) {
        return;
    }
    const auto offers = [&](const char* name, std::string_view key, bool is_possible) {
        return widgets_->menuItem(name, key, false, is_possible && viewer_.sample() == nullptr);
    };
    if (offers("Undo", "Ctrl+Z", viewer_.history().canUndo())) {
        viewer_.undo();
    }
    if (offers("Redo", "Ctrl+Y", viewer_.history().canRedo())) {
        viewer_.redo();
    }

    const EditableScene& scene = viewer_.scene();
    const bool has_selection = scene.selection().has_value();
    const std::size_t selected = scene.selection().value_or(0);
    ImGui::Separator();
    if (offers("Duplicate", "Ctrl+D", has_selection && !scene.selectedPiece())) {
        viewer_.duplicate(selected);
    }
    if (offers("Remove", "Del", has_selection && !scene.selectedPiece())) {
        viewer_.edit([&](EditableScene& edited) { edited.remove(selected); });
    }
    if (offers("Deselect", "Esc", has_selection)) {
        viewer_.edit([](EditableScene& edited) { edited.select(std::nullopt); });
    }
    ImGui::Separator();
    if (offers("Hide", "H", has_selection)) {
        viewer_.edit(hideSelection);
    }
    if (offers("Isolate", "I", has_selection)) {
        viewer_.edit(isolateSelection);
    }
    if (offers("Show all", "Shift+H", hidesAnything(scene))) {
        viewer_.edit(showAll);
    }
    ImGui::EndMenu();
}

void Panels::layOutViewMenu() {
    Widgets& widgets = *widgets_;
    if (!widgets.menu("View")) {
        return;
    }
    if (widgets.menuItem("Frame the scene", "Enter")) {
        viewer_.frameScene();
    }
    const bool shows_scene = viewer_.sample() == nullptr;
    if (widgets.menuItem("Frame the selection", "V", false,
                         shows_scene && viewer_.scene().selection())) {
        viewer_.frameSelection();
    }
    for (const auto& [label, key, angles] : namedViews()) {
        if (widgets.menuItem(std::string(label), nameOf(key), false, shows_scene)) {
            viewer_.viewFrom(angles);
        }
    }
    ImGui::Separator();
    if (widgets.menuItem("Panel", "Tab", shows_side_panel_)) {
        shows_side_panel_ = !shows_side_panel_;
    }
    if (widgets.menuItem("Section plane", "C", viewer_.scene().section().has_value(),
                         shows_scene)) {
        viewer_.toggleSection();
    }

    Look look = viewer_.look();
    for (const auto& [label, key, is_on] : lookSwitches()) {
        look.*is_on ^= widgets.menuItem(std::string(label), nameOf(key), look.*is_on, shows_scene);
    }
    ImGui::Separator();
    for (const auto& [name, up] : {std::pair("Y", UpAxis::Y), std::pair("Z", UpAxis::Z)}) {
        if (widgets.menuItem(fmt::format("{} up", name), name, look.up == up, shows_scene)) {
            look.up = up;
        }
    }
    if (look != viewer_.look()) {
        viewer_.setLook(look);
    }
    ImGui::EndMenu();
}

void Panels::layOutSampleMenu() {
    Widgets& widgets = *widgets_;
    if (!widgets.menu("Samples")) {
        return;
    }
    for (const SampleEntry& entry : allSamples()) {
        const bool is_playing =
            viewer_.sample() != nullptr && viewer_.sample()->entry().name == entry.name;
        if (widgets.menuItem(std::string(entry.name), {}, is_playing)) {
            viewer_.attempt([&] { viewer_.playSample(&entry); });
        }
        if (ImGui::IsItemHovered()) {
            const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
            ImGui::SetNextWindowPos({right + 0.2F * em(), ImGui::GetItemRectMin().y});
            ImGui::BeginTooltip();
            ImGui::PushTextWrapPos(18 * em());
            ImGui::TextUnformatted(std::string(entry.explanation).c_str());
            ImGui::PopTextWrapPos();
            ImGui::EndTooltip();
        }
    }
    ImGui::Separator();
    if (widgets.menuItem("Back to the scene", {}, false, viewer_.sample() != nullptr)) {
        viewer_.playSample(nullptr);
    }
    ImGui::EndMenu();
}

}  // namespace kouten::app
