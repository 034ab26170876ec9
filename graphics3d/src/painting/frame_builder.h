#pragma once

#include <kouten/renderer/frame.h>

#include "graphics3d/src/context_data.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

/// What a renderer sees now, in its view's coordinates. Later changes to the scene leave the frame
/// as it is. Whatever has a coordinate that is not a number is left out.
Frame buildFrame(ContextData& context, RendererObject& renderer);

}  // namespace kouten::graphics3d
