#include "app/cli/view_flags.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "app/cli/input/cloud_file.h"
#include "app/cli/model_arguments.h"
#include "app/cli/scene_arguments.h"
#include "core/src/geometry/vectors.h"
#include "core/src/platform/system.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// Sets each switch that a flag lists between commas.
void readSwitches(const FlagValues& flags, std::string_view flag, bool value,
                  app::ViewerSetup& setup) {
    const auto switches = app::namedSwitches(setup.look, setup.switches);
    const std::optional<std::string> list = flags.text(flag);
    if (!list) {
        return;
    }
    for (const std::string_view word : splitAtAny(*list, ",")) {
        const auto* const found =
            std::ranges::find(switches, lowerCase(word), &app::NamedSwitch::first);
        if (found == switches.end()) {
            std::string names;
            for (const auto& [name, is_on] : switches) {
                names += fmt::format("{}{}", names.empty() ? "" : ",", name);
            }
            flags.refuse(flag, "expected some of " + names);
        }
        *found->second = value;
    }
}

void readShown(const FlagValues& flags, app::ViewerSetup& setup) {
    app::Switches& switches = setup.switches;
    if (const auto depth = flags.count("--depth", 0, app::kMaxTreeDepth)) {
        switches.tree = true;
        switches.tree_depth = static_cast<int>(*depth);
    }
    setup.clash = flags.count("--clash", 0, UINT32_MAX);
    switches.clashes |= setup.clash || flags.has("--max-depth");
    switches.max_depth = flags.number("--max-depth").value_or(switches.max_depth);
    if (switches.max_depth < 0) {
        flags.refuse("--max-depth", "must not be negative");
    }
    readSwitches(flags, "--show", true, setup);
    readSwitches(flags, "--hide", false, setup);

    app::Look& look = setup.look;
    look.wireframe |= flags.has("--wireframe");
    look.point_size = flags.number("--point-size").value_or(look.point_size);
    if (look.point_size < 1 || look.point_size > app::kLargestPointSize) {
        flags.refuse("--point-size", fmt::format("must be from 1 to {}", app::kLargestPointSize));
    }
    if (flags.has("--time")) {
        setup.time = flags.number("--time");
    }
}

void readTabs(const FlagValues& flags, app::ViewerSetup& setup) {
    const std::optional<std::string> list = flags.text("--tab");
    if (!list) {
        return;
    }
    for (const std::string_view word : splitAtAny(*list, ",")) {
        const std::string name = lowerCase(word) == "color" ? "colour" : lowerCase(word);
        const auto* const topic = std::ranges::find(app::kTopicNames, name);
        const auto* const tool = std::ranges::find(app::kToolNames, name);
        if (topic != app::kTopicNames.end()) {
            setup.topic = static_cast<app::Topic>(topic - app::kTopicNames.begin());
            setup.switches.clashes |= setup.topic == app::Topic::Clashes;
            setup.switches.flaws |= setup.topic == app::Topic::Flaws;
        } else if (tool != app::kToolNames.end()) {
            setup.tool = static_cast<app::Tool>(tool - app::kToolNames.begin());
        } else {
            flags.refuse("--tab",
                         fmt::format("expected some of {},{}", fmt::join(app::kToolNames, ","),
                                     fmt::join(app::kTopicNames, ",")));
        }
    }
}

void readCameraFlags(const FlagValues& flags, app::ViewerSetup& setup) {
    if (const auto up = flags.choice("--up", {"y", "z"})) {
        setup.look.up = static_cast<app::UpAxis>(*up);
    }
    if (const auto degrees = flags.numbers("--view", "TURN,TILT")) {
        const Vec2 angles(std::fmod((*degrees)[0], 360), (*degrees)[1]);
        if (std::abs(angles.y) > 90) {
            flags.refuse("--view", "the tilt must be from -90 to 90");
        }
        setup.view_angles = angles / 180.0 * std::numbers::pi;
    }
    setup.frames_selection = flags.has("--frame-selection");
    if (flags.has("--pivot") || setup.frames_selection) {
        setup.pivot = flags.point("--pivot");
    }
    if (flags.has("--distance") || setup.frames_selection) {
        setup.distance = flags.positiveNumber("--distance");
    }
    if (setup.distance.value_or(0) > kMaxCoordinate) {
        flags.refuse("--distance", "must be at most 1e50");
    }
}

