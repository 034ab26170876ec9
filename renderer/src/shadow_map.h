#pragma once

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// The depth of the nearest surface, as the light that casts shadows sees it.
class ShadowMap {
public:
    explicit ShadowMap(const Gl& gl);

    /// Aims the map for a frame, and directs drawing to it. Returns false if there are no shadows.
    /// Throws Error if they name no directional light, or their region is empty.
    bool begin(const Frame& frame, const View& view);

    /// From the view's space to the light's clip space.
    const glm::mat4& projection() const { return projection_; }

    /// Sets the uniforms of shadow.glsl.
    void bindTo(const Program& program) const;

private:
    const Gl& gl_;
    GlTexture depths_{gl_};
    GlFramebuffer framebuffer_{gl_};
    glm::mat4 projection_{1};

    /// In the view's units; 0 when there are no shadows.
    float texel_size_ = 0;
};

}  // namespace kouten::detail
