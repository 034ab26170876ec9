#pragma once

#include <string>
#include <string_view>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

namespace kouten::detail {

/// Throws Error unless things can fall for this time.
inline void checkTimeStep(const Vec3& gravity, double seconds) {
    if (!(seconds > 0 && seconds <= kMaxCoordinate)) {
        throw Error("the time step must be above 0 and finite");
    }
    if (!isValidPoint(gravity)) {
        throw Error("gravity must be finite and at most 1e50");
    }
}

/// Throws an Error that names the thing, unless it can move on from this state.
inline void checkMotion(std::string_view thing, const Vec3& position, const Vec3& velocity) {
    if (!isValidPoint(position) || !isValidPoint(velocity)) {
        throw Error("the " + std::string(thing) +
                    (isValidPoint(position) ? "'s velocity" : "'s position") +
                    " must stay finite and at most 1e50");
    }
}

}  // namespace kouten::detail
