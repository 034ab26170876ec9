#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/packed_mesh.h"

namespace kouten::detail {

struct GpuMesh {
    GpuMesh(const Gl& gl, const Surface& surface);

    /// Without its vertices, which are on the card alone.
    PackedMesh packed;

    GlBuffer vertices;
    GlBuffer triangles;

    /// What it was made from.
    std::vector<std::weak_ptr<const void>> sources;
};

struct GpuTexture {
    GpuTexture(const Gl& gl, const Image& image);

    GlTexture name;
    bool is_opaque;
};

/// Keeps meshes and textures on the graphics card from frame to frame.
class GpuCache {
public:
    explicit GpuCache(const Gl& gl) : gl_(gl) {}

    /// Lets go of the meshes that no longer exist and, if there were any, of the textures that the
    /// last frame did not use. Call it before each frame.
    void sweep();

    const GpuMesh& mesh(const Surface& surface);

    /// Null, with a warning the first time, if the file cannot be read.
    const GpuTexture* texture(const std::filesystem::path& path);

    std::vector<std::string> takeWarnings();

private:
    struct TextureEntry {
        std::unique_ptr<GpuTexture> texture;
        bool was_used = false;
    };

    /// The mesh, the face colours, and whether it is a wireframe.
    using MeshKey = std::tuple<const void*, const void*, bool>;

    const Gl& gl_;
    std::map<MeshKey, GpuMesh> meshes_;
    std::map<std::filesystem::path, TextureEntry> textures_;
    std::vector<std::string> warnings_;
};

}  // namespace kouten::detail
