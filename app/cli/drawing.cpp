#include "app/cli/drawing.h"

#include <filesystem>

#if KOUTEN_OPENGL
#include <kouten/renderer/renderer.h>

#include "app/samples/catalogue.h"
#endif

#include <fmt/format.h>

#include "app/cli/model_arguments.h"
#include "app/viewer/item_loading.h"
#include "core/src/text/text.h"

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

Drawing::Drawing(const Invocation& invocation) : invocation_(invocation) {
    checkCanDraw();

    const FlagValues& flags = invocation.flags;
    if (const auto size = flags.size("--size", kMaxPictureSide)) {
        options_.width = (*size)[0];
        options_.height = (*size)[1];
    }
    options_.frames = flags.count("--frames", 0, kMaxSteps);
    options_.panels = flags.has("--panels");
    const bool is_headless = flags.has("--screenshot") || options_.frames;
    request_ = readViewRequest(invocation, options_.panels || !is_headless);
    options_.setup = request_.scene.setup;
    options_.warn = [console = invocation.console](const std::string& line) { console.warn(line); };

    if (const std::optional<std::string> path = flags.text("--screenshot")) {
        const std::string extension = lowerCase(std::filesystem::path(*path).extension().string());
        if (!extension.empty() && extension != ".png") {
            flags.refuse("--screenshot", "a screenshot is a PNG file, so name it .png");
        }
        options_.screenshot = true;
        screenshot_path_ = *path;
        screenshot_.emplace(invocation.console, *path).checkTakesBinary();
        if (std::error_code ignored; *path != "-" && !path->starts_with("/dev/") &&
                                     !std::filesystem::is_other(*path, ignored)) {
            screenshot_.reset();
        }
    }
}

void Drawing::view(const std::optional<app::RayQuery>& ray, bool all_hits) {
    if (ray) {
        options_.setup.ray = ray;
        options_.setup.earlier_ray.reset();
    }
    options_.setup.switches.all_hits |= all_hits;
    if constexpr (kCanDraw) {
        save(app::launchView(loading(), options_));
    }
}

void Drawing::bounce(const app::BounceSettings& settings) {
    if constexpr (kCanDraw) {
        save(app::launchBounce(loading(), settings, options_));
    }
}

void Drawing::sample(std::string_view name) {
    if constexpr (kCanDraw) {
        save(app::launchSample(name, options_));
    }
}

app::LoadItems Drawing::loading() const {
    return [this](const app::LoadWatcher& watcher) {
        const auto read_mesh = [&](const std::string& path) {
            const Invocation one{invocation_.console, {{path}}, {}, invocation_.threads};
            return loadModels(one, nullptr, watcher).front().mesh;
        };
        std::vector<app::Item> items;
        if constexpr (kCanDraw) {
            items = app::loadItems(request_.scene.objects, options_.setup.collider_options, watcher,
                                   read_mesh);
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            hideNamedPieces(request_.object_flags[i], items[i]);
        }
        checkSparesInputs(items);
        return items;
    };
}

void Drawing::checkSparesInputs(const std::vector<app::Item>& items) const {
    if (screenshot_path_.empty() || screenshot_) {
        return;
    }
    const OutputFile output(invocation_.console, screenshot_path_);
    for (const app::Item& item : items) {
        output.checkIsNotInput(item.path);
        output.checkIsNotInput(item.path_file);
        checkSparesFilesOf(*item.mesh, output);
    }
}

void Drawing::save(const std::optional<Image>& picture) {
    if (screenshot_path_.empty() || !picture) {
        return;
    }
    const std::vector<std::uint8_t> png = encodePng(*picture);
    OutputFile& output =
        screenshot_ ? *screenshot_ : screenshot_.emplace(invocation_.console, screenshot_path_);
    output.write(bytesOf(png));
    output.commit();
}

}  // namespace kouten::cli
