#include "app/viewer/display/legend.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::app {
namespace {

// In plain pixels.
constexpr double kLegendMargin = 14;
constexpr double kLegendPadding = 12;
constexpr double kLegendText = 17;
constexpr double kLegendCharacter = 7.8;
constexpr double kBarWidth = 16;
constexpr double kBarHeight = 180;

constexpr int kBarSteps = 60;
constexpr int kLegendTicks = 5;
constexpr std::size_t kLongestLegendTitle = 32;

/// With the digits that tell them apart, and a sign of inequality where numbers lie beyond.
std::vector<std::string> tickTexts(const ColorScale& scale) {
    const double size = std::max(std::abs(scale.low), std::abs(scale.high));
    const double lost = std::log10(size / (scale.high / 2 - scale.low / 2));
    const int digits = static_cast<int>(std::clamp(lost + 3, 3.0, 16.0));
    std::vector<std::string> texts;
    for (int tick = 0; tick < kLegendTicks; ++tick) {
        const double value = std::lerp(scale.high, scale.low, tick / (kLegendTicks - 1.0));
        const double rounded = parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value);
        texts.push_back(fmt::format("{}", rounded + 0.0));
    }
    texts.front().insert(0, scale.summary.most > scale.high ? "> " : "");
    texts.back().insert(0, scale.summary.least < scale.low ? "< " : "");
    return texts;
}

/// Returns its width. Places are in plain pixels, from its top right corner.
double drawLegend(const ColorScale& scale, const Vec2& corner, const OrbitCamera& camera,
                  Frame& frame) {
    const std::vector<std::string> ticks = tickTexts(scale);
    const std::string title = printable(scale.name.substr(0, kLongestLegendTitle));
    const auto longest =
        static_cast<double>(std::ranges::max(ticks, {}, &std::string::size).size());
    const double width =
        2 * kLegendPadding + std::max(kLegendCharacter * static_cast<double>(title.size()),
                                      kBarWidth + kLegendCharacter * (longest + 1));
    const double bar_top = kLegendPadding + 1.8 * kLegendText;
    const double bar_height =
        std::min(kBarHeight, 0.5 * camera.area().size.height / frame.pixel_scale);

    const auto at = [&](double x, double y) {
        return camera.pointUnder(corner + Vec2(x - width, y) * double{frame.pixel_scale});
    };
    const auto fill = [&](double left, double across, double top, double bottom,
                          const Rgba& color) {
        const double x = left + across / 2;
        frame.lines.push_back({at(x, top), at(x, bottom), color, static_cast<float>(across), 0, 1,
                               /*world_width=*/1e-9 * camera.distance()});
    };
    const auto write = [&](double x, double y, std::string text) {
        frame.labels.push_back({.position = at(x, y),
                                .text = std::move(text),
                                .color = {0.89, 0.91, 0.94, 1},
                                .pixel_height = kLegendText,
                                .anchor = {0, 0.5},
                                .show_through = 1});
    };

    fill(0, width, 0, bar_top + bar_height + kLegendPadding + kLegendText / 4,
         {0.07, 0.08, 0.11, 0.86});
    write(kLegendPadding, kLegendPadding + kLegendText / 3, title);
    for (int step = 0; step < kBarSteps; ++step) {
        // Each reaches down to the end, so that no seam shows between two.
        fill(kLegendPadding, kBarWidth, bar_top + bar_height * step / kBarSteps,
             bar_top + bar_height, {scale.colorAt(1 - step / (kBarSteps - 1.0)), 1});
    }
    for (int tick = 0; tick < kLegendTicks; ++tick) {
        write(kLegendPadding + kBarWidth + kLegendCharacter,
              bar_top + bar_height * tick / (kLegendTicks - 1),
              ticks[static_cast<std::size_t>(tick)]);
    }
    return width;
}

}  // namespace

void drawLegends(std::span<const ColorScale* const> scales, const OrbitCamera& camera,
                 Frame& frame) {
    const Area& area = camera.area();
    const double margin = kLegendMargin * frame.pixel_scale;
    Vec2 corner(area.left + area.size.width - margin, area.top + margin);
    for (const ColorScale* scale : scales) {
        if (corner.x > area.center().x) {
            corner.x -= drawLegend(*scale, corner, camera, frame) * frame.pixel_scale + margin;
        }
    }
}

}  // namespace kouten::app
