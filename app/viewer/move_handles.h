#pragma once

// The three arrows on the selected object, and the drag that moves it.

#include <optional>

#include <kouten/renderer/frame.h>

#include "app/stage/stage.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// Where the arrows start.
Vec3 handleOrigin(const PlacedModel& model);

/// The axis whose arrow is under a pixel.
std::optional<int> handleAt(const Vec3& origin, const OrbitCamera& camera, const Vec2& pixel);

/// Adds a model's box and its arrows, with one of them lit.
void drawSelection(const PlacedModel& model, std::optional<int> lit_axis, Frame& frame);

/// Keeps a point under the pointer: along an axis, or else across the view.
class ObjectDrag {
public:
    ObjectDrag(const Vec3& grip, std::optional<int> axis, const OrbitCamera& camera,
               const Vec2& pixel);

    std::optional<int> axis() const { return axis_; }

    /// How far the point has come since the drag began. Empty if the pointer is off the axis's end.
    std::optional<Vec3> moveTo(const OrbitCamera& camera, const Vec2& pixel) const;

private:
    Vec3 grip_;
    std::optional<int> axis_;

    /// Of the plane through the grip that the pointer is followed on.
    Vec3 normal_;

    Vec3 start_{0};
};

}  // namespace kouten::app
