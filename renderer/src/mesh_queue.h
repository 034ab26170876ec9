#pragma once

#include <cstddef>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gpu_cache.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Takes a packed position p to linear * (p - anchor) + offset, in the view's space. The anchor is
/// the point of the mesh's box that is nearest the eye, so what is seen up close has small numbers.
struct PackedInstance {
    glm::mat3 linear;
    glm::mat3 normal_matrix;
    SplitVector anchor;
    glm::vec3 offset;
    Rgba tint;

    float distanceTo(const glm::vec3& position) const {
        return glm::length(linear * (position - anchor.high) + offset);
    }
};

/// One batch of a mesh, for a run of instances.
struct MeshDraw {
    const Surface* surface = nullptr;
    const GpuMesh* mesh = nullptr;
    const Batch* batch = nullptr;

    /// Null for the default material, and for no texture.
    const Material* material = nullptr;
    const GpuTexture* texture = nullptr;

    std::size_t first_instance = 0;
    std::size_t instance_count = 0;
    bool mirrored = false;
};

/// A frame's surfaces, sorted for drawing. It points into the frame and the cache.
struct MeshQueue {
    std::vector<PackedInstance> instances;
    std::vector<MeshDraw> opaque;

    /// Draws that are opaque only in places, such as a leaf on a card. They are translucent too.
    std::vector<MeshDraw> partly_opaque;

    /// One instance each, from far to near.
    std::vector<MeshDraw> translucent;
};

/// Throws Error for a surface without a mesh, or with one that cannot be packed.
MeshQueue queueMeshes(const Frame& frame, const View& view, GpuCache& cache);

}  // namespace kouten::detail
