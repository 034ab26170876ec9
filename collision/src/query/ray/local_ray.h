#pragma once

#include <kouten/collision/ray.h>

namespace kouten::detail {

/// A ray in a model's own coordinates, and the same ray in the world: origin + t * direction is the
/// same point in both. Hits are decided on the first. Distances and ranges belong to the second.
/// For the first, the model is object 0.
struct LocalRay {
    const Ray* local;
    const Ray* world;
};

/// Whether a ray starts on the surface of object 0.
inline bool hasSource(const Ray& ray) {
    return ray.source_triangle != kNoTriangle && ray.source_object == 0;
}

/// Gives `local` the source of `world`, as it is for a cast at one object alone.
inline void copySource(const Ray& world, std::uint32_t object, Ray& local) {
    local.source_object = 0;
    local.source_triangle = world.source_object == object ? world.source_triangle : kNoTriangle;
}

}  // namespace kouten::detail
