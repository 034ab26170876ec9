#include "renderer/src/render_target.h"

#include <algorithm>

#include <fmt/format.h>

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

RenderTarget::Buffers::Buffers(const Gl& gl, PixelSize size, GLint samples, bool has_depth)
    : name(gl), color(gl), depth(gl) {
    const auto attach = [&](GLuint buffer, GLenum role, GLenum format) {
        gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width,
                                          size.height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, buffer);
    };
    gl.BindFramebuffer(GL_FRAMEBUFFER, name);
    attach(color, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    if (has_depth) {
        attach(depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }

    const bool has_failed = takeGlError(gl) != GL_NO_ERROR;
    if (has_failed || gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(
            fmt::format("the graphics driver cannot draw at size {}x{}", size.width, size.height));
    }
}

void RenderTarget::begin(PixelSize size, bool is_draft) {
    finished_ = 0;
    is_draft_ = is_draft;
    if (size != size_) {
        size_ = size;
        sampled_.reset();
        scene_.reset();
        overlaid_.reset();
    }
    if (!scene_) {
        scene_.emplace(gl_, size, 0, true);
    }
    if (!is_draft && !sampled_) {
        sampled_.emplace(gl_, size, sampleCount(), true);
    }

    gl_.BindFramebuffer(GL_FRAMEBUFFER, is_draft ? scene_->name : sampled_->name);
    gl_.Viewport(0, 0, size.width, size.height);
    gl_.DepthMask(GL_TRUE);
    gl_.Clear(GL_DEPTH_BUFFER_BIT);

    // It is on by default, and some cards then speckle a plain colour.
    gl_.Disable(GL_DITHER);
}

GLint RenderTarget::sampleCount() const {
    GLint most = 0;
    gl_.GetIntegerv(GL_MAX_SAMPLES, &most);
    const bool is_small = size_.width * size_.height <= kMostPixelsForManySamples;
    return std::min(most, is_small ? kManySamples : kFewSamples);
}

void RenderTarget::requireFrame() const {
    if (finished_ == 0) {
        throw Error("no frame has been drawn");
    }
}

void RenderTarget::copy(GLuint from, GLuint to) const {
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl_.BlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void RenderTarget::finish() {
    if (!is_draft_) {
        copy(sampled_->name, scene_->name);
    }
    finished_ = scene_->name;
}

void RenderTarget::setOverlay(const Overlay& overlay) {
    requireFrame();
    finished_ = scene_->name;
    if (!overlay) {
        return;
    }
    if (!overlaid_) {
        overlaid_.emplace(gl_, size_, 0, false);
    }
    copy(scene_->name, overlaid_->name);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, overlaid_->name);
    gl_.Viewport(0, 0, size_.width, size_.height);
    overlay();
    finished_ = overlaid_->name;
}

void RenderTarget::copyToWindow() const {
    requireFrame();
    copy(finished_, 0);
}

Image RenderTarget::read() const {
    requireFrame();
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
