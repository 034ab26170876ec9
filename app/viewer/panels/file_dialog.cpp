#include "app/viewer/panels/file_dialog.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <imgui_internal.h>

#include <kouten/models/model.h>

#include "app/cli/input/cloud_file.h"
#include "app/viewer/panels/dialogs.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

struct ErrandWords {
    const char* title;
    const char* hint;
    const char* button;
};

constexpr std::array<ErrandWords, 3> kErrandWords{{
    {"Open a model, a point cloud or a scene", "Type a path, or choose below", "Open"},
    {"Save the scene", "A name, such as scene.json", "Save"},
    {"Follow a path", "A file with lines of time x y z qx qy qz qw", "Open"},
}};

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

std::string folderOf(const std::string& typed) {
    return typed.substr(0, typed.rfind('/') + 1);
}

bool suitsErrand(FileErrand errand, const std::string& name) {
    return errand == FileErrand::ChoosePath || lowerCase(name).ends_with(".json") ||
           (errand == FileErrand::Open &&
            (hasModelExtension(name) || cli::hasTableExtension(name)));
}

}  // namespace

void FileDialog::prepare(FileErrand errand, const std::string& suggestion) {
    errand_ = errand;
    typed_ = !suggestion.empty()
                 ? suggestion
                 : last_folder_ + (errand == FileErrand::SaveScene ? "scene.json" : "");
    filters_ = false;
    warned_of_.reset();
    folder_.reset();
    focus_ = Focus::OnAll;
}

std::optional<std::filesystem::path> FileDialog::layOut(Widgets& widgets) {
    if (!beginDialog(kFilePopup, 28, true)) {
        return std::nullopt;
    }
    widgets.heading(kErrandWords.at(static_cast<std::size_t>(errand_)).title);
    bool is_confirmed = layOutField(widgets);
    is_confirmed |= layOutFiles(widgets);
    is_confirmed |= layOutButtons(widgets);
    std::optional<std::filesystem::path> chosen = is_confirmed ? confirm() : std::nullopt;
    if (chosen) {
        last_folder_ = folderOf(typed_);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return chosen;
}

bool FileDialog::layOutField(Widgets& widgets) {
    if (const Focus focus = std::exchange(focus_, Focus::Kept); focus != Focus::Kept) {
        ImGui::SetKeyboardFocusHere();
        selects_all_ = focus == Focus::OnAll;
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool is_entered =
        editText("##Path", typed_, kErrandWords.at(static_cast<std::size_t>(errand_)).hint,
                 ImGuiInputTextFlags_EnterReturnsTrue);
    filters_ |= ImGui::IsItemEdited();
    widgets.mark("Path", typed_);
    if (ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetItemID());
        state != nullptr && ImGui::IsItemActivated() && !ImGui::IsMouseDown(0)) {
        state->SelectAll();  // This also puts the cursor at the end.
        if (!selects_all_) {
            state->ClearSelection();
        }
    }
    return is_entered;
}

/// A click enters a folder, or puts a file in the field. A second click on that confirms it.
bool FileDialog::layOutFiles(Widgets& widgets) {
    list();
    const std::string folder = folderOf(typed_);
    const std::string rest = typed_.substr(folder.size());
    const std::string start = filters_ ? lowerCase(rest) : "";
    bool is_confirmed = false;
    Widgets::beginPaddedChild("Files", std::min(14 * em(), ImGui::GetIO().DisplaySize.y / 2));
    for (const std::string& name : names_) {
        if (!lowerCase(name).starts_with(start)) {
            continue;
        }
        const bool is_folder = name.ends_with('/');
        ImGui::PushID(name.c_str());
        const bool is_clicked = widgets.listRow(name, name == rest, [&] {
            widgets.clippedText(ImGui::IsItemVisible() ? printable(name) : "",
                                ImGui::GetContentRegionAvail().x,
                                is_folder ? theme::kDimText : theme::kText);
        });
        ImGui::PopID();
        if (is_clicked) {
            const bool keeps_name = is_folder && errand_ == FileErrand::SaveScene && !filters_;
            typed_ = std::filesystem::path(folder + name).lexically_normal().string();
            typed_ = (typed_ == "." || typed_ == "./" ? "" : typed_) + (keeps_name ? rest : "");
            is_confirmed = name == rest;
            filters_ = false;
            focus_ = Focus::AtEnd;
        }
    }
    ImGui::EndChild();
    return is_confirmed;
}

bool FileDialog::layOutButtons(Widgets& widgets) {
    const bool is_warned = warned_of_ == typed_;
    const float width = Widgets::shareOfLine(5);
    ImGui::AlignTextToFramePadding();
    widgets.text(is_warned ? "That file exists already." : "", theme::kError);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - 2 * width -
                         ImGui::GetStyle().ItemSpacing.x);
    if (widgets.button("Cancel", {.width = width})) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    return widgets.button(
        is_warned ? "Replace" : kErrandWords.at(static_cast<std::size_t>(errand_)).button,
        {.width = width, .is_on = true, .is_enabled = typed_ != folderOf(typed_)});
}

std::optional<std::filesystem::path> FileDialog::confirm() {
    std::filesystem::path path = pathFrom(typed_);
    std::error_code ignored;
    focus_ = Focus::AtEnd;
    if (is_directory(path, ignored)) {
        typed_ += typed_.empty() || typed_.ends_with('/') ? "" : "/";
        return std::nullopt;
    }
    if (errand_ != FileErrand::SaveScene) {
        return path;
    }
    path += path.has_extension() ? "" : ".json";
    if (exists(path, ignored) && std::exchange(warned_of_, typed_) != typed_) {
        return std::nullopt;
    }
    return path;
}

void FileDialog::list() {
    const std::string folder = folderOf(typed_);
    if (std::exchange(folder_, folder) == folder) {
        return;
    }
    names_ = {"../"};
    std::error_code error;
    for (std::filesystem::directory_iterator entry(pathFrom(folder), error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.')) {
            continue;
        }
        if (std::error_code ignored; entry->is_directory(ignored)) {
            names_.push_back(name + "/");
        } else if (suitsErrand(errand_, name)) {
            names_.push_back(name);
        }
    }
    std::ranges::sort(names_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), lowerCase(name));
    });
}

}  // namespace kouten::app
