#include "app/cli/scene_arguments.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::cli {
namespace {

bool takesFlag(const Command& command, std::string_view name) {
    return std::ranges::find(command.flags, name, &Flag::name) != command.flags.end();
}

ModelArgument argumentFor(const Command& command, const app::ObjectEntry& entry) {
    const auto exactly = [](const Vec3& v) { return fmt::format("{},{},{}", v.x, v.y, v.z); };
    ModelArgument model{.path = entry.path};
    FlagValues& flags = model.flags;
    flags.add("--scale", exactly(entry.pose.scale));
    flags.add("--rotate", fmt::format("{},{}", exactly(entry.pose.axis), entry.pose.degrees));
    flags.add("--move", exactly(entry.pose.offset));
    flags.add("--group", std::to_string(entry.is_visible ? entry.filter.group : 0));
    flags.add("--mask", std::to_string(entry.filter.mask));
    if (entry.is_hollow) {
        flags.add("--hollow", "");
    }
    if (!entry.path_file.empty() && takesFlag(command, "--path")) {
        flags.add("--path", entry.path_file);
    }
    return model;
}

}  // namespace

app::SceneFile readSceneArgument(const Invocation& invocation, const ModelArgument& argument) {
    if (!argument.flags.isEmpty()) {
        throw Error(argument.path,
                    "a scene places its own objects, so no flag for a model may follow it");
    }
    for (const std::string_view flag : {"--output", "--screenshot"}) {
        const std::string output = invocation.flags.text(flag).value_or("");
        if (std::error_code ignored; std::filesystem::equivalent(output, argument.path, ignored)) {
            throw Error(output,
                        fmt::format("refusing to overwrite an input ({}); name another file",
                                    argument.path));
        }
    }
    return app::readSceneFile(argument.path);
}

void expandScenes(const Command& command, Invocation& invocation) {
    if (!takesFlag(command, "--move")) {
        return;  // Its arguments are no models.
    }
    for (const ModelArgument& argument : std::exchange(invocation.models, {})) {
        if (!app::isSceneFile(argument.path)) {
            invocation.models.push_back(argument);
            continue;
        }
        for (const app::ObjectEntry& entry : readSceneArgument(invocation, argument).objects) {
            if (entry.path.empty()) {
                throw Error(argument.path, "it holds the built-in box, which only the viewer has");
            }
            if (!entry.is_cloud) {
                invocation.models.push_back(argumentFor(command, entry));
            }
        }
    }
}

}  // namespace kouten::cli
