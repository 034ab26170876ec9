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

/// Loads one model and reports its warnings. `output`, if there is one, is checked not to be the
/// model's file or one that it refers to.
Mesh loadMesh(const Invocation& invocation, const ModelArgument& model, const OutputFile* output);

/// Loads and places all the models. A file that is named twice is loaded once, and shares its tree.
app::Stage loadStage(const Invocation& invocation, const OutputFile* output);

}  // namespace kouten::cli
