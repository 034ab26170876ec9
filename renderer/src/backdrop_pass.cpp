#include "renderer/src/backdrop_pass.h"

#include <cmath>

#include <shaders.h>
#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "core/src/vectors.h"

namespace kouten::detail {

BackdropPass::BackdropPass(const Gl& gl)
    : gl_(gl),
      program_(gl, {shaders::kBackdropVert}, {shaders::kShadowGlsl, shaders::kBackdropFrag}) {}

void BackdropPass::draw(const Frame& frame, const View& view, const ShadowMap& shadows) const {
    program_.use();
    shadows.bindTo(program_);
    program_.set("background_top", frame.background_top);
    program_.set("background_bottom", frame.background_bottom);
    program_.set("slopes", glm::vec2(view.halfSize() / view.focalLength()));
    program_.set("shift", glm::vec2(view.shift() / view.halfSize()));
    program_.set("line_width", frame.pixel_scale);
    program_.set("eye_height", 0.0F);
    if (frame.ground) {
        setGround(*frame.ground, view);
    }

    gl_.Disable(GL_DEPTH_TEST);
    gl_.Disable(GL_CULL_FACE);
    gl_.Disable(GL_BLEND);
    gl_.BindVertexArray(no_attributes_);
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
}

void BackdropPass::setGround(const Ground& ground, const View& view) const {
    if (!(ground.radius > 0 && ground.spacing > 0)) {
        throw Error("the ground needs a radius and a spacing above 0");
    }

    const Vec3 up = unitVector(ground.up);
    if (!isFinite(up)) {
        throw Error("the ground needs an up other than zero");
    }
    const Vec3 across =
        unitVector(glm::cross(up, std::abs(up.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const Mat3 to_ground = glm::transpose(Mat3(glm::cross(across, up), across, up));

    // The grid repeats, so only the eye's place within one repeat goes into float.
    constexpr int kCellsPerRepeat = 5;
    const Vec2 eye(to_ground * view.eye());
    const Vec3 center = to_ground * (ground.center - view.eye()) / view.unit();
    program_.set("to_ground", glm::mat3(to_ground * glm::transpose(view.rotation())));
    program_.set("cells_per_repeat", static_cast<float>(kCellsPerRepeat));
    program_.set("eye_cell", glm::vec2(glm::mod(eye / ground.spacing, double{kCellsPerRepeat})));

    program_.set("eye_height", static_cast<float>(-center.z));
    program_.set("cell_size", static_cast<float>(ground.spacing / view.unit()));
    program_.set("ground_center", glm::vec2(center));
    program_.set("ground_radius", static_cast<float>(ground.radius / view.unit()));
    program_.set("ground_color", ground.color);
    program_.set("line_color", ground.line_color);
    program_.set("shadow_color", ground.shadow_color);
}

}  // namespace kouten::detail
