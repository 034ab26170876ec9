#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/mesh_queue.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// The depth of the nearest surface, as the light that casts shadows sees it.
class ShadowMap {
public:
    explicit ShadowMap(const Gl& gl);

    /// Aims the map for a frame. Throws Error if its shadows name no directional light, or their
    /// region is empty.
    void aim(const Frame& frame, const View& view);

    /// Directs drawing to the map, and has `draw` fill it, unless there are no shadows or they are
    /// as they were.
    void update(const std::vector<ShadowCaster>& casters, const std::function<void()>& draw);

    /// From the view's space to the light's clip space.
    const glm::mat4& projection() const { return projection_; }

    /// Sets the uniforms of shadow.glsl.
    void bindTo(const Program& program) const;

private:
    struct Region {
        Vec3 toward_light{0};
        Vec3 center{0};
        double radius = 0;

        bool operator==(const Region&) const = default;
    };

    const Gl& gl_;
    GlTexture depths_{gl_};
    GlFramebuffer framebuffer_{gl_};
    glm::mat4 projection_{1};

    /// In the view's units; 0 when there are no shadows.
    float texel_size_ = 0;

    bool is_hard_ = false;
    std::optional<Region> wanted_region_;

    /// What the map holds.
    std::optional<Region> region_;
    std::vector<ShadowCaster> casters_;
};

}  // namespace kouten::detail
