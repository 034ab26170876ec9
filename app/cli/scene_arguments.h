#pragma once

#include "app/cli/command.h"
#include "app/stage/scene_file.h"

namespace kouten::cli {

/// Reads a scene that is named among the models. Throws Error if flags for a model follow it, or if
/// the command's output would overwrite it.
app::SceneFile readSceneArgument(const Invocation& invocation, const ModelArgument& argument);

/// Replaces each scene among the models by its objects, with the flags that place them. A hidden
/// one is in no group, so the rest keep their numbers. Point clouds are left out.
void expandScenes(const Command& command, Invocation& invocation);

}  // namespace kouten::cli
