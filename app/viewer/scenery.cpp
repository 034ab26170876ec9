#include "app/viewer/scenery.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace kouten::app {
namespace {

/// Lines are as wide as they say in a picture whose shorter side is at most this many pixels.
constexpr float kPlainPictureSide = 900;

Vec3 toward(double azimuth, double elevation) {
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            std::cos(azimuth) * std::cos(elevation)};
}

/// A studio that turns with the camera, so that every side is well lit and shadows fall downward.
/// The first light is the key.
std::vector<Light> studioLights(const OrbitCamera& camera) {
    const double yaw = camera.yaw();
    const Light key{.vector = toward(yaw - 1.2, 1.0), .color = {1, 0.97, 0.92}, .power = 1.15F};
    const Light fill{.vector = toward(yaw + 1.1, 0.25), .color = {0.8, 0.88, 1}, .power = 0.17F};
    const Light rim{.vector = toward(yaw + 2.4, 0.15), .color = {0.85, 0.92, 1}, .power = 0.35F};
    const Light from_below{.vector = toward(yaw - 0.5, -1.1), .power = 0.16F};
    const Light from_eye{.vector = -camera.camera().forward, .power = 0.2F};
    const Light ambient{.kind = LightKind::Ambient, .color = {0.9, 0.94, 1}, .power = 0.08F};
    return {key, fill, rim, from_below, from_eye, ambient};
}

Ground groundFor(const Layout& layout) {
    // Cells are 1, 2 or 5 times a power of ten, and from 6 to 15 of them span the scene.
    const double widest = layout.size / 6;
    const double power = std::pow(10.0, std::floor(std::log10(widest)));
    const double multiple = widest >= 5 * power ? 5 : widest >= 2 * power ? 2 : 1;

    const Vec3 center = layout.center();
    return {.center = {center.x, layout.bounds.min.y, center.z},
            .radius = 1.9 * layout.size,
            .spacing = multiple * power,
            .color = {0.32, 0.35, 0.41, 0.9},
            .line_color = {0.7, 0.76, 0.88, 0.2},
            .shadow_color = {0.03, 0.04, 0.07, 0.5}};
}

void drawAxes(const Layout& layout, Frame& frame) {
    const std::array<Rgba, 3> colors = {
        {{0.96, 0.3, 0.3, 1}, {0.36, 0.84, 0.38, 1}, {0.27, 0.52, 1, 1}}};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 tip = layout.axes_origin;
        tip[axis] += layout.axes_lengths[axis];
        frame.lines.push_back({.from = layout.axes_origin,
                               .to = tip,
                               .color = colors[static_cast<std::size_t>(axis)],
                               .width = 2,
                               .arrowhead = 13});
    }
}

}  // namespace

Frame makeScenery(const Layout& layout, const OrbitCamera& camera) {
    // A little over half the diagonal, to leave room for the shadows' soft edges.
    const double shadow_radius =
        0.53 * std::max(glm::distance(layout.bounds.min, layout.bounds.max), layout.size);
    const int shorter_side = std::min(camera.size().width, camera.size().height);

    Frame frame{
        .camera = camera.camera(),
        .background_top = {0.11, 0.125, 0.165, 1},
        .background_bottom = {0.2, 0.225, 0.28, 1},
        .ground = groundFor(layout),
        .lights = studioLights(camera),
        .shadows = Shadows{.light = 0, .center = layout.center(), .radius = shadow_radius},
        .pixel_scale = std::max(static_cast<float>(shorter_side) / kPlainPictureSide, 1.0F)};
    drawAxes(layout, frame);
    return frame;
}

void drawStage(const Stage& stage, Frame& frame) {
    std::map<const Mesh*, std::size_t> surface_of;
    for (const PlacedModel& model : stage.models()) {
        const auto [entry, is_new] =
            surface_of.try_emplace(model.mesh.get(), frame.surfaces.size());
        if (is_new) {
            frame.surfaces.push_back({.mesh = model.mesh, .instances = {}});
        }
        frame.surfaces[entry->second].instances.push_back({model.placement});
    }
}

}  // namespace kouten::app
