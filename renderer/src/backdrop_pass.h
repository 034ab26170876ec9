#pragma once

#include <optional>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Fills the picture with the background and the ground.
class BackdropPass {
public:
    explicit BackdropPass(const Gl& gl);

    /// Throws Error for a ground without a size or an up.
    void draw(const Frame& frame, const View& view, const ShadowMap& shadows);

private:
    void drawGround(const Ground& ground, const Frame& frame, const View& view,
                    const ShadowMap& shadows);
    void fill(const Program& program, const Frame& frame) const;

    const Gl& gl_;
    Program background_program_;
    std::optional<Program> ground_program_;
    GlVertexArray no_attributes_{gl_};
};

}  // namespace kouten::detail
