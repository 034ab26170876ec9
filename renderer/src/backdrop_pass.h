#pragma once

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Fills the picture with the background and the ground.
class BackdropPass {
public:
    explicit BackdropPass(const Gl& gl);

    /// Throws Error for a ground without a size.
    void draw(const Frame& frame, const View& view, const ShadowMap& shadows) const;

private:
    void setGround(const Ground& ground, const View& view) const;

    const Gl& gl_;
    Program program_;
    GlVertexArray no_attributes_{gl_};
};

}  // namespace kouten::detail
