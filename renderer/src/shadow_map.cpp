#include "renderer/src/shadow_map.h"

#include <cmath>

#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

constexpr GLsizei kShadowMapSide = 1024;

/// Unit 0 is for the textures of materials.
constexpr GLint kShadowTextureUnit = 1;

/// A rotation whose z is toward the light. It depends on the light alone, so that shadows hold
/// still while the camera moves.
Mat3 rotationToLight(const Vec3& toward_light) {
    const Vec3 z = unitVector(toward_light);
    const Vec3 x = unitVector(glm::cross(std::abs(z.y) < 0.99 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), z));
    return glm::transpose(Mat3(x, glm::cross(z, x), z));
}

}  // namespace

ShadowMap::ShadowMap(const Gl& gl) : gl_(gl) {
    gl.ActiveTexture(GL_TEXTURE0 + kShadowTextureUnit);
    gl.BindTexture(GL_TEXTURE_2D, depths_);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, kShadowMapSide, kShadowMapSide, 0,
                  GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.ActiveTexture(GL_TEXTURE0);

    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
    gl.DrawBuffer(GL_NONE);
    gl.ReadBuffer(GL_NONE);
}

void ShadowMap::aim(const Frame& frame, const View& view) {
    texel_size_ = 0;
    is_hard_ = frame.is_draft;
    wanted_region_.reset();
    if (!frame.shadows) {
        return;
    }
    const Shadows& shadows = *frame.shadows;
    if (shadows.light >= frame.lights.size() ||
        frame.lights[shadows.light].kind != LightKind::Directional || !(shadows.radius > 0)) {
        throw Error("shadows need a directional light, and a radius above 0");
    }

    const double radius = shadows.radius / view.unit();
    const Mat3 to_clip = Mat3(1, 0, 0, 0, 1, 0, 0, 0, -1) / radius *
                         rotationToLight(frame.lights[shadows.light].vector) *
                         glm::transpose(view.rotation());
    projection_ = glm::mat4(glm::mat3(to_clip));
    projection_[3] = glm::vec4(to_clip * -view.pointToView(shadows.center), 1);
    texel_size_ = static_cast<float>(2 * radius / kShadowMapSide);
    wanted_region_ = {frame.lights[shadows.light].vector, shadows.center, shadows.radius};
}

void ShadowMap::update(const std::vector<ShadowCaster>& casters,
                       const std::function<void()>& draw) {
    if (!wanted_region_ || (wanted_region_ == region_ && casters == casters_)) {
        return;
    }
    region_.reset();
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.Viewport(0, 0, kShadowMapSide, kShadowMapSide);
    gl_.DepthMask(GL_TRUE);
    gl_.Clear(GL_DEPTH_BUFFER_BIT);
    draw();
    casters_ = casters;
    region_ = wanted_region_;
}

void ShadowMap::bindTo(const Program& program) const {
    gl_.ActiveTexture(GL_TEXTURE0 + kShadowTextureUnit);
    gl_.BindTexture(GL_TEXTURE_2D, depths_);
    gl_.ActiveTexture(GL_TEXTURE0);
    program.set("shadow_map", kShadowTextureUnit);
    program.set("shadow_projection", projection_);
    program.set("shadow_samples", is_hard_ ? 1 : 9);
    program.set("shadow_texel_size", texel_size_);
}

}  // namespace kouten::detail
