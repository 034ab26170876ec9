#include "app/viewer/panels/panels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <imgui_internal.h>

#include "app/viewer/controls.h"
#include "app/viewer/panels/dialogs.h"
#include "app/viewer/panels/side_panels.h"

namespace kouten::app {
namespace {

/// In ems, and at most as a share of the picture's width.
constexpr float kSidePanelWidth = 17.5F;
constexpr float kSidePanelShare = 0.55F;

/// In a picture smaller than this many plain pixels the panels shrink, down to a legible share.
constexpr glm::vec2 kRoomyPicture(1000, 740);
constexpr float kLeastPanelScale = 0.8F;

/// A longer notice is cut short, at about this many bytes.
constexpr std::size_t kLongestNotice = 400;

constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

Rgba colorOf(NoticeKind kind) {
    if (kind == NoticeKind::News) {
        return theme::kText;
    }
    return kind == NoticeKind::Warning ? palette::kRay : Rgba(1, 0.5, 0.48, 1);
}

}  // namespace

Panels::Panels(Viewer& viewer, Clipboard clipboard)
    : viewer_(viewer),
      gui_([this] { layOut(); }, std::move(clipboard)),
      widgets_(std::make_unique<Widgets>(gui_)),
      open_dialog_(std::make_unique<OpenDialog>()) {}

Panels::~Panels() = default;

void Panels::resize(PixelSize size, float scale) {
    size_ = size;
    const glm::vec2 room = glm::vec2(size.width, size.height) / (kRoomyPicture * scale);
    const float fitted = scale * std::clamp(std::min(room.x, room.y), kLeastPanelScale, 1.0F);

    // In steps of one pixel of the font, so that it is seldom built again.
    gui_.resize(size, std::round(fitted * kFontPixels) / kFontPixels);
    gui_.settle();
}

bool Panels::handle(const Event& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (key != nullptr && key->pressed && key->key == Key::Escape && has_popup_) {
        wanted_popup_ = "";
        gui_.pass();
        return true;
    }
    return gui_.handle(event) || (key != nullptr && key->pressed && !key->is_repeat && onKey(*key));
}

PanelNews Panels::update() {
    gui_.settle();
    news_.looks_different = gui_.looksDifferent();
    news_.has_acted |= widgets_->takeActivity();
    return std::exchange(news_, {});
}

std::span<const Spot> Panels::spots() const {
    return widgets_->spots();
}

bool Panels::onKey(const KeyEvent& event) {
    if (event.key == Key::Escape) {
        news_.asks_to_quit = true;
    } else if (event.key == Key::F1) {
        wanted_popup_ = has_popup_ ? "" : kKeysPopup;
    } else if (event.key == Key::Tab) {
        shows_side_panel_ = !shows_side_panel_;
    } else if (event.key == Key::PageDown || event.key == Key::PageUp) {
        playNextSample(event.key == Key::PageDown ? 1 : -1);
    } else if (event.control && event.key == Key::O) {
        wanted_popup_ = kOpenPopup;
    } else if (event.control && event.key == Key::S) {
        news_.asks_for_screenshot = true;
    } else if (event.control && event.key == Key::C) {
        copyCommand(viewer_);
    } else {
        return false;
    }

    // What is typed next may be meant for a dialog that this opens.
    news_.has_acted = true;
    gui_.settle();
    return true;
}

void Panels::layOut() {
    widgets_->startPass();
    layOutMenus();

    const float top =
        std::min(std::floor(ImGui::GetFrameHeight()), static_cast<float>(size_.height - 1));
    const float left =
        std::floor(shows_side_panel_ ? std::min(kSidePanelWidth * em(),
                                                kSidePanelShare * static_cast<float>(size_.width))
                                     : 0);
    const Area free_area{
        static_cast<int>(left),
        static_cast<int>(top),
        {size_.width - static_cast<int>(left), size_.height - static_cast<int>(top)}};
    news_.has_acted |= viewer_.resize(size_, free_area);

    if (shows_side_panel_) {
        layOutSidePanel(left, top);
    }
    layOutNotices();
    layOutDialogs();
}

void Panels::layOutMenus() {
    Widgets& widgets = *widgets_;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.75F * em(), std::round(0.4F * em())});
    if (ImGui::BeginMainMenuBar()) {
        if (widgets.menu("File")) {
            if (widgets.menuItem("Open...", "Ctrl+O")) {
                wanted_popup_ = kOpenPopup;
            }
            news_.asks_for_screenshot |= widgets.menuItem("Save a screenshot", "Ctrl+S");
            if (widgets.menuItem("Copy the command", "Ctrl+C", false, viewer_.hasCommand())) {
                copyCommand(viewer_);
            }
            ImGui::Separator();
            news_.asks_to_quit |= widgets.menuItem("Quit", "Esc");
            ImGui::EndMenu();
        }
        layOutViewMenu();
        layOutSampleMenu();
        if (widgets.menuItem("Keys")) {
            wanted_popup_ = kKeysPopup;
        }
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar();
}

