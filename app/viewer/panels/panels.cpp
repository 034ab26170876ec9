#include "app/viewer/panels/panels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>

#include "app/viewer/item_loading.h"
#include "app/viewer/panels/dialogs.h"
#include "app/viewer/panels/file_dialog.h"
#include "app/viewer/panels/side_panels.h"

namespace kouten::app {
namespace {

/// In ems, and at most as a share of the picture's width.
constexpr float kSidePanelWidth = 19;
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
    return kind == NoticeKind::Warning ? palette::kRay : theme::kError;
}

/// Starts a window that floats over the middle of the scene's foot.
void beginFloating(const char* name, const Area& area, float ems, float bottom) {
    const float width =
        std::max(std::min(ems * em(), static_cast<float>(area.size.width) - em()), 6 * em());
    ImGui::SetNextWindowPos({static_cast<float>(area.center().x), bottom - 0.6F * em()},
                            ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::Begin(name, nullptr, kFixedWindow | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
}

}  // namespace

Panels::Panels(Viewer& viewer, Clipboard clipboard)
    : viewer_(viewer),
      gui_([this] { layOut(); }, std::move(clipboard)),
      widgets_(std::make_unique<Widgets>(gui_)),
      memory_(std::make_unique<PanelMemory>()),
      file_dialog_(std::make_unique<FileDialog>()),
      side_panel_ems_(kSidePanelWidth) {}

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
    if (gui_.handle(event) || (key != nullptr && key->pressed && !key->is_repeat && onKey(*key))) {
        return true;
    }
    return key != nullptr && has_popup_;  // No key edits the scene behind a dialog.
}

bool Panels::isSliding() const {
    return widgets_->isSliding();
}

void Panels::askToQuit() {
    if (viewer_.hasUnsavedChanges()) {
        leaving_ = Leaving::ToQuit;
        wanted_popup_ = kUnsavedPopup;
    } else {
        news_.asks_to_quit = true;
    }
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
    if (leaving_ != Leaving::No) {
        if (!asks_about_changes_ || event.key != Key::Enter) {
            return false;
        }
        wanted_popup_ = "";
        saveScene();
    } else if (event.control && event.key == Key::Q) {
        askToQuit();
    } else if (event.key == Key::F1) {
        wanted_popup_ = has_popup_ ? "" : kKeysPopup;
    } else if (event.key == Key::Tab) {
        shows_side_panel_ = !shows_side_panel_;
    } else if (event.key == Key::PageDown || event.key == Key::PageUp) {
        playNextSample(event.key == Key::PageDown ? 1 : -1);
    } else if (event.control && event.key == Key::O) {
        askForFile(FileErrand::Open);
    } else if (event.control && event.key == Key::S) {
        event.shift ? askForFile(FileErrand::SaveScene) : saveScene();
    } else if (event.key == Key::F12) {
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
        std::floor(shows_side_panel_ ? std::min(side_panel_ems_ * em(),
                                                kSidePanelShare * static_cast<float>(size_.width))
                                     : 0);
    const Area free_area{
        static_cast<int>(left),
        static_cast<int>(top),
        {size_.width - static_cast<int>(left), size_.height - static_cast<int>(top)}};
    news_.has_acted |= viewer_.resize(size_, free_area);

    if (shows_side_panel_) {
        layOutSidePanel(left, top);
        layOutPanelEdge(left, top);
    }
    layOutNotices(layOutTimelineBar());
    layOutDialogs();
}

void Panels::layOutSidePanel(float width, float top) {
    SamplePlayer* const sample = viewer_.sample();
    const float footer =
        sample != nullptr ? 0 : ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    const float bottom = std::max(static_cast<float>(size_.height) - footer, top + 1);
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({width, bottom - top});
    if (ImGui::Begin(sample != nullptr ? "Sample" : "Scene", nullptr,
                     kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        if (sample != nullptr) {
            layOutSample(viewer_, *sample, *widgets_);
        } else {
            layOutObjects(viewer_, *memory_, *widgets_);
            layOutInspector(viewer_, *memory_, *widgets_);
        }
    }
    ImGui::End();

    if (footer > 0) {
        ImGui::SetNextWindowPos({0, bottom});
        ImGui::SetNextWindowSize({width, footer});
        ImGui::Begin(
            "Footer", nullptr,
            kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar);
        ImGui::GetWindowDrawList()->AddLine({0, bottom + 1}, {width, bottom + 1},
                                            packed(theme::kRaised));
        layOutFooter(viewer_, *widgets_);
        ImGui::End();
    }
}

void Panels::layOutPanelEdge(float left, float top) {
    const ImVec2 size(ImGui::GetStyle().WindowMinSize.x,
                      std::max(static_cast<float>(size_.height) - top, 1.0F));
    ImGui::SetNextWindowPos({left, top});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("Edge", nullptr,
                 kFixedWindow | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("Edge", size);
    widgets_->mark("Panel edge");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {left + 3, top + size.y},
                                                  packed(theme::kBrightAccent));
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0)) {
        side_panel_ems_ = std::max(ImGui::GetIO().MousePos.x / em(), kSidePanelWidth);
    }
    ImGui::End();
}

/// Returns where its top is, or else the picture's foot.
float Panels::layOutTimelineBar() {
    const auto foot = static_cast<float>(size_.height);
    if (!viewer_.timeline().exists() || viewer_.sample() != nullptr) {
        return foot;
    }
    beginFloating("Timeline", viewer_.camera().area(), 36, foot);
    layOutTimeline(viewer_, *widgets_);
    const float top = ImGui::GetWindowPos().y;
    ImGui::End();
    return top;
}

void Panels::layOutNotices(float bottom) {
    const std::optional<LoadStatus> loading = viewer_.loading();
    const std::span<const Notice> notices = viewer_.notices().all();
    if (!loading && notices.empty()) {
        return;
    }

    beginFloating("Notices", viewer_.camera().area(), 30, bottom);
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
    if (std::exchange(memory_->asks_for_path, false)) {
        askForFile(FileErrand::ChoosePath);
    }
    if (viewer_.hasWaitingScene() && leaving_ == Leaving::No) {
        leaving_ = Leaving::ForAnotherScene;
        wanted_popup_ = kUnsavedPopup;
    }
    if (const std::optional<std::string> name = std::exchange(wanted_popup_, std::nullopt)) {
        if (has_popup_ && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            ImGui::ClosePopupToLevel(0, true);
        }
        if (!name->empty()) {
            ImGui::OpenPopup(name->c_str());
        }
    }
    layOutKeyList(*widgets_);
    if (const std::optional<std::filesystem::path> path = file_dialog_->layOut(*widgets_)) {
        takeFile(*path);
    }
    if (const std::optional<UnsavedAnswer> answer = layOutUnsavedDialog(*widgets_)) {
        answer == UnsavedAnswer::Save ? saveScene()
                                      : finishLeaving(answer == UnsavedAnswer::Discard);
    }

    asks_about_changes_ = ImGui::IsPopupOpen(kUnsavedPopup);
    has_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (!has_popup_ && !wanted_popup_) {
        finishLeaving(false);
    }

    // A modal dialog's shade would fade in only as the user moves the mouse.
    ImGui::GetCurrentContext()->DimBgRatio = has_popup_ ? 1 : 0;
}

void Panels::playNextSample(int step) {
    const std::span<const SampleEntry> samples = allSamples();
    std::ptrdiff_t playing = step > 0 ? -1 : 0;
    if (const SamplePlayer* player = viewer_.sample()) {
        playing =
            std::ranges::find(samples, player->entry().name, &SampleEntry::name) - samples.begin();
    }
    const auto index = (playing + step + std::ssize(samples)) % std::ssize(samples);
    viewer_.attempt([&] { viewer_.playSample(&samples[static_cast<std::size_t>(index)]); });
}

void Panels::askForFile(FileErrand errand) {
    file_dialog_->prepare(errand, errand == FileErrand::SaveScene ? viewer_.file() : "");
    wanted_popup_ = kFilePopup;
}

void Panels::takeFile(const std::filesystem::path& path) {
    news_.has_acted = true;
    if (file_dialog_->errand() == FileErrand::Open) {
        viewer_.open({path});
    } else if (file_dialog_->errand() == FileErrand::SaveScene) {
        finishLeaving(viewer_.save(path));
    } else if (const std::optional<std::size_t> index = viewer_.scene().selection()) {
        viewer_.editItem(*index, [&](Item& item) {
            item.motion = loadMotion(path);
            item.path_file = path;
        });
        viewer_.seek(viewer_.timeline().start());
        viewer_.playPaths(true);
    }
}

void Panels::saveScene() {
    if (viewer_.file().empty()) {
        askForFile(FileErrand::SaveScene);
    } else {
        finishLeaving(viewer_.save(viewer_.file()));
    }
}

void Panels::finishLeaving(bool leaves) {
    const Leaving leaving = std::exchange(leaving_, Leaving::No);
    news_.asks_to_quit |= leaving == Leaving::ToQuit && leaves;
    if (leaving != Leaving::No) {
        viewer_.settleWaitingScene(leaving == Leaving::ForAnotherScene && leaves);
    }
}

}  // namespace kouten::app