/// As in y,1.2 or -x,3, where the number is a coordinate; or as nx,ny,nz,OFFSET.
app::Section readSection(const FlagValues& flags, const std::string& text) {
    const std::vector<std::string_view> words = splitAtAny(text, ",");
    const auto number = [&](std::size_t i) { return parseNumber(words[i]).value_or(NAN); };
    Vec3 normal(0);
    double offset = number(words.size() - 1);
    if (words.size() == 4) {
        normal = {number(0), number(1), number(2)};
    }
    for (int axis = 0; axis < 3 && words.size() == 2; ++axis) {
        const std::string letter(1, "xyz"[axis]);
        const std::string given = lowerCase(words[0]);
        normal[axis] = given == letter ? 1 : given == "-" + letter ? -1 : 0;
        offset *= normal[axis] < 0 ? -1 : 1;
    }
    if (!isValidPoint(normal) || normal == Vec3(0) || !(std::abs(offset) <= kMaxCoordinate)) {
        flags.refuse("--section",
                     "expected an axis and a place, as in y,1.2 or -x,3, or nx,ny,nz,D");
    }
    return {unitVector(normal), offset};
}

void readSelection(const FlagValues& flags, std::size_t object_count, app::ViewerSetup& setup) {
    flags.checkApart("--select-part", {"--select-material"});
    if (flags.has("--select")) {
        setup.selection = flags.count("--select", 0, std::max<std::size_t>(object_count, 1) - 1);
        setup.selected_piece.reset();
    }
    for (const auto& [flag, kind] : {std::pair("--select-part", app::PieceKind::Part),
                                     std::pair("--select-material", app::PieceKind::Material)}) {
        if (const std::optional<std::string> name = flags.text(flag)) {
            setup.selection = setup.selection.value_or(0);
            setup.selected_piece = {kind, *name};
        }
    }
    if (setup.frames_selection && !setup.selection) {
        throw Error("--frame-selection needs --select, --select-part or --select-material");
    }
}

app::ObjectEntry readObjectFlags(const ModelArgument& model) {
    const FlagValues& flags = model.flags;
    app::ObjectEntry entry{.path = model.path,
                           .is_cloud = isCloudFile(model.path),
                           .pose = readPose(model),
                           .is_hollow = flags.has("--hollow"),
                           .filter = readFilter(model),
                           .path_file = flags.text("--path").value_or("")};
    flags.checkPresentFor("--color-by", {"--range"});
    if (const std::optional<std::string> field = flags.text("--color-by")) {
        app::Coloring coloring{*field};
        if (const auto ends = flags.numbers("--range", "LO,HI")) {
            if (!((*ends)[0] < (*ends)[1])) {
                flags.refuse("--range", "the lower number comes first");
            }
            coloring.range = {(*ends)[0], (*ends)[1]};
        }
        entry.coloring = coloring;
    }
    return entry;
}

