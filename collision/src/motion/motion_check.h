#pragma once

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

namespace kouten::detail {

/// Throws Error unless something can move for a time from this state.
inline void checkMotion(const Vec3& position, const Vec3& velocity, const Vec3& gravity,
                        double seconds) {
    if (!(seconds > 0 && seconds <= kMaxCoordinate)) {
        throw Error("the time step must be above 0 and finite");
    }
    if (!isValidPoint(position) || !isValidPoint(velocity) || !isValidPoint(gravity)) {
        throw Error("position, velocity and gravity must be finite and at most 1e50");
    }
}

}  // namespace kouten::detail
