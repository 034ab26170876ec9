#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/samples/marks.h"
#include "app/viewer/panels/side_panels.h"

namespace kouten::app {
namespace {

/// Marks a share of the way along ImGui's latest slider, above and below its number.
void markOnSlider(double share) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2;
    const float x = glm::mix(low.x + inset, high.x - inset, static_cast<float>(share));
    const float tick = ImGui::GetStyle().FramePadding.y;
    for (const float top : {low.y - tick, high.y - tick}) {
        ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, top + 2 * tick},
                                                  packed(palette::kContact));
    }
}

/// Enough for a hundredth of the timeline, as a slider rounds its value to what it shows.
int decimalsOfTime(const Timeline& timeline) {
    const double length = timeline.end() - timeline.start();
    const double wanted = length > 0 ? 2 - std::floor(std::log10(length)) : 0;
    return static_cast<int>(std::clamp(wanted, 3.0, 15.0));
}

}  // namespace

void layOutTimeline(Viewer& viewer, Widgets& widgets) {
    const Timeline& timeline = viewer.timeline();
    const int decimals = decimalsOfTime(timeline);
    const bool is_playing = viewer.isPlayingPaths();
    if (widgets.button(is_playing ? "Pause##paths" : "Play##paths", {.width = 3.6F * em()})) {
        viewer.playPaths(!is_playing);
    }
    ImGui::SameLine();
    widgets.makeRoomFor("Time");
    if (double time = viewer.scene().time();
        widgets.slider("Time", time, timeline.start(), timeline.end(),
                       fmt::format("%.{}f", decimals).c_str())) {
        viewer.seek(time);
    }
    widgets.setLabelWidth(0);

    const FirstContact* contact = timeline.contact();
    if (contact == nullptr) {
        const char* const text = timeline.isBusy()    ? "Looking for the first contact..."
                                 : timeline.isClear() ? "Nothing touches along the way."
                                                      : "The search for a contact failed.";
        ImGui::AlignTextToFramePadding();
        widgets.text(text, timeline.isClear() ? palette::kClear : theme::kDimText);
        widgets.mark("Contact", text);
        return;
    }
    if (timeline.end() > timeline.start()) {
        markOnSlider((contact->time - timeline.start()) / (timeline.end() - timeline.start()));
    }
    if (widgets.button("Go to", {.width = 3.6F * em(), .is_enabled = !timeline.isAtContact()})) {
        viewer.seek(contact->time);
    }
    ImGui::SameLine();
    const std::string text =
        fmt::format("First contact at {:.{}f}: {}", contact->time, decimals, contact->pair);
    widgets.text(text, theme::kError);
    widgets.mark("Contact", text);
}

}  // namespace kouten::app
