#pragma once

#include <algorithm>

#include "collision/src/query/ray/local_ray.h"
#include "collision/src/scene/scene_data.h"
#include "core/src/geometry/vectors.h"
#include "core/src/platform/compiler.h"

namespace kouten::detail {

/// No placement can make a moderate direction overflow.
inline bool hasModerateDirection(const Ray& ray) {
    const double speed = largestMagnitude(ray.direction);
    return speed > 0x1p-64 && speed < 0x1p64;
}

/// Takes a valid ray with a moderate direction into an object's coordinates. The fields are written
/// one by one, as copying a half-written ray whole would stall the processor.
KOUTEN_ALWAYS_INLINE inline void toObjectSpace(const Ray& ray, const ObjectView& object,
                                               Ray& local) {
    local.origin = object.toLocal(ray.origin);
    local.direction = object.directionToLocal(ray.direction);
    copySource(ray, object.index, local);
}

/// The same valid ray with a moderate direction. A power of two changes no result.
inline Ray withModerateDirection(Ray ray) {
    if (!hasModerateDirection(ray)) {
        ray.direction = withUnitExponent(ray.direction);
    }
    return ray;
}

}  // namespace kouten::detail
