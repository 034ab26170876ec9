#pragma once

#include <cstddef>

#include <kouten/collision/ray.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// Throws the Error that names what is wrong with a ray that is not valid.
[[noreturn]] void refuseRay(const Ray& ray);

/// checkRay, with the ray's index in the message.
void checkRayOfBatch(const Ray& ray, std::size_t index);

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
