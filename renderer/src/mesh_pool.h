#pragma once

#include "renderer/src/mesh_queue.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Moves the triangles of meshes without buffers into the queue's pool, and joins the draws of
/// those that follow each other and look alike. The order of triangles stays as it was.
void poolSmallDraws(MeshQueue& queue, const View& view);

}  // namespace kouten::detail
