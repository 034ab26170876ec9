#include "app/stage/pose.h"

#include <cmath>
#include <numbers>

namespace kouten::app {

Placement Pose::placement() const {
    const Placement scaled = Placement().scaled(scale);
    const Placement rotated =
        scaled.rotated(axis, std::fmod(degrees, 360) / 180 * std::numbers::pi);

    // Without an angle, the axis must not leave even a rounding behind.
    return (degrees == 0 ? scaled : rotated).moved(offset);
}

}  // namespace kouten::app
