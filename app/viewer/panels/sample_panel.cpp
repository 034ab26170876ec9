#include <algorithm>
#include <cctype>
#include <cmath>

#include "app/viewer/panels/side_panels.h"

namespace kouten::app {
namespace {

/// In ems.
constexpr float kPlotHeight = 6.5F;

/// Returns what was pressed, if anything. The buttons fill a line, evenly if they can, or wrap.
std::function<void()> layOutControlRow(const ControlRow& row, Widgets& widgets) {
    if (!row.label.empty()) {
        widgets.text(row.label, theme::kDimText);
    }
    const auto width_of = [](const Control& control) {
        return Widgets::widthOfButton(control.label, nameOf(control.key));
    };
    const float share = Widgets::shareOfLine(static_cast<int>(row.controls.size()));
    const auto count = static_cast<float>(row.controls.size());
    float widest = 0;
    float slack = share;
    for (const Control& control : row.controls) {
        widest = std::max(widest, width_of(control));
        slack -= width_of(control) / count;
    }

    std::function<void()> pressed;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (const Control& control : row.controls) {
        const float width =
            widest <= share ? share : std::floor(width_of(control) + std::max(slack, 0.0F));
        const float left = ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x;
        if (&control != &row.controls.front() && left + width <= right) {
            ImGui::SameLine();
        }
        if (widgets.button(control.label + "##" + row.label,
                           {nameOf(control.key), width, control.is_on, true, control.repeats})) {
            pressed = control.press;
        }
    }
    return pressed;
}

void layOutPlot(const Plot& plot, Widgets& widgets) {
    widgets.heading(plot.label);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, kPlotHeight * em()});
    widgets.mark(plot.label);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float margin = 0.3F * em();
    const auto height_of = [&](float value) {
        const float share =
            std::clamp((value - plot.lowest) / (plot.highest - plot.lowest), 0.0F, 1.0F);
        return glm::mix(high.y - margin, low.y + margin, share);
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, packed(theme::kWell), ImGui::GetStyle().ChildRounding);
    if (plot.lowest < 0 && plot.highest > 0) {
        canvas.AddLine({low.x, height_of(0)}, {high.x, height_of(0)}, packed(theme::kRaised));
    }

    std::size_t longest = 2;
    for (const Curve& curve : plot.curves) {
        longest = std::max(longest, curve.values.size());
    }
    const float stride = (high.x - low.x - 2 * margin) / static_cast<float>(longest - 1);
    for (const Curve& curve : plot.curves) {
        // Separate lines, because a path's sharp corners would grow spikes.
        for (std::size_t i = 1; i < curve.values.size(); ++i) {
            const float x = low.x + margin + stride * static_cast<float>(i);
            canvas.AddLine({x - stride, height_of(curve.values[i - 1])},
                           {x, height_of(curve.values[i])}, packed(curve.color), em() / 12);
        }
        if (&curve != &plot.curves.front()) {
            ImGui::SameLine(0, em());
        }
        widgets.text(curve.label, curve.color);
    }
}

}  // namespace

void layOutTransport(Viewer& viewer, Widgets& widgets) {
    const float width = Widgets::shareOfLine(3);
    if (widgets.button("Pause", {.width = width, .is_on = viewer.isPaused()})) {
        viewer.togglePause();
    }
    ImGui::SameLine();
    if (widgets.button("Step", {.width = width, .repeats = true})) {
        viewer.step();
    }
    ImGui::SameLine();
    if (widgets.button("Reset", {.width = width})) {
        viewer.reset();
    }
    ImGui::Spacing();
}

void layOutSample(Viewer& viewer, SamplePlayer& player, Widgets& widgets) {
    std::string title(player.entry().name);
    title.front() = static_cast<char>(std::toupper(title.front()));
    widgets.heading(title);
    widgets.text(player.entry().explanation);
    widgets.mark("Explanation", player.entry().explanation);
    ImGui::Spacing();
    layOutTransport(viewer, widgets);

    const SamplePanel panel = player.sample().panel();
    std::function<void()> pressed;
    if (!panel.rows.empty()) {
        widgets.heading("Controls");
    }
    for (const ControlRow& row : panel.rows) {
        if (std::function<void()> press = layOutControlRow(row, widgets)) {
            pressed = std::move(press);
        }
    }

    if (!panel.readings.empty()) {
        widgets.heading("Readings");
    }
    for (const Reading& reading : panel.readings) {
        widgets.makeRoomFor(reading.label);
    }
    for (const Reading& reading : panel.readings) {
        widgets.reading(reading.label, reading.value,
                        reading.color.a > 0 ? reading.color : theme::kText);
    }
    for (const Plot& plot : panel.plots) {
        layOutPlot(plot, widgets);
    }
    if (pressed) {
        viewer.attempt(pressed);
    }
}

}  // namespace kouten::app
