#include "renderer/src/image_screen.h"

#include <algorithm>

#include <glm/ext/vector_int2.hpp>

#include "renderer/src/canvas.h"
#include "renderer/src/packed_mesh.h"

namespace kouten::detail {
namespace {

/// What a window of that size shows.
Image composeScreen(const Image& image, const Vec2& offset, const Pixel& behind, PixelSize size) {
    const glm::ivec2 corner(
        glm::clamp(glm::floor(offset), -1.0 * kMaxImageSide, 1.0 * kMaxImageSide));
    Image screen(size.width, size.height, behind);
    Canvas(screen).within({corner, {image.width(), image.height()}}).drawImage(image);
    return screen;
}

}  // namespace

void ImageScreen::draw(const Image& image, const Vec2& offset, const Color& background,
                       PixelSize size) {
    const Image screen = composeScreen(image, offset, toPixel({background, 1}), size);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, screen.pixels().data());
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);

    // OpenGL's rows run upward.
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl_.BlitFramebuffer(0, 0, size.width, size.height, 0, size.height, size.width, 0,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    checkGl(gl_);
}

}  // namespace kouten::detail
