#include "app/viewer/move_handles.h"

#include <algorithm>

#include "app/samples/marks.h"
#include "app/viewer/scenery.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

// As shares of the picture's height.
constexpr double kHandleLength = 0.12;
constexpr double kHandleReach = 0.014;

Vec3 handleTip(const Vec3& origin, int axis, const Camera& camera) {
    Vec3 tip = origin;
    tip[axis] += kHandleLength * pictureHeightAt(camera, origin);
    return tip;
}

}  // namespace

Vec3 handleOrigin(const PlacedModel& model) {
    const Aabb& bounds = model.collider.bounds();
    return model.placement.pointToWorld((bounds.min + bounds.max) / 2.0);
}

std::optional<int> handleAt(const Vec3& origin, const OrbitCamera& camera, const Vec2& pixel) {
    std::optional<int> nearest;
    double reach = kHandleReach * camera.size().height;
    const std::optional<Vec2> from = camera.pixelOf(origin);
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<Vec2> to = camera.pixelOf(handleTip(origin, axis, camera.camera()));
        if (!from || !to || glm::distance(*from, *to) < reach) {
            continue;
        }

        // Where the three meet, a drag is free.
        const Vec2 along = *to - *from;
        const double share =
            std::clamp(glm::dot(pixel - *from, along) / glm::dot(along, along), 0.3, 1.0);
        if (const double distance = glm::distance(pixel, *from + share * along); distance < reach) {
            reach = distance;
            nearest = axis;
        }
    }
    return nearest;
}

void drawSelection(const PlacedModel& model, std::optional<int> lit_axis, Frame& frame) {
    drawOutline(model.collider.bounds(), {.color = {1, 1, 1, 0.4}}, frame, model.placement);

    const Vec3 origin = handleOrigin(model);
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_lit = axis == lit_axis;
        const Rgba color = glm::mix(axisColor(axis), Rgba(1), is_lit ? 0.5F : 0.0F);
        frame.lines.push_back(
            {origin, handleTip(origin, axis, frame.camera), color, is_lit ? 4.5F : 3.5F, 18, 1});
    }
    frame.dots.push_back({origin, Rgba(1), 0, 4.5F, 1});
}

ObjectDrag::ObjectDrag(const Vec3& grip, std::optional<int> axis, const OrbitCamera& camera,
                       const Vec2& pixel)
    : grip_(grip), axis_(axis), normal_(camera.camera().forward) {
    if (axis) {
        normal_ = grip - camera.camera().position;
        normal_[*axis] = 0;
    }
    start_ = moveTo(camera, pixel).value_or(Vec3(0));
}

std::optional<Vec3> ObjectDrag::moveTo(const OrbitCamera& camera, const Vec2& pixel) const {
    const Ray ray = camera.rayThrough(pixel);
    const Vec3 to_grip = grip_ - ray.origin;
    const double distance = glm::dot(to_grip, normal_) / glm::dot(ray.direction, normal_);
    const Vec3 move = ray.direction * distance - to_grip - start_;
    if (!(distance > 0) || !isFinite(move)) {
        return std::nullopt;
    }
    if (!axis_) {
        return move;
    }
    Vec3 along(0);
    along[*axis_] = move[*axis_];
    return along;
}

}  // namespace kouten::app
