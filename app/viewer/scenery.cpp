#include "app/viewer/scenery.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace kouten::app {
namespace {

/// A studio that turns with the camera, so that every side is well lit and shadows fall downward.
/// The first light is the key.
std::vector<Light> studioLights(const OrbitCamera& camera) {
    const Light key{.vector = camera.toward(-1.2, 1.0), .color = {1, 0.97, 0.92}, .power = 1.15F};
    const Light fill{.vector = camera.toward(1.1, 0.25), .color = {0.8, 0.88, 1}, .power = 0.17F};
    const Light rim{.vector = camera.toward(2.4, 0.15), .color = {0.85, 0.92, 1}, .power = 0.35F};
    const Light from_below{.vector = camera.toward(-0.5, -1.1), .power = 0.16F};
    const Light from_eye{.vector = -camera.camera().forward, .power = 0.2F};
    const Light ambient{.kind = LightKind::Ambient, .color = {0.9, 0.94, 1}, .power = 0.08F};
    return {key, fill, rim, from_below, from_eye, ambient};
}

Ground groundFor(const Layout& layout, const Vec3& up) {
    // Cells are 1, 2 or 5 times a power of ten, and from 6 to 15 of them span the scene.
    const double widest = layout.size / 6;
    const double power = std::pow(10.0, std::floor(std::log10(widest)));
    const double multiple = widest >= 5 * power ? 5 : widest >= 2 * power ? 2 : 1;

    return {.center = layout.center() * (1.0 - up) + layout.bounds.min * up,
            .radius = 1.9 * layout.size,
            .up = up,
            .spacing = multiple * power,
            .color = {0.32, 0.35, 0.41, 0.9},
            .line_color = {0.7, 0.76, 0.88, 0.2},
            .shadow_color = {0.03, 0.04, 0.07, 0.5}};
}

void drawAxes(const Layout& layout, const OrbitCamera& camera, Frame& frame) {
    // From an arrow's tip to the middle of its letter.
    constexpr double kLetterPixels = 12;

    for (int axis = 0; axis < 3; ++axis) {
        Vec3 tip = layout.axes_origin;
        tip[axis] += layout.axes_lengths[axis];
        frame.lines.push_back({.from = layout.axes_origin,
                               .to = tip,
                               .color = axisColor(axis),
                               .width = 2,
                               .arrowhead = 13});

        const Vec2 along = camera.pixelOf(tip).value_or(Vec2(0)) -
                           camera.pixelOf(layout.axes_origin).value_or(Vec2(0));
        if (glm::length(along) > kLetterPixels) {
            frame.labels.push_back(
                {.position = tip,
                 .text = std::string(1, "XYZ"[axis]),
                 .color = axisColor(axis),
                 .pixel_height = 19,
                 .anchor = {0.5, 0.5},
                 .pixel_offset = glm::normalize(along) * Vec2(kLetterPixels, -kLetterPixels)});
        }
    }
}

}  // namespace

Rgba axisColor(int axis) {
    constexpr std::array<Rgba, 3> kColors{
        {{0.96, 0.3, 0.3, 1}, {0.36, 0.84, 0.38, 1}, {0.27, 0.52, 1, 1}}};
    return kColors.at(static_cast<std::size_t>(axis));
}

Frame makeScenery(const Layout& layout, const OrbitCamera& camera, const Look& look) {
    // A little over half the diagonal, to leave room for the shadows' soft edges.
    const double shadow_radius =
        0.53 * std::max(glm::distance(layout.bounds.min, layout.bounds.max), layout.size);

    Frame frame{.camera = camera.camera(),
                .background_top = {0.11, 0.125, 0.165, 1},
                .background_bottom = {0.2, 0.225, 0.28, 1},
                .lights = studioLights(camera),
                .shadows = Shadows{.light = 0, .center = layout.center(), .radius = shadow_radius}};
    if (look.orthographic) {
        frame.shadows.reset();  // In a plan or an elevation they would be taken for parts.
    }
    if (look.ground) {
        frame.ground = groundFor(layout, camera.upward());
    }
    if (look.axes) {
        drawAxes(layout, camera, frame);
    }
    return frame;
}

}  // namespace kouten::app
