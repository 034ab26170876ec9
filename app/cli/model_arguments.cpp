#include "app/cli/model_arguments.h"

#include <map>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/models/model.h>

#include "app/cli/input/input_file.h"
#include "app/cli/output/progress.h"
#include "core/src/files/descriptor.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// A file's device and inode; or its name, if it has none.
std::string identityOf(const std::string& path) {
    const std::optional<FileId> id = fileIdOf(path);
    if (path == "-" || !id) {
        return "name " + path;
    }
    return fmt::format("inode {} {}", id->device, id->inode);
}

/// The rest of a vector that was typed with spaces is taken for a model.
void checkIsNoStrayNumber(const std::string& path) {
    std::error_code ignored;
    if (parseNumber(path.substr(0, path.find(','))) && !std::filesystem::exists(path, ignored)) {
        throw Error(fmt::format(
            "{} follows no flag, and is no file; vectors are x,y,z without spaces", quote(path)));
    }
}

Mesh readModel(const Invocation& invocation, const std::string& path,
               const app::LoadWatcher& watcher) {
    Progress progress(invocation.console, "reading " + path);
    const auto tell = [&](double fraction) {
        progress.setFraction(fraction);
        if (watcher) {
            watcher(path, fraction);
        }
    };
    const ModelOptions options{.threads = invocation.threads, .progress = tell};
    if (path != "-") {
        return loadModel(path, options);
    }

    InputFile input(invocation.console, path);
    while (input.readMore()) {
    }
    return parseModel(input.buffered(), input.name(), options);
}

app::Pose checkedPose(const app::Pose& pose, const FlagValues& flags, std::string_view flag) {
    try {
        pose.placement();
    } catch (const Error& error) {
        flags.refuse(flag, error.what());
    }
    return pose;
}

app::Pose readScaling(const FlagValues& flags) {
    const bool is_uniform = flags.text("--scale").value_or("").find(',') == std::string::npos;
    const std::vector<double> s =
        flags.numbers("--scale", is_uniform ? "S" : "sx,sy,sz").value_or(std::vector{1.0});
    return checkedPose({.scale = is_uniform ? Vec3(s[0]) : Vec3(s[0], s[1], s[2])}, flags,
                       "--scale");
}

app::Pose readRotation(const FlagValues& flags) {
    const std::vector<double> r =
        flags.numbers("--rotate", "ax,ay,az,DEGREES").value_or(std::vector<double>{0, 1, 0, 0});
    return checkedPose({.axis = {r[0], r[1], r[2]}, .degrees = r[3]}, flags, "--rotate");
}

}  // namespace

Flags placementFlags() {
    return {
        {"--scale", "S|sx,sy,sz", "Scale it; a negative factor mirrors", true},
        {"--rotate", "ax,ay,az,DEG", "Rotate it anticlockwise about an axis; repeat for more", true,
         "", true},
        {"--move", "x,y,z", "Move it", true},
        {"--hollow", "", "It has no inside, as a bare room or a level has none", true},
        {"--group", "BITS", "Put it in groups, which masks choose from (default: 1)", true},
        {"--mask", "BITS", "Let it collide only with models in these groups (default: all)", true},
    };
}

Placement readPlacement(const ModelArgument& model) {
    // Step by step, so that quarter turns stay exact.
    Placement placement = readScaling(model.flags).placement();
    for (const FlagValues& flags : model.flags.each("--rotate")) {
        placement = placement.then(readRotation(flags).placement());
    }
    return placement.moved(model.flags.point("--move").value_or(Vec3(0)));
}

app::Pose readPose(const ModelArgument& model) {
    const std::vector<FlagValues> rotations = model.flags.each("--rotate");
    app::Pose pose = readRotation(rotations.empty() ? model.flags : rotations.front());
    for (std::size_t i = 1; i < rotations.size(); ++i) {
        pose = pose.then(readRotation(rotations[i]).placement());
    }
    pose.scale = readScaling(model.flags).scale;
    pose.offset = model.flags.point("--move").value_or(Vec3(0));
    return pose;
}

