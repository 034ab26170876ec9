#include "app/cli/model_arguments.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include <kouten/core/error.h>
#include <kouten/models/obj.h>

#include "app/cli/input/input_file.h"
#include "app/cli/output/progress.h"
#include "core/src/text.h"

namespace kouten::cli {
namespace {

/// A file's device and inode; or its name, if it has none.
std::string identityOf(const std::string& path) {
    struct stat status {};

    if (path == "-" || ::stat(path.c_str(), &status) != 0) {
        return "name " + path;
    }
    return fmt::format("inode {} {}", status.st_dev, status.st_ino);
}

/// The rest of a vector that was typed with spaces is taken for a model.
void checkIsNoStrayNumber(const std::string& path) {
    std::error_code ignored;
    if (parseNumber(path.substr(0, path.find(','))) && !std::filesystem::exists(path, ignored)) {
        throw Error(fmt::format(
            "{} follows no flag, and is no file; vectors are x,y,z without spaces", quote(path)));
    }
}

Mesh readObj(const Invocation& invocation, const std::string& path) {
    Progress progress(invocation.console, "reading " + path);
    const ObjOptions options{.threads = invocation.threads,
                             .progress = [&](double fraction) { progress.setFraction(fraction); }};
    if (path != "-") {
        return loadObj(path, options);
    }

    constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
    InputFile input(invocation.console, path);
    std::string bytes;
    while (input.read(bytes, kChunkBytes)) {
    }
    return parseObj(bytes, input.name(), options);
}

bool asksForHighQuality(const Invocation& invocation) {
    return invocation.flags.choice("--tree", {"standard", "high"}) == 1;
}

}  // namespace

Flags placementFlags() {
    return {
        {"--scale", "S|sx,sy,sz", "Scale it; a negative factor mirrors", true},
        {"--rotate", "ax,ay,az,DEG", "Turn it anticlockwise about an axis", true},
        {"--move", "x,y,z", "Move it", true},
        {"--group", "BITS", "Put it in groups, which masks choose from (default: 1)", true},
        {"--mask", "BITS", "Let it collide only with models in these groups (default: all)", true},
    };
}

Placement readPlacement(const ModelArgument& model) {
    const FlagValues& flags = model.flags;
    const bool is_uniform = flags.text("--scale").value_or("").find(',') == std::string::npos;
    const auto scale = flags.numbers("--scale", is_uniform ? "S" : "sx,sy,sz");
    const auto rotation = flags.numbers("--rotate", "ax,ay,az,DEGREES");
    const Vec3 offset = flags.point("--move").value_or(Vec3(0));

    Placement placement;
    std::string_view flag;
    try {
        if (scale) {
            flag = "--scale";
            const std::vector<double>& s = *scale;
            placement = placement.scaled(is_uniform ? Vec3(s[0]) : Vec3(s[0], s[1], s[2]));
        }
        if (rotation) {
            flag = "--rotate";
            const std::vector<double>& r = *rotation;
            placement = placement.rotated({r[0], r[1], r[2]},
                                          std::fmod(r[3], 360) / 180 * std::numbers::pi);
        }
    } catch (const Error& error) {
        flags.refuse(flag, error.what());
    }
    return placement.moved(offset);
}

PairFilter readFilter(const ModelArgument& model) {
    const PairFilter defaults;
    return {model.flags.bits("--group").value_or(defaults.group),
            model.flags.bits("--mask").value_or(defaults.mask)};
}

std::vector<Vec3> placedCorners(const Mesh& mesh, const Placement& placement) {
    std::vector<bool> is_used(mesh.positions.size());
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            is_used[corner] = true;
        }
    }

    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (is_used[i]) {
            corners.push_back(placement.pointToWorld(mesh.positions[i]));
        }
    }
    if (!std::ranges::all_of(corners, isValidPoint)) {
        throw Error("--scale and --move take the model beyond 1e50, the largest coordinate");
    }
    return corners;
}

Mesh loadMesh(const Invocation& invocation, const ModelArgument& model, const OutputFile* output) {
    if (output != nullptr) {
        output->checkIsNotInput(model.path);
    }
    Mesh mesh = readObj(invocation, model.path);
    for (const std::string& warning : mesh.warnings) {
        invocation.console.warn(warning);
    }
    if (output != nullptr) {
        for (const std::filesystem::path& file : mesh.material_files) {
            output->checkIsNotInput(file);
        }
        for (const Material& material : mesh.materials) {
            output->checkIsNotInput(material.texture);
        }
    }
    return mesh;
}

void warnOfInsideOut(const Console& console, const std::string& path) {
    console.warn(path +
                 ": the faces point inward, so the model is inside out and contains nothing");
}

std::vector<LoadedModel> loadModels(const Invocation& invocation, const OutputFile* output) {
    // A slip in the last model's flags should not wait for the first model to load.
    asksForHighQuality(invocation);
    std::vector<LoadedModel> models;
    for (const ModelArgument& model : invocation.models) {
        models.push_back({model.path, nullptr, readPlacement(model), readFilter(model).group});
    }
    for (const ModelArgument& model : invocation.models) {
        checkIsNoStrayNumber(model.path);
    }

    std::map<std::string, std::shared_ptr<const Mesh>> meshes;
    for (std::size_t i = 0; i < models.size(); ++i) {
        std::shared_ptr<const Mesh>& mesh = meshes[identityOf(models[i].name)];
        if (!mesh) {
            mesh = std::make_shared<const Mesh>(loadMesh(invocation, invocation.models[i], output));
        }
        models[i].mesh = mesh;
    }
    return models;
}

std::vector<Collider> buildColliders(const Invocation& invocation,
                                     std::span<const LoadedModel> models) {
    const ColliderOptions options{
        .quality = asksForHighQuality(invocation) ? TreeQuality::High : TreeQuality::Standard,
        .threads = invocation.threads};

    std::vector<Collider> colliders;
    std::map<const Mesh*, Collider> built;
    for (const LoadedModel& model : models) {
        const Mesh* mesh = model.mesh.get();
        if (!built.contains(mesh)) {
            const Progress progress(invocation.console, "building the tree of " + model.name);
            built.emplace(mesh, Collider(mesh->positions, mesh->triangles, options));
        }
        colliders.push_back(built.at(mesh));
    }
    return colliders;
}

app::Stage loadStage(const Invocation& invocation, const OutputFile* output) {
    const std::vector<LoadedModel> loaded = loadModels(invocation, output);
    const std::vector<Collider> colliders = buildColliders(invocation, loaded);

    std::vector<app::PlacedModel> models;
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        const auto& [name, mesh, placement, group] = loaded[i];
        models.push_back({name, mesh, colliders[i], placement, group});
    }
    return app::Stage(std::move(models));
}

}  // namespace kouten::cli
