#include "app/viewer/panels/dialogs.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <imgui_internal.h>

#include <kouten/models/model.h>

#include "core/src/text/text.h"

namespace kouten::app {
namespace {

struct KeyLine {
    /// A heading, if `action` is empty.
    std::string_view keys;
    std::string_view action = {};
};

constexpr std::array<KeyLine, 27> kKeyLines{{
    {"Look"},
    {"Left drag", "Orbit"},
    {"Right, middle or Shift drag", "Pan"},
    {"Wheel", "Zoom toward the pointer"},
    {"Enter", "Frame the scene"},
    {"W, F, T", "Wireframe, flat shading, see through"},
    {"G, X", "Grid, axes"},
    {"Y, Z", "Turn that axis up"},
    {"Inspect"},
    {"Click", "Fire a ray; a second one measures"},
    {"Ctrl+click, Ctrl+drag", "Select an object, or move it"},
    {"Drag the selection", "Move it, freely or along an arrow"},
    {"Ctrl+D, Delete", "Duplicate it, or remove it"},
    {"B", "Drop a ball at the pointer"},
    {"Ctrl+C", "Copy the command for the query"},
    {"Play"},
    {"Space", "Pause"},
    {"Full stop", "Step"},
    {"R", "Reset"},
    {"Page Up, Page Down", "Another sample"},
    {"Window"},
    {"Ctrl+O", "Open a model; or drop it here"},
    {"Ctrl+S", "Save a screenshot"},
    {"Tab", "Hide or show the panel"},
    {"Ctrl+click on a slider", "Type its value"},
    {"F1", "This list"},
    {"Esc", "Close it, or quit"},
}};

/// Starts a popup in the middle of the picture, as wide as so many ems if there is room.
bool beginDialog(const char* name, float ems) {
    if (!ImGui::IsPopupOpen(name)) {
        return false;
    }
    const ImVec2 picture = ImGui::GetIO().DisplaySize;
    const float width = std::min(ems * em(), picture.x - em());
    ImGui::SetNextWindowPos({picture.x / 2, picture.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, picture.y - em()});
    return ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
}

/// As a shell would read it: ~ is the home folder, and quotes round it are no part of it.
std::filesystem::path pathFrom(std::string typed) {
    if (typed.size() > 1 && typed.front() == typed.back() &&
        (typed.front() == '\'' || typed.front() == '"')) {
        typed = typed.substr(1, typed.size() - 2);
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && typed.starts_with("~/")) {
        typed.replace(0, 1, home);
    }
    return typed.empty() ? "." : typed;
}

}  // namespace

void layOutKeyList(Widgets& widgets) {
    if (!beginDialog(kKeysPopup, 27)) {
        return;
    }
    for (const KeyLine& line : kKeyLines) {
        widgets.makeRoomFor(line.keys);
    }
    for (const auto& [keys, action] : kKeyLines) {
        action.empty() ? widgets.heading(keys) : widgets.reading(keys, action);
    }
    ImGui::EndPopup();
}

std::optional<std::filesystem::path> OpenDialog::layOut(Widgets& widgets) {
    if (!beginDialog(kOpenPopup, 28)) {
        folder_.reset();
        wants_focus_ = true;
        return std::nullopt;
    }
    widgets.heading("Open a model");
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool is_chosen = editText("##Path", typed_, "The path of a model, then Enter",
                              ImGuiInputTextFlags_EnterReturnsTrue);
    widgets.mark("Path", typed_);
    if (ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetItemID());
        state != nullptr && ImGui::IsItemActivated() && !ImGui::IsMouseDown(0)) {
        state->SelectAll();  // This puts the cursor at the end.
        state->ClearSelection();
    }

    list();
    const std::string folder = folder_.value_or("");
    const std::string start = lowerCase(typed_.substr(folder.size()));
    Widgets::beginPaddedChild("Files", std::min(14 * em(), ImGui::GetIO().DisplaySize.y / 2));
    for (const std::string& name : names_) {
        if (!lowerCase(name).starts_with(start)) {
            continue;
        }
        ImGui::PushID(name.c_str());
        const bool is_clicked = widgets.listRow(name, false, [&] {
            widgets.clippedText(ImGui::IsItemVisible() ? printable(name) : "",
                                ImGui::GetContentRegionAvail().x,
                                name.ends_with('/') ? theme::kDimText : theme::kText);
        });
        ImGui::PopID();
        if (is_clicked) {
            typed_ = std::filesystem::path(folder + name).lexically_normal().string();
            is_chosen = true;
        }
    }
    ImGui::EndChild();

    std::optional<std::filesystem::path> chosen;
    if (std::error_code ignored; is_chosen && is_directory(pathFrom(typed_), ignored)) {
        typed_ += typed_.empty() || typed_.ends_with('/') ? "" : "/";
        wants_focus_ = true;
    } else if (is_chosen) {
        chosen = pathFrom(std::exchange(typed_, folder));
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return chosen;
}

void OpenDialog::list() {
    const std::string folder = typed_.substr(0, typed_.rfind('/') + 1);
    if (std::exchange(folder_, folder) == folder) {
        return;
    }
    names_ = {"../"};
    std::error_code error;
    for (std::filesystem::directory_iterator entry(pathFrom(folder), error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (std::error_code ignored; entry->is_directory(ignored) && !name.starts_with('.')) {
            names_.push_back(name + "/");
        } else if (hasModelExtension(name)) {
            names_.push_back(name);
        }
    }
    std::ranges::sort(names_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), lowerCase(name));
    });
}

}  // namespace kouten::app
