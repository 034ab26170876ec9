#include "app/cli/drawing.h"

#include <algorithm>
#include <numbers>

#if KOUTEN_OPENGL
#include <kouten/renderer/renderer.h>

#include "app/samples/catalogue.h"
#endif

#include <fmt/format.h>

#include "app/cli/model_arguments.h"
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

/// No tree is nearly so deep.
constexpr std::uint64_t kMaxTreeDepth = 1000;

using NamedSwitch = std::pair<std::string_view, bool*>;

/// Sets each switch that a flag lists between commas.
void readSwitches(const FlagValues& flags, std::string_view flag,
                  std::span<const NamedSwitch> switches, bool value) {
    const std::optional<std::string> list = flags.text(flag);
    for (std::size_t start = 0; list && start <= list->size();) {
        const std::size_t end = std::min(list->find(',', start), list->size());
        const std::string word = lowerCase(list->substr(start, end - start));
        const auto found = std::ranges::find(switches, word, &NamedSwitch::first);
        if (found == switches.end()) {
            std::string names;
            for (const auto& [name, is_on] : switches) {
                names += fmt::format("{}{}", names.empty() ? "" : ",", name);
            }
            flags.refuse(flag, "expected some of " + names);
        }
        *found->second = value;
        start = end + 1;
    }
}

app::ViewerSetup readSetup(const Invocation& invocation, bool has_panels) {
    const FlagValues& flags = invocation.flags;
    app::ViewerSetup setup{.switches = {.tree = flags.has("--depth"), .pairs = has_panels},
                           .collider_options = readColliderOptions(invocation)};
    app::Look& look = setup.look;
    app::Switches& switches = setup.switches;
    const std::vector<NamedSwitch> named{
        {"wireframe", &look.wireframe},
        {"flat", &look.flat},
        {"through", &look.see_through},
        {"grid", &look.ground},
        {"axes", &look.axes},
        {"sphere", &switches.sphere},
        {"aabb", &switches.box},
        {"obb", &switches.oriented_box},
        {"hull", &switches.hull},
        {"tree", &switches.tree},
        {"visited", &switches.visited_boxes},
        {"pairs", &switches.pairs},
    };
    readSwitches(flags, "--show", named, true);
    readSwitches(flags, "--hide", named, false);
    look.wireframe |= flags.has("--wireframe");
    look.up = flags.choice("--up", {"y", "z"}) == 1 ? app::UpAxis::Z : app::UpAxis::Y;
    if (const auto depth = flags.count("--depth", 0, kMaxTreeDepth)) {
        switches.tree_depth = static_cast<int>(*depth);
    }
    setup.selection =
        flags.count("--select", 0, std::max<std::size_t>(invocation.models.size(), 1) - 1);

    if (const auto degrees = flags.numbers("--view", "TURN,TILT")) {
        const Vec2 angles(std::fmod((*degrees)[0], 360), (*degrees)[1]);
        if (std::abs(angles.y) > 90) {
            flags.refuse("--view", "the tilt must be from -90 to 90");
        }
        setup.view_angles = angles / 180.0 * std::numbers::pi;
    }
    return setup;
}

}  // namespace

Flags drawingFlags() {
    return {
        {"--screenshot", "FILE.png", "Save a picture instead; this needs no display"},
        {"--size", "WxH", "Of the window or the picture (default: 1280x800)"},
        {"--panels", "", "Put the panels in the picture too"},
        {"--view", "TURN,TILT", "Look from these angles, in degrees; 0,0 is the front"},
    };
}

Flags sceneFlags() {
    return {
        {"--up", "y|z", "Which axis points up (default: y)"},
        {"--wireframe", "", "Draw only the edges of faces"},
        {"--show", "LIST", "Some of flat,through,sphere,aabb,obb,hull,tree,visited,pairs"},
        {"--hide", "LIST", "Some of grid,axes,pairs"},
        {"--depth", "N", "Show the tree's boxes at this depth"},
        {"--select", "N", "Select this object; only its bounds and pairs are shown"},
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

Drawing::Drawing(const Invocation& invocation) : invocation_(invocation) {
    checkCanDraw();

    const FlagValues& flags = invocation.flags;
    if (const auto size = flags.size("--size", kMaxPictureSide)) {
        options_.width = (*size)[0];
        options_.height = (*size)[1];
    }
    options_.frames = flags.count("--frames", 0, kMaxSteps);
    options_.panels = flags.has("--panels");
    options_.setup =
        readSetup(invocation, options_.panels || !(flags.has("--screenshot") || options_.frames));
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

void Drawing::view(const std::optional<app::RayQuery>& ray, bool all_hits) {
    options_.setup.ray = ray;
    options_.setup.switches.all_hits = all_hits;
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
        const app::Stage stage =
            loadStage(invocation_, screenshot_ ? &*screenshot_ : nullptr, watcher);
        std::vector<app::Item> items;
        for (const app::PlacedModel& model : stage.models()) {
            const ModelArgument& argument = invocation_.models[items.size()];
            items.push_back(
                {model.name, model.mesh, model.collider, readPose(argument), readFilter(argument)});
        }
        return items;
    };
}

void Drawing::save(const std::optional<Image>& picture) {
    if (screenshot_ && picture) {
        screenshot_->write(bytesOf(encodePng(*picture)));
        screenshot_->commit();
    }
}

}  // namespace kouten::cli
