#pragma once

#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"

namespace kouten::detail {

/// The multisampled picture that a frame is drawn in. Its colours are multiplied by their opacity.
class RenderTarget {
public:
    explicit RenderTarget(const Gl& gl) : gl_(gl) {}

    /// Directs drawing here, with the depth cleared.
    void begin(PixelSize size);

    /// Blends each pixel's samples.
    void finish() const;

    /// These two take what was finished last.
    void copyToWindow() const;
    Image read() const;

private:
    void allocate(PixelSize size);
    void copy(GLuint from, GLuint to) const;

    const Gl& gl_;
    PixelSize size_;
    GlFramebuffer sampled_{gl_};
    GlRenderbuffer sampled_color_{gl_};
    GlRenderbuffer sampled_depth_{gl_};
    GlFramebuffer finished_{gl_};
    GlRenderbuffer finished_color_{gl_};
};

}  // namespace kouten::detail
