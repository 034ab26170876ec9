#pragma once

#include <optional>

#include <kouten/core/image.h>
#include <kouten/renderer/renderer.h>

#include "renderer/src/gl.h"

namespace kouten::detail {

/// The pictures that a frame passes through. Their colours are multiplied by their opacity.
class RenderTarget {
public:
    explicit RenderTarget(const Gl& gl) : gl_(gl) {}

    /// Directs drawing here, with the depth cleared. A draft has one sample a pixel.
    void begin(PixelSize size, bool is_draft);

    /// Blends each pixel's samples.
    void finish();

    /// These take what was finished last, and throw Error if nothing was.
    void setOverlay(const Overlay& overlay);
    void copyToWindow() const;
    Image read() const;

private:
    struct Buffers {
        /// Throws Error if the driver cannot make them.
        Buffers(const Gl& gl, PixelSize size, GLint samples, bool has_depth);

        GlFramebuffer name;
        GlRenderbuffer color;
        GlRenderbuffer depth;
    };

    GLint sampleCount() const;
    void requireFrame() const;
    void copy(GLuint from, GLuint to) const;

    const Gl& gl_;
    PixelSize size_;

    // Each is made when it is first needed.
    std::optional<Buffers> sampled_;
    std::optional<Buffers> scene_;
    std::optional<Buffers> overlaid_;

    bool is_draft_ = false;

    /// The scene, with its overlay if it has one; 0 while there is no finished frame.
    GLuint finished_ = 0;
};

}  // namespace kouten::detail
