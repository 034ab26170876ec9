#include "renderer/src/backdrop_pass.h"

#include <cmath>
#include <numbers>

#include <shaders.h>
#include <glm/ext/vector_int4.hpp>
#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// Limits drawing to a rectangle round the ground, whose shader is dear. `to_view` turns the
/// ground's directions into the view's, and `center` is from the eye, in the ground's.
void scissorToGround(const Gl& gl, const View& view, const Mat3& to_view, const Vec3& center,
                     double radius) {
    constexpr int kCorners = 24;
    constexpr double kStep = 2 * std::numbers::pi / kCorners;
    const auto corner = [&](int i) {
        const Vec3 outward(std::cos(i * kStep), std::sin(i * kStep), 0);
        return to_view * (center + outward * (radius / std::cos(kStep / 2)));
    };

    // No ground in the picture is at less than this depth.
    const double widest_slope =
        glm::length(view.halfSize() + glm::abs(view.shift())) / view.focalLength();
    const double least_depth = -center.z / (2 + widest_slope);

    const Vec2 size = 2.0 * view.halfSize();
    Vec2 low = size;
    Vec2 high(0);
    const auto include = [&](const Vec2& place, double depth) {
        const Vec2 pixel = place * (view.focalLength() / depth) + view.shift() + view.halfSize();
        low = glm::min(low, glm::max(glm::floor(pixel), 0.0));
        high = glm::max(high, glm::min(glm::ceil(pixel), size));
    };
    for (int i = 0; i < kCorners; ++i) {
        const Vec3 a = corner(i);
        const Vec3 b = corner(i + 1);
        if (-a.z >= least_depth) {
            include(Vec2(a), -a.z);
        }
        if ((-a.z >= least_depth) != (-b.z >= least_depth)) {
            include(Vec2(glm::mix(a, b, (a.z + least_depth) / (a.z - b.z))), least_depth);
        }
    }
    const glm::ivec4 box(low, glm::max(high - low, 0.0));
    gl.Scissor(box.x, box.y, box.z, box.w);
}

}  // namespace

BackdropPass::BackdropPass(const Gl& gl)
    : gl_(gl),
      background_program_(gl, {shaders::kBackdropVert},
                          {"#define GROUND 0\n", shaders::kBackdropFrag}) {}

void BackdropPass::draw(const Frame& frame, const View& view, const ShadowMap& shadows) {
    gl_.Disable(GL_DEPTH_TEST);
    gl_.Disable(GL_CULL_FACE);
    gl_.Disable(GL_BLEND);
    background_program_.use();
    fill(background_program_, frame);
    if (frame.ground) {
        drawGround(*frame.ground, frame, view, shadows);
    }
}

void BackdropPass::fill(const Program& program, const Frame& frame) const {
    program.set("background_top", frame.background_top);
    program.set("background_bottom", frame.background_bottom);
    gl_.BindVertexArray(no_attributes_);
    gl_.DrawArrays(GL_TRIANGLES, 0, 3);
}

void BackdropPass::drawGround(const Ground& ground, const Frame& frame, const View& view,
                              const ShadowMap& shadows) {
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
    const Vec3 center = to_ground * (ground.center - view.eye()) / view.unit();
    if (!(center.z < 0) && !view.isOrthographic()) {
        return;
    }

    if (!ground_program_) {
        ground_program_.emplace(
            gl_, Program::Stage{shaders::kBackdropVert},
            Program::Stage{"#define GROUND 1\n", shaders::kShadowGlsl, shaders::kBackdropFrag});
    }
    const Program& program = *ground_program_;
    program.use();
    shadows.bindTo(program);
    program.set("slopes", glm::vec2(view.halfSize() / view.focalLength()));
    program.set("shift", glm::vec2(view.shift() / view.halfSize()));
    program.set("is_orthographic", static_cast<int>(view.isOrthographic()));
    program.set("line_width", frame.pixel_scale);

    // The grid repeats, so only the eye's place within one repeat goes into float.
    constexpr int kCellsPerRepeat = 5;
    const Vec2 eye(to_ground * view.eye());
    program.set("to_ground", glm::mat3(to_ground * glm::transpose(view.rotation())));
    program.set("cells_per_repeat", static_cast<float>(kCellsPerRepeat));
    program.set("eye_cell", glm::vec2(glm::mod(eye / ground.spacing, double{kCellsPerRepeat})));

    program.set("eye_height", static_cast<float>(-center.z));
    program.set("cell_size", static_cast<float>(ground.spacing / view.unit()));
    program.set("ground_center", glm::vec2(center));
    program.set("ground_radius", static_cast<float>(ground.radius / view.unit()));
    program.set("ground_color", ground.color);
    program.set("line_color", ground.line_color);
    program.set("shadow_color", ground.shadow_color);

    // An endless ground fills the picture, and the rectangle is worked out for a perspective.
    if (const double radius = ground.radius / view.unit();
        std::isfinite(radius) && !view.isOrthographic()) {
        gl_.Enable(GL_SCISSOR_TEST);
        scissorToGround(gl_, view, view.rotation() * glm::transpose(to_ground), center, radius);
    }
    fill(program, frame);
    gl_.Disable(GL_SCISSOR_TEST);
}

}  // namespace kouten::detail
