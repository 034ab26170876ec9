#pragma once

// The flags that set the viewer up, as its panels and a scene file can.

#include <vector>

#include "app/cli/command.h"
#include "app/stage/scene_file.h"
#include "app/viewer/item.h"

namespace kouten::cli {

/// --screenshot, --size, --panels and --view.
Flags drawingFlags();

/// The camera, the section, the selection, and what is shown.
Flags sceneFlags();

/// Those that follow a model, and say how it is drawn and how it moves.
Flags appearanceFlags();

struct ViewRequest {
    app::SceneFile scene;

    /// For each object, the flags that followed it.
    std::vector<FlagValues> object_flags;
};

/// The objects named, with the clouds last, and the setup of the first scene among them with the
/// flags laid over it. It loads no model.
ViewRequest readViewRequest(const Invocation& invocation, bool has_panels);

/// Hides what the flags after a model name by a pattern. Throws Error for one that fits nothing.
void hideNamedPieces(const FlagValues& flags, app::Item& item);

}  // namespace kouten::cli
