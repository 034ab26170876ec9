#include "renderer/src/gpu_cache.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <kouten/core/error.h>
#include <kouten/core/image.h>

namespace kouten::detail {

GpuMesh::GpuMesh(const Gl& gl, const Surface& surface)
    : packed(packMesh(surface)), vertices(gl), triangles(gl), sources{surface.mesh} {
    if (surface.face_colors) {
        sources.emplace_back(surface.face_colors);
    }
    upload(gl, vertices, std::exchange(packed.vertices, {}), GL_STATIC_DRAW);
    upload(gl, triangles, packed.triangles, GL_STATIC_DRAW);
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

void GpuCache::sweep() {
    const std::size_t gone = std::erase_if(meshes_, [](const auto& entry) {
        return std::ranges::any_of(entry.second.sources, &std::weak_ptr<const void>::expired);
    });
    if (gone > 0) {
        std::erase_if(textures_, [](const auto& entry) { return !entry.second.was_used; });
    }
    for (auto& [path, entry] : textures_) {
        entry.was_used = false;
    }
}

const GpuMesh& GpuCache::mesh(const Surface& surface) {
    const MeshKey key(surface.mesh.get(), surface.face_colors.get(), surface.wireframe);
    return meshes_.try_emplace(key, gl_, surface).first->second;
}

const GpuTexture* GpuCache::texture(const std::filesystem::path& path) {
    const auto [place, is_new] = textures_.try_emplace(path);
    TextureEntry& entry = place->second;
    entry.was_used = true;
    if (is_new) {
        checkGl(gl_);
        try {
            auto texture = std::make_unique<GpuTexture>(gl_, loadImage(path));
            if (gl_.GetError() != GL_NO_ERROR) {
                throw Error(path.string(), "too large for the graphics card");
            }
            entry.texture = std::move(texture);
        } catch (const Error& error) {
            warnings_.push_back(fmt::format("{}; drawn without this texture", error.what()));
        }
    }
    return entry.texture.get();
}

std::vector<std::string> GpuCache::takeWarnings() {
    return std::exchange(warnings_, {});
}

}  // namespace kouten::detail