/// Which of the names fit any of a flag's patterns.
std::vector<bool> namesThatFit(const FlagValues& flags, std::string_view flag,
                               const std::vector<std::string>& names) {
    std::vector<bool> fits(names.size());
    for (const FlagValues& use : flags.each(flag)) {
        const std::string pattern = use.text(flag).value_or("");
        bool fits_any = false;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == pattern || matchesPattern(names[i], pattern)) {
                fits[i] = fits_any = true;
            }
        }
        if (!fits_any) {
            use.refuse(flag, "the model before it has no such name; * stands for any characters");
        }
    }
    return fits;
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
        {"--pivot", "x,y,z", "Look at this point"},
        {"--distance", "D", "Look from this far away"},
        {"--wireframe", "", "Draw only the edges of faces"},
        {"--show", "LIST", "Such as ortho,through,obb,hull,tree,pairs,clashes,flaws"},
        {"--hide", "LIST", "Some of grid,axes,pairs"},
        {"--section", "AXIS,AT", "Cut away what lies beyond a plane, as in y,1.2"},
        {"--depth", "N", "Show the tree's boxes at this depth"},
        {"--select", "N", "Select this object; only its bounds and pairs are shown"},
        {"--select-part", "NAME", "Select this part of it"},
        {"--select-material", "NAME", "Select this material of it"},
        {"--frame-selection", "", "Fill the picture with what is selected"},
        {"--clash", "N", "Go to this clash; 0 is the deepest"},
        {"--max-depth", "D", "List only the clashes that are deeper than D"},
        {"--time", "T", "Show the paths at this time, not at first contact"},
        {"--point-size", "PIXELS", "Of the points of a cloud (default: 3)"},
        {"--tab", "LIST", "Open these tabs of the panel, as in parts,pairs"},
    };
}

Flags appearanceFlags() {
    return {
        {"--path", "FILE", "Move it along the poses in this file", true},
        {"--hide-part", "PATTERN", "Hide these parts of it, as in 'Roof*'", true, "", true},
        {"--only-part", "PATTERN", "Hide all its other parts", true, "", true},
        {"--hide-material", "PATTERN", "Hide the faces of these materials", true, "", true},
        {"--color-by", "FIELD", "Colour it by a number that it carries, or by deviation", true},
        {"--range", "LO,HI", "The numbers at the ends of the legend", true},
    };
}

ViewRequest readViewRequest(const Invocation& invocation, bool has_panels) {
    ViewRequest request;
    app::ViewerSetup& setup = request.scene.setup;
    setup.switches.pairs = has_panels;

    std::vector<std::pair<app::ObjectEntry, FlagValues>> objects;
    for (const ModelArgument& model : invocation.models) {
        if (!app::isSceneFile(model.path)) {
            objects.emplace_back(readObjectFlags(model), model.flags);
            continue;
        }
        const app::SceneFile scene = readSceneArgument(invocation, model);
        if (setup.file.empty()) {
            setup = scene.setup;
        }
        for (const app::ObjectEntry& entry : scene.objects) {
            objects.emplace_back(entry, FlagValues());
        }
    }
    if (invocation.models.size() > 1 && !setup.file.empty()) {
        // It is a new scene, which must not be saved over the old, and its numbers differ.
        setup.file.clear();
        setup.selection.reset();
        setup.selected_piece.reset();
    }
    std::stable_partition(objects.begin(), objects.end(),
                          [](const auto& object) { return !object.first.is_cloud; });
    for (const auto& [entry, flags] : objects) {
        request.scene.objects.push_back(entry);
        request.object_flags.push_back(flags);
    }

    const FlagValues& flags = invocation.flags;
    setup.collider_options = readColliderOptions(invocation);
    readShown(flags, setup);
    readTabs(flags, setup);
    readCameraFlags(flags, setup);
    readSelection(flags, objects.size(), setup);
    if (const std::optional<std::string> text = flags.text("--section")) {
        setup.section = readSection(flags, *text);
    }
    return request;
}

void hideNamedPieces(const FlagValues& flags, app::Item& item) {
    if (!flags.has("--hide-part") && !flags.has("--only-part") && !flags.has("--hide-material")) {
        return;
    }
    std::vector<std::string> materials;
    for (const Material& material : item.mesh->materials) {
        materials.push_back(material.name);
    }
    app::Hidden hidden{namesThatFit(flags, "--hide-part", item.mesh->parts),
                       namesThatFit(flags, "--hide-material", materials)};
    const std::vector<bool> kept = namesThatFit(flags, "--only-part", item.mesh->parts);
    for (std::size_t part = 0; part < kept.size() && flags.has("--only-part"); ++part) {
        hidden.parts[part] = hidden.parts[part] || !kept[part];
    }
    item.hidden = std::make_shared<const app::Hidden>(std::move(hidden));
}

}  // namespace kouten::cli
