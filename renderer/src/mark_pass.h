#pragma once

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// A line, an arrowhead or a dot, projected: a shape round a segment of the picture.
struct Mark {
    /// x and y in pixels from the middle of the picture, then OpenGL's depth.
    glm::vec3 start;
    glm::vec3 end;

    /// In pixels. An arrowhead has none at its end, and a ribbon's is negated there.
    glm::vec2 radii;

    Rgba color;
    float show_through;
};

/// Draws lines and dots. They are clipped and projected here, in double, so that a ray from far
/// away still passes exactly through its hit.
class MarkPass {
public:
    explicit MarkPass(const Gl& gl);

    void prepare(const Frame& frame, const View& view);

    /// Goes between the opaque surfaces and the translucent ones. It need write depth only if
    /// something is drawn after it.
    void draw(const View& view, bool writes_depth) const;

private:
    const Gl& gl_;
    Program program_;
    GlVertexArray attributes_{gl_};
    GlBuffer buffer_{gl_};
    GLsizei count_ = 0;
    bool shows_through_ = false;
};

}  // namespace kouten::detail
