#pragma once

#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"

namespace kouten::detail {

/// Copies images to a window's own buffer.
class ImageScreen {
public:
    explicit ImageScreen(Context& context) : gl_(loadGl(context)) {}

    /// As Window::present says. The context must be current.
    void draw(const Image& image, const Vec2& offset, const Color& background, PixelSize size);

private:
    Gl gl_;
    GlTexture texture_{gl_};
    GlFramebuffer framebuffer_{gl_};
};

}  // namespace kouten::detail
