#pragma once

// `what` begins the message, as in "a query point".

#include <span>
#include <string>
#include <string_view>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

namespace kouten {

[[noreturn]] inline void refusePoint(std::string_view what) {
    throw Error(std::string(what) + " must be finite and at most 1e50");
}

inline void checkValidPoint(const Vec3& point, std::string_view what) {
    if (!isValidPoint(point)) {
        refusePoint(what);
    }
}

inline void checkValidPoints(std::span<const Vec3> points, std::string_view what) {
    for (const Vec3& point : points) {
        checkValidPoint(point, what);
    }
}

}  // namespace kouten
