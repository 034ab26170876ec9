#pragma once

#include "renderer/src/gl.h"

namespace kouten::detail {

/// What a set of lines, dots or cards needs besides being drawn where it is in sight.
struct FlatShapeNeeds {
    /// Whether any of them is seen faintly behind surfaces.
    bool shows_through = false;

    /// Whether something that they may hide is drawn after them.
    bool writes_depth = false;
};

/// Draws shapes that soften their own edges, by calling `draw` once for each thing needed. The
/// program is in use, and has the uniforms `is_hidden` and `least_opacity`.
template <typename Draw>
void drawFlatShapes(const Gl& gl, const Program& program, FlatShapeNeeds needs, const Draw& draw) {
    const auto draw_where = [&](GLenum depth_test, float least_opacity) {
        program.set("is_hidden", static_cast<int>(depth_test == GL_GREATER));
        program.set("least_opacity", least_opacity);
        gl.DepthFunc(depth_test);
        draw();
    };
    gl.Enable(GL_DEPTH_TEST);
    gl.Enable(GL_BLEND);
    gl.Disable(GL_CULL_FACE);
    gl.DepthMask(GL_FALSE);
    if (needs.shows_through) {
        draw_where(GL_GREATER, 0);
    }
    draw_where(GL_LEQUAL, 0);

    // Depth is written last, or the soft edge of one shape would cut into its neighbour.
    if (needs.writes_depth) {
        gl.DepthMask(GL_TRUE);
        gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_where(GL_LESS, 0.5F);
        gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

}  // namespace kouten::detail
