#include "graphics3d/src/gui/mouse_camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kouten::graphics3d {
namespace {

constexpr double kZoomPerNotch = 1.1;

/// In pixels. The wheel stops at these focal lengths.
constexpr double kLeastMagnification = 1;
constexpr double kGreatestMagnification = 1e12;

}  // namespace

void dragCamera(const ObjectTable& objects, RendererObject& renderer, Button button,
                const Vec2& movement) {
    if (button == Button::Right) {
        renderer.chosen_center = renderer.center() + Vec2(movement.x, -movement.y);
    } else if (button == Button::Left && movement != Vec2(0)) {
        // Half a turn across the picture, which is the original's 0.53 for 100 pixels of 600.
        const double angle = std::numbers::pi * glm::length(movement) /
                             std::min(renderer.size.width, renderer.size.height);
        Mat3& axes = objects.at<CoordinateObject>(renderer.world).to_parent.linear;
        axes = Placement().rotated({movement.y, movement.x, 0}, angle).linear() * axes;
    }
}

void zoomCamera(RendererObject& renderer, double notches) {
    const double old = renderer.magnification;
    renderer.magnification =
        std::clamp(old * std::pow(kZoomPerNotch, notches), std::min(old, kLeastMagnification),
                   std::max(old, kGreatestMagnification));
}

}  // namespace kouten::graphics3d
