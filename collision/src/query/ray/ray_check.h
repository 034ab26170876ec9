#pragma once

#include <span>

#include <kouten/collision/ray.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// Throws the Error that names what is wrong with a ray that is not valid.
[[noreturn]] void refuseRay(const Ray& ray);

/// Throws Error for the first ray that is not valid, with its index.
void checkEachRay(std::span<const Ray> rays);

inline bool isValidRay(const Ray& ray) {
    return isValidPoint(ray.origin) && isFinite(ray.direction) &&
           largestMagnitude(ray.direction) > 0 && ray.min_distance >= 0 &&
           ray.min_distance <= ray.max_distance;
}

inline void checkRay(const Ray& ray) {
    if (!isValidRay(ray)) [[unlikely]] {
        refuseRay(ray);
    }
}

/// Whether the range is other than the default one, valid or not.
inline bool hasRange(const Ray& ray) {
    return ray.min_distance != 0 || ray.max_distance != kInfinity;
}

inline bool isInRange(const Ray& ray, double distance) {
    return distance >= ray.min_distance && distance <= ray.max_distance;
}

}  // namespace kouten::detail
