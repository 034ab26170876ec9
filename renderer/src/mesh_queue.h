#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

    glm::vec3 pointToView(const glm::vec3& position) const {
        return linear * (position - anchor.high) + offset;
    }
};

/// A corner of a pooled triangle, already in the view's space and in its final colour.
struct PooledVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 texture_coordinate;
    Rgba color;
};

/// All about how triangles are drawn, but for their colour.
struct Look {
    /// Null for none.
    const GpuTexture* texture = nullptr;

    /// The scale and then the offset of the texture coordinates.
    glm::vec4 texture_transform{1, 1, 0, 0};

    Color specular{0};
    Color emission{0};
    float shininess = 0;
    std::optional<Reflectance> reflectance;

    /// In the view's units.
    float depth_offset = 0;

    /// As View::clipEquation gives it.
    glm::vec4 clip_equation{0};

    Rgba hidden_color{0};

    /// Whether the corners of a triangle may differ in colour.
    bool blends_colors = false;

    bool flat = false;
    bool wireframe = false;
    bool cull_front = false;
    bool cull_back = false;

    bool operator==(const Look&) const = default;
};

/// A run of triangles, for a run of instances.
struct MeshDraw {
    /// Null for triangles of the pool, which have no instances.
    const GpuMesh* mesh = nullptr;

    Batch batch;
    Look look;

    /// Multiplies the colours of the vertices and the texture.
    Rgba color{1};

    std::size_t first_instance = 0;
    std::size_t instance_count = 1;
    bool mirrored = false;

    bool castsShadow() const { return !look.wireframe && !(look.cull_front && look.cull_back); }
};

/// One batch at one place in the world. While these stay the same, so do the shadows.
struct ShadowCaster {
    std::uint64_t mesh_serial = 0;
    std::size_t first_triangle = 0;
    Mat3 linear{1};
    Vec3 origin{0};
    std::optional<ClipPlane> clip = {};

    bool operator==(const ShadowCaster&) const = default;
};

/// A frame's surfaces, sorted for drawing. It points into the cache.
struct MeshQueue {
    std::vector<PackedInstance> instances;

    /// The triangles of small meshes, three corners each, so that one draw serves many of them.
    std::vector<PooledVertex> pool;

    std::vector<MeshDraw> opaque;

    /// Draws that are opaque only in places, such as a leaf on a card. They are translucent too.
    std::vector<MeshDraw> partly_opaque;

    /// From far to near: each is one instance, or a run of the pool.
    std::vector<MeshDraw> translucent;

    /// Empty unless the frame has shadows.
    std::vector<ShadowCaster> casters;
};

/// Of the mesh, only its origin, scale and extent are used.
PackedInstance packInstance(const Instance& instance, const PackedMesh& mesh, const View& view);

/// Throws Error for a surface without a mesh, or with one that cannot be packed.
MeshQueue queueMeshes(const Frame& frame, const View& view, GpuCache& cache);

}  // namespace kouten::detail