void Panels::layOutViewMenu() {
    Widgets& widgets = *widgets_;
    if (!widgets.menu("View")) {
        return;
    }
    if (widgets.menuItem("Frame the scene", "Enter")) {
        viewer_.frameScene();
    }
    if (widgets.menuItem("Panel", "Tab", shows_side_panel_)) {
        shows_side_panel_ = !shows_side_panel_;
    }

    Look look = viewer_.look();
    const bool shows_scene = viewer_.sample() == nullptr;
    ImGui::Separator();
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

void Panels::layOutSidePanel(float width, float top) {
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({width, static_cast<float>(size_.height) - top});
    SamplePlayer* const sample = viewer_.sample();
    if (ImGui::Begin(sample != nullptr ? "Sample" : "Scene", nullptr,
                     kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        if (sample != nullptr) {
            layOutSample(viewer_, *sample, *widgets_);
        } else {
            layOutObjects(viewer_, *widgets_);
            layOutInspector(viewer_, *widgets_);
        }
    }
    ImGui::End();
}

void Panels::layOutNotices() {
    const std::optional<LoadStatus> loading = viewer_.loading();
    const std::span<const Notice> notices = viewer_.notices().all();
    if (!loading && notices.empty()) {
        return;
    }

    const Area& area = viewer_.camera().area();
    const float width =
        std::max(std::min(30 * em(), static_cast<float>(area.size.width) - em()), 6 * em());
    ImGui::SetNextWindowPos(
        {static_cast<float>(area.center().x), static_cast<float>(size_.height) - 0.6F * em()},
        ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::Begin("Notices", nullptr, kFixedWindow | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();

    std::optional<std::size_t> dismissed;
    for (std::size_t i = 0; i < notices.size(); ++i) {
        const std::string& text = notices[i].text;
        ImGui::PushID(static_cast<int>(i));
        if (widgets_->button("×##Dismiss")) {
            dismissed = i;
        }
        ImGui::PopID();
        ImGui::SameLine();
        widgets_->text(text.size() > kLongestNotice
                           ? text.substr(0, text.find(' ', kLongestNotice)) + " ..."
                           : text,
                       colorOf(notices[i].kind));
        widgets_->mark("Notice", text);
    }
    if (dismissed) {
        viewer_.notices().dismiss(*dismissed);
    }
    if (loading) {
        widgets_->text(loading->activity + "...");
        widgets_->mark("Loading", loading->activity);
        ImGui::ProgressBar(static_cast<float>(loading->fraction.value_or(1)),
                           {-FLT_MIN, 0.35F * em()}, "");
    }
    ImGui::End();
}

void Panels::layOutDialogs() {
    if (const std::optional<std::string> name = std::exchange(wanted_popup_, std::nullopt)) {
        if (has_popup_ && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            ImGui::ClosePopupToLevel(0, true);
        }
        if (!name->empty()) {
            ImGui::OpenPopup(name->c_str());
        }
    }
    layOutKeyList(*widgets_);
    if (const std::optional<std::filesystem::path> path = open_dialog_->layOut(*widgets_)) {
        viewer_.open({*path});
    }
    has_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Panels::playNextSample(int step) {
    const std::span<const SampleEntry> samples = allSamples();
    if (viewer_.sample() == nullptr) {
        return;
    }
    const auto playing =
        std::ranges::find(samples, viewer_.sample()->entry().name, &SampleEntry::name);
    const auto index =
        (playing - samples.begin() + step + std::ssize(samples)) % std::ssize(samples);
    viewer_.attempt([&] { viewer_.playSample(&samples[static_cast<std::size_t>(index)]); });
}

}  // namespace kouten::app
