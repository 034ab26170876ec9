#include "app/stage/pose.h"

#include <cmath>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

namespace kouten::app {

Placement Pose::placement() const {
    const Placement scaled = Placement().scaled(scale);
    const Placement rotated =
        scaled.rotated(axis, std::fmod(degrees, 360) / 180 * std::numbers::pi);

    // Without an angle, the axis must not leave even a rounding behind.
    return (degrees == 0 ? scaled : rotated).moved(offset);
}

Pose Pose::then(const Placement& rigid) const {
    Pose next = *this;
    next.offset = rigid.pointToWorld(offset);
    if (rigid.linear() == Mat3(1)) {
        return next;
    }
    const Mat3 rotation = Pose{.axis = axis, .degrees = degrees}.placement().linear();
    const Quaternion product = glm::quat_cast(rigid.linear() * rotation);
    const Vec3 sines = Vec3(product.x, product.y, product.z) * std::copysign(1.0, product.w);
    next.degrees = glm::degrees(2 * std::atan2(glm::length(sines), std::abs(product.w)));
    next.axis = next.degrees == 0 ? axis : glm::normalize(sines) + 0.0;
    return next;
}

}  // namespace kouten::app
