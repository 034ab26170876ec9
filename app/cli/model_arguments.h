#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

#include "app/cli/command.h"
#include "app/cli/output/output_file.h"
#include "app/stage/pose.h"
#include "app/stage/stage.h"

namespace kouten::cli {

/// --scale, --rotate, --move, --hollow, --group and --mask.
Flags placementFlags();

Placement readPlacement(const ModelArgument& model);

/// The same placement for the viewer's panels, which show all the rotations as one.
app::Pose readPose(const ModelArgument& model);

PairFilter readFilter(const ModelArgument& model);

/// --tree and --threads.
ColliderOptions readColliderOptions(const Invocation& invocation);

/// Loads one model and reports its warnings. `output`, if there is one, is checked not to be the
/// model's file or one that it refers to.
Mesh loadMesh(const Invocation& invocation, const ModelArgument& model, const OutputFile* output,
              const app::LoadWatcher& watcher = {});

/// Throws Error if the output is a file that the mesh refers to.
void checkSparesFilesOf(const Mesh& mesh, const OutputFile& output);

/// For an answer that rests on reading a shell that faces inward as a solid.
std::string insideOutWarning(const std::string& path);

/// A model that has no BVH yet. Copies share the mesh.
struct LoadedModel {
    std::string name;
    std::shared_ptr<const Mesh> mesh;
    Placement placement;
    std::uint32_t group = 1;
    bool is_hollow = false;
};

/// Loads and places all the models. A file that is named twice is loaded once.
std::vector<LoadedModel> loadModels(const Invocation& invocation, const OutputFile* output,
                                    const app::LoadWatcher& watcher = {});

/// One for each model. Those that share a mesh, and are alike hollow or not, share a BVH.
std::vector<Collider> buildColliders(const Invocation& invocation,
                                     std::span<const LoadedModel> models);

/// Both of those, and the scene that the models make.
app::Stage loadStage(const Invocation& invocation, const OutputFile* output,
                     const app::LoadWatcher& watcher = {});

}  // namespace kouten::cli
