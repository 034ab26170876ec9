#pragma once

#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

#include "app/cli/command.h"
#include "app/cli/output/output_file.h"
#include "app/stage/stage.h"

namespace kouten::cli {

/// --scale, --rotate, --move and --group.
Flags placementFlags();

Placement readPlacement(const ModelArgument& model);
std::uint32_t readGroup(const ModelArgument& model);

/// The vertices that some face uses, in world space. The others are no part of the shape.
std::vector<Vec3> placedCorners(const Mesh& mesh, const Placement& placement);

/// Loads one model and reports its warnings. `output`, if there is one, is checked not to be the
/// model's file or one that it refers to.
Mesh loadMesh(const Invocation& invocation, const ModelArgument& model, const OutputFile* output);

/// Loads and places all the models. A file that is named twice is loaded once, and shares its tree.
app::Stage loadStage(const Invocation& invocation, const OutputFile* output);

}  // namespace kouten::cli
