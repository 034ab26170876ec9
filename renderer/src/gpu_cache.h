#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/packed_mesh.h"

namespace kouten::detail {

struct MeshBuffers {
    /// Throws Error if there is no memory for them.
    MeshBuffers(const Gl& gl, const PackedMesh& mesh);

    GlBuffer vertices;
    GlBuffer triangles;
    std::size_t vertex_count;
};

struct GpuMesh {
    GpuMesh(PackedMesh mesh, std::uint64_t serial_number)
        : serial(serial_number), packed(std::move(mesh)) {}

    /// Moves its vertices into buffers.
    void upload(const Gl& gl);

    /// No two meshes of a cache have the same.
    std::uint64_t serial;

    PackedMesh packed;

    /// A mesh with only a few triangles to draw has none, and is pooled with others each frame.
    std::optional<MeshBuffers> buffers;
};

struct GpuTexture {
    GpuTexture(const Gl& gl, const Image& image);

    GlTexture name;
    bool is_opaque;
};

class GlyphAtlas;

/// Keeps meshes, textures and glyphs on the graphics card from frame to frame.
class GpuCache {
public:
    explicit GpuCache(const Gl& gl);
    ~GpuCache();

    /// Lets go of the meshes and images that no longer exist and, if there were any such meshes, of
    /// the textures that the last frame did not use. Call it before each frame.
    void sweep();

    const GpuMesh& mesh(const Surface& surface);

    /// As `coarsen` makes it.
    const GpuMesh& coarseMesh(const Surface& surface, unsigned cells_across);

    /// Null, with a warning the first time, if it cannot be read.
    const GpuTexture* texture(const Material& material);

    /// Its colours are multiplied by their opacity. Throws Error if it is too large.
    const GpuTexture& picture(const std::shared_ptr<const Image>& image);

    /// Null, with a warning the first time, if there is no font.
    GlyphAtlas* glyphs();

    std::vector<std::string> takeWarnings();

private:
    struct MeshEntry {
        MeshEntry(const Surface& surface, std::uint64_t serial);

        GpuMesh whole;

        /// By the number of cells across.
        std::map<unsigned, GpuMesh> coarse;

        /// What it was made from: the mesh, and the face colours or else the mesh again.
        std::array<std::weak_ptr<const void>, 2> sources;
    };

    struct TextureEntry {
        std::unique_ptr<GpuTexture> texture;
        bool was_used = false;
    };

    struct PictureEntry {
        std::unique_ptr<GpuTexture> texture;
        std::weak_ptr<const Image> source;
    };

    /// The mesh, the face colours, and whether it is a wireframe.
    using MeshKey = std::tuple<const void*, const void*, bool>;

    /// What loadTexture reads of a material.
    using TextureKey =
        std::tuple<std::filesystem::path, std::shared_ptr<const void>, std::filesystem::path, bool>;

    MeshEntry& entryOf(const Surface& surface);

    const Gl& gl_;
    std::map<MeshKey, MeshEntry> meshes_;
    std::map<TextureKey, TextureEntry> textures_;
    std::map<const Image*, PictureEntry> pictures_;
    std::unique_ptr<GlyphAtlas> glyphs_;
    bool has_sought_font_ = false;
    std::uint64_t next_serial_ = 0;
    std::vector<std::string> warnings_;
};

}  // namespace kouten::detail
