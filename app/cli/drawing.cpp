#include "app/cli/drawing.h"

#if KOUTEN_OPENGL
#include <kouten/renderer/renderer.h>

#include "app/samples/catalogue.h"
#endif

#include <fmt/core.h>

#include "core/src/text.h"

namespace kouten::cli {
namespace {

constexpr bool kCanDraw = KOUTEN_OPENGL != 0;

#if KOUTEN_OPENGL
constexpr int kMaxPictureSide = kMaxFrameSide;
#else
constexpr int kMaxPictureSide = 0;
#endif

void checkCanDraw() {
    if (!kCanDraw) {
        throw Error("this build cannot draw, because it was made with -DKOUTEN_OPENGL=OFF");
    }
}

}  // namespace

Flags drawingFlags() {
    return {
        {"--screenshot", "FILE.png", "Save a picture instead; this needs no display"},
        {"--size", "WxH", "Of the window or the picture (default: 1280x800)"},
    };
}

std::string listSamples() {
    checkCanDraw();
    std::string list;
#if KOUTEN_OPENGL
    for (const app::SampleEntry& entry : app::allSamples()) {
        list += fmt::format("{:12}{}\n", entry.name, entry.explanation);
    }
#endif
    return list;
}

Drawing::Drawing(const Invocation& invocation) {
    checkCanDraw();

    const FlagValues& flags = invocation.flags;
    if (const auto size = flags.size("--size", kMaxPictureSide)) {
        options_.width = (*size)[0];
        options_.height = (*size)[1];
    }
    options_.frames = flags.count("--frames", 0, kMaxSteps);
    options_.warn = [console = invocation.console](const std::string& line) { console.warn(line); };

    if (const std::optional<std::string> path = flags.text("--screenshot")) {
        const std::string extension = lowerCase(std::filesystem::path(*path).extension().string());
        if (!extension.empty() && extension != ".png") {
            flags.refuse("--screenshot", "a screenshot is a PNG file, so name it .png");
        }
        options_.screenshot = true;
        screenshot_.emplace(invocation.console, *path);
        screenshot_->checkTakesBinary();
    }
}

void Drawing::view(const app::Stage& stage) {
    if constexpr (kCanDraw) {
        save(app::launchView(stage, options_));
    }
}

void Drawing::bounce(const app::Stage& stage, const app::BounceSettings& settings) {
    if constexpr (kCanDraw) {
        save(app::launchBounce(stage, settings, options_));
    }
}

void Drawing::sample(std::string_view name) {
    if constexpr (kCanDraw) {
        save(app::launchSample(name, options_));
    }
}

void Drawing::save(const std::optional<Image>& picture) {
    if (screenshot_ && picture) {
        screenshot_->write(bytesOf(encodePng(*picture)));
        screenshot_->commit();
    }
}

}  // namespace kouten::cli
