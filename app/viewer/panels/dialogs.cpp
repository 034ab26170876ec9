#include "app/viewer/panels/dialogs.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace kouten::app {
namespace {

struct KeyLine {
    /// A heading, if `action` is empty.
    std::string_view keys;
    std::string_view action = {};
};

constexpr auto kLeftKeys = std::to_array<KeyLine>({
    {"Look"},
    {"Left drag", "Orbit"},
    {"Right or Shift drag", "Pan"},
    {"Wheel", "Zoom toward the pointer"},
    {"Double click", "Orbit round that point"},
    {"Arrows", "Walk, through walls too"},
    {"Enter, V", "Frame the scene, the selection"},
    {"1, 3, 7", "Front, side, top; Ctrl: opposite"},
    {"O", "Orthographic"},
    {"W, F, T", "Wireframe, flat, see through"},
    {"G, X", "Grid, axes"},
    {"Y, Z", "Turn that axis up"},
    {"Inspect"},
    {"Click", "Fire a ray; a second measures"},
    {"C", "Cut with a section"},
    {"D", "Colour by deviation"},
    {"B", "Drop a ball at the pointer"},
    {"Ctrl+C", "Copy the query's command"},
    {"Play"},
    {"Space, full stop, R", "Pause, step, reset"},
    {"Page Up, Page Down", "Another sample"},
});

constexpr auto kRightKeys = std::to_array<KeyLine>({
    {"Edit"},
    {"Ctrl+click", "Select an object"},
    {"Ctrl+Shift+click", "Select a part"},
    {"Esc", "Deselect, or close a dialog"},
    {"Ctrl+drag", "Move an object"},
    {"Drag a handle", "Move it, or turn it"},
    {"P", "Put it down at the pointer"},
    {"H", "Hide it, or the part pointed at"},
    {"I, Shift+H", "Isolate it; show all"},
    {"Ctrl+D, Delete", "Duplicate it; remove it"},
    {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
    {"Ctrl+click a slider", "Type its value"},
    {"Window"},
    {"Ctrl+O", "Open; or drop files here"},
    {"Ctrl+S", "Save the scene"},
    {"Ctrl+Shift+S", "Save it under another name"},
    {"F12", "Save a screenshot"},
    {"Tab", "Hide or show the panel"},
    {"F1", "This list"},
    {"Ctrl+Q", "Quit"},
});

void layOutKeyLines(std::span<const KeyLine> lines, Widgets& widgets) {
    widgets.setLabelWidth(0);
    for (const KeyLine& line : lines) {
        widgets.makeRoomFor(line.keys);
    }
    for (const auto& [keys, action] : lines) {
        action.empty() ? widgets.heading(keys) : widgets.reading(keys, action);
    }
}

}  // namespace

bool beginDialog(const char* name, float ems, bool is_modal) {
    if (!ImGui::IsPopupOpen(name)) {
        return false;
    }
    const ImVec2 picture = ImGui::GetIO().DisplaySize;
    const float width = std::min(ems * em(), picture.x - em());
    ImGui::SetNextWindowPos({picture.x / 2, picture.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, picture.y - em()});
    if (!is_modal) {
        return ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, ImGui::GetStyle().PopupBorderSize);
    const bool is_open = ImGui::BeginPopupModal(
        name, nullptr,
        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(2);
    return is_open;
}

void layOutKeyList(Widgets& widgets) {
    constexpr float kColumnEms = 23;
    const int columns = ImGui::GetIO().DisplaySize.x > (2 * kColumnEms + 1) * em() ? 2 : 1;
    if (!beginDialog(kKeysPopup, kColumnEms * static_cast<float>(columns), false)) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {0.6F * em(), 0});
    if (ImGui::BeginTable("Keys", columns, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        layOutKeyLines(kLeftKeys, widgets);
        ImGui::TableNextColumn();
        layOutKeyLines(kRightKeys, widgets);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

std::optional<UnsavedAnswer> layOutUnsavedDialog(Widgets& widgets) {
    if (!beginDialog(kUnsavedPopup, 22, true)) {
        return std::nullopt;
    }
    widgets.heading("Unsaved changes");
    widgets.text("Save the scene first? Otherwise the changes are lost.");
    ImGui::Dummy({0, 0.3F * em()});

    std::optional<UnsavedAnswer> answer;
    const float width = Widgets::shareOfLine(3);
    for (const auto& [name, meaning] : {std::pair("Discard", UnsavedAnswer::Discard),
                                        {"Cancel", UnsavedAnswer::Cancel},
                                        {"Save", UnsavedAnswer::Save}}) {
        if (widgets.button(name, {.width = width, .is_on = meaning == UnsavedAnswer::Save})) {
            answer = meaning;
            ImGui::CloseCurrentPopup();
        }
        ImGui::SameLine();
    }
    ImGui::EndPopup();
    return answer;
}

}  // namespace kouten::app