PairFilter readFilter(const ModelArgument& model) {
    const PairFilter defaults;
    return {model.flags.bits("--group").value_or(defaults.group),
            model.flags.bits("--mask").value_or(defaults.mask)};
}

ColliderOptions readColliderOptions(const Invocation& invocation) {
    const bool is_high = invocation.flags.choice("--tree", {"standard", "high"}) == 1;
    return {is_high ? TreeQuality::High : TreeQuality::Standard, invocation.threads};
}

Mesh loadMesh(const Invocation& invocation, const ModelArgument& model, const OutputFile* output,
              const app::LoadWatcher& watcher) {
    if (output != nullptr) {
        output->checkIsNotInput(model.path);
    }
    Mesh mesh = readModel(invocation, model.path, watcher);
    for (const std::string& warning : mesh.warnings) {
        invocation.console.warn(warning);
    }
    if (output != nullptr) {
        checkSparesFilesOf(mesh, *output);
    }
    return mesh;
}

void checkSparesFilesOf(const Mesh& mesh, const OutputFile& output) {
    for (const std::filesystem::path& file : mesh.material_files) {
        output.checkIsNotInput(file);
    }
    for (const Material& material : mesh.materials) {
        output.checkIsNotInput(material.texture);
        output.checkIsNotInput(material.opacity_texture);
    }
}

std::string insideOutWarning(const std::string& path) {
    return path +
           ": its faces point inward, so it is read as a solid that is inside out; if it is a "
           "room, put --hollow after it";
}

std::vector<LoadedModel> loadModels(const Invocation& invocation, const OutputFile* output,
                                    const app::LoadWatcher& watcher) {
    // A typo in the last model's flags should not wait for the first model to load.
    readColliderOptions(invocation);
    std::vector<LoadedModel> models;
    for (const ModelArgument& model : invocation.models) {
        models.push_back({model.path, nullptr, readPlacement(model), readFilter(model).group,
                          model.flags.has("--hollow")});
    }
    for (const ModelArgument& model : invocation.models) {
        checkIsNoStrayNumber(model.path);
    }

    std::map<std::string, std::shared_ptr<const Mesh>> meshes;
    for (std::size_t i = 0; i < models.size(); ++i) {
        std::shared_ptr<const Mesh>& mesh = meshes[identityOf(models[i].name)];
        if (!mesh) {
            mesh = std::make_shared<const Mesh>(
                loadMesh(invocation, invocation.models[i], output, watcher));
        }
        models[i].mesh = mesh;
    }
    return models;
}

std::vector<Collider> buildColliders(const Invocation& invocation,
                                     std::span<const LoadedModel> models) {
    ColliderOptions options = readColliderOptions(invocation);
    std::vector<Collider> colliders;
    std::map<std::pair<const Mesh*, bool>, Collider> built;
    for (const LoadedModel& model : models) {
        const Mesh* mesh = model.mesh.get();
        const std::pair key(mesh, model.is_hollow);
        if (!built.contains(key)) {
            options.hollow = model.is_hollow;
            const Progress progress(invocation.console, "building the BVH of " + model.name);
            built.emplace(key, Collider(mesh->positions, mesh->triangles, options));
        }
        colliders.push_back(built.at(key));
    }
    return colliders;
}

app::Stage loadStage(const Invocation& invocation, const OutputFile* output,
                     const app::LoadWatcher& watcher) {
    const std::vector<LoadedModel> loaded = loadModels(invocation, output, watcher);
    const std::vector<Collider> colliders = buildColliders(invocation, loaded);

    std::vector<app::PlacedModel> models;
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        const LoadedModel& model = loaded[i];
        models.push_back({model.name, model.mesh, colliders[i], model.placement, model.group});
    }
    return app::Stage(std::move(models));
}

}  // namespace kouten::cli
