#include "renderer/src/gpu_cache.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/core/image.h>
#include <kouten/models/texture.h>
#include <kouten/renderer/renderer.h>

#include "renderer/src/coarse_mesh.h"
#include "renderer/src/glyph_atlas.h"

namespace kouten::detail {
namespace {

/// For up to this many triangles, placing them here costs less than a draw of their own.
constexpr std::size_t kMostPooledTriangles = 64;

/// So that filtering does not bring out the colour of what is clear.
Image premultiplied(Image image) {
    for (Pixel& pixel : image.pixels()) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
        }
    }
    return image;
}

}  // namespace

MeshBuffers::MeshBuffers(const Gl& gl, const PackedMesh& mesh)
    : vertices(gl), triangles(gl), vertex_count(mesh.vertices.size()) {
    upload(gl, vertices, mesh.vertices, GL_STATIC_DRAW);
    upload(gl, triangles, mesh.triangles, GL_STATIC_DRAW);
    checkGl(gl);
}

void GpuMesh::upload(const Gl& gl) {
    buffers.emplace(gl, packed);
    packed.vertices = std::vector<PackedVertex>();
}

GpuCache::MeshEntry::MeshEntry(const Surface& surface, std::uint64_t serial)
    : whole(packMesh(surface), serial), sources{surface.mesh, surface.mesh} {
    if (surface.face_colors) {
        sources[1] = surface.face_colors;
    }
}

GpuTexture::GpuTexture(const Gl& gl, const Image& image)
    : name(gl),
      is_opaque(std::ranges::all_of(image.pixels(), [](const Pixel& p) { return p[3] == 255; })) {
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, image.pixels().data());
    gl.GenerateMipmap(GL_TEXTURE_2D);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

GpuCache::GpuCache(const Gl& gl) : gl_(gl) {}

GpuCache::~GpuCache() = default;

void GpuCache::sweep() {
    std::erase_if(pictures_, [](const auto& entry) { return entry.second.source.expired(); });
    const std::size_t gone = std::erase_if(meshes_, [](const auto& entry) {
        return std::ranges::any_of(entry.second.sources, &std::weak_ptr<const void>::expired);
    });
    if (gone > 0) {
        std::erase_if(textures_, [](const auto& entry) { return !entry.second.was_used; });
    }
    for (auto& [key, entry] : textures_) {
        entry.was_used = false;
    }
}

GpuCache::MeshEntry& GpuCache::entryOf(const Surface& surface) {
    const MeshKey key(surface.mesh.get(), surface.face_colors.get(), surface.wireframe);
    return meshes_.try_emplace(key, surface, next_serial_++).first->second;
}

const GpuMesh& GpuCache::mesh(const Surface& surface) {
    GpuMesh& mesh = entryOf(surface).whole;
    if (!mesh.buffers &&
        mesh.packed.triangles.size() * surface.instances.size() > kMostPooledTriangles) {
        mesh.upload(gl_);
    }
    return mesh;
}

const GpuMesh& GpuCache::coarseMesh(const Surface& surface, unsigned cells_across) {
    MeshEntry& entry = entryOf(surface);
    if (const auto known = entry.coarse.find(cells_across); known != entry.coarse.end()) {
        return known->second;
    }

    std::vector<PackedVertex> vertices = entry.whole.packed.vertices;
    if (const std::optional<MeshBuffers>& buffers = entry.whole.buffers) {
        vertices.resize(buffers->vertex_count);
        gl_.BindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
        gl_.GetBufferSubData(GL_ARRAY_BUFFER, 0,
                             static_cast<GLsizeiptr>(std::span(vertices).size_bytes()),
                             vertices.data());
    }
    PackedMesh packed = coarsen(entry.whole.packed, vertices, cells_across);
    GpuMesh& coarse =
        entry.coarse.try_emplace(cells_across, std::move(packed), next_serial_++).first->second;
    coarse.upload(gl_);
    return coarse;
}

const GpuTexture* GpuCache::texture(const Material& material) {
    const auto [place, is_new] =
        textures_.try_emplace({material.texture, material.embedded_texture,
                               material.opacity_texture, material.ignores_texture_alpha});
    TextureEntry& entry = place->second;
    entry.was_used = true;
    if (is_new) {
        checkGl(gl_);
        try {
            auto texture = std::make_unique<GpuTexture>(gl_, loadTexture(material));
            if (takeGlError(gl_) != GL_NO_ERROR) {
                throw Error(material.texture.empty() ? "a texture" : material.texture.string(),
                            "too large for the graphics card");
            }
            entry.texture = std::move(texture);
        } catch (const Error& error) {
            warnings_.push_back(fmt::format("{}; drawn without this texture", error.what()));
        }
    }
    return entry.texture.get();
}

const GpuTexture& GpuCache::picture(const std::shared_ptr<const Image>& image) {
    PictureEntry& entry = pictures_[image.get()];
    if (!entry.texture) {
        auto texture = std::make_unique<GpuTexture>(gl_, premultiplied(*image));
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        checkGl(gl_);
        entry = {std::move(texture), image};
    }
    return *entry.texture;
}

GlyphAtlas* GpuCache::glyphs() {
    if (!std::exchange(has_sought_font_, true)) {
        try {
            glyphs_ = std::make_unique<GlyphAtlas>(gl_);
        } catch (const Error& error) {
            warnings_.push_back(fmt::format("{}; drawn without text", error.what()));
        }
    }
    return glyphs_.get();
}

std::vector<std::string> GpuCache::takeWarnings() {
    return std::exchange(warnings_, {});
}

}  // namespace kouten::detail
