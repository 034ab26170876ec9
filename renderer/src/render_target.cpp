#include "renderer/src/render_target.h"

#include <algorithm>

#include <fmt/core.h>

#include <kouten/core/error.h>

namespace kouten::detail {
namespace {

/// Every OpenGL 3.3 driver has four samples a pixel; more are taken where they come cheap.
constexpr GLint kFewSamples = 4;
constexpr GLint kManySamples = 8;
constexpr int kMostPixelsForManySamples = 2560 * 1600;

void undoPremultiplying(Pixel& pixel) {
    const int opacity = pixel[3];
    if (opacity == 0 || opacity == 255) {
        return;
    }
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const int level = (pixel[channel] * 255 + opacity / 2) / opacity;
        pixel[channel] = static_cast<std::uint8_t>(std::min(level, 255));
    }
}

}  // namespace

void RenderTarget::begin(PixelSize size) {
    if (size != size_) {
        allocate(size);
    }
    gl_.BindFramebuffer(GL_FRAMEBUFFER, sampled_);
    gl_.Viewport(0, 0, size.width, size.height);
    gl_.DepthMask(GL_TRUE);
    gl_.Clear(GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::allocate(PixelSize size) {
    size_ = {};
    GLint samples = 0;
    gl_.GetIntegerv(GL_MAX_SAMPLES, &samples);
    const bool is_small = size.width * size.height <= kMostPixelsForManySamples;
    samples = std::min(samples, is_small ? kManySamples : kFewSamples);

    const auto attach = [&](GLuint buffer, GLenum role, GLenum format, GLint sample_count) {
        gl_.BindRenderbuffer(GL_RENDERBUFFER, buffer);
        gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, size.width,
                                           size.height);
        gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, buffer);
    };
    gl_.BindFramebuffer(GL_FRAMEBUFFER, finished_);
    attach(finished_color_, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, sampled_);
    attach(sampled_color_, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach(sampled_depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);

    const bool has_failed = gl_.GetError() != GL_NO_ERROR;
    if (has_failed || gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(
            fmt::format("the graphics driver cannot draw at size {}x{}", size.width, size.height));
    }
    size_ = size;
}

void RenderTarget::copy(GLuint from, GLuint to) const {
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl_.BlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void RenderTarget::finish() const {
    copy(sampled_, finished_);
}

void RenderTarget::copyToWindow() const {
    copy(finished_, 0);
}

Image RenderTarget::read() const {
    if (size_ == PixelSize{}) {
        throw Error("no frame has been drawn, so there is none to capture");
    }
    Image image(size_.width, size_.height);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, finished_);
    gl_.ReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   image.pixels().data());
    checkGl(gl_);

    // OpenGL's rows run upward.
    for (int y = 0; y < size_.height / 2; ++y) {
        Pixel* row = &image.at(0, y);
        std::swap_ranges(row, row + size_.width, &image.at(0, size_.height - 1 - y));
    }
    std::ranges::for_each(image.pixels(), undoPremultiplying);
    return image;
}

}  // namespace kouten::detail
