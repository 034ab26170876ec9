#pragma once

#include <kouten/collision/ray.h>

namespace kouten::detail {

/// A ray in a model's own coordinates, and the same ray in the world: origin + t * direction is the
/// same point in both. Hits are decided on the first. Distances and ranges belong to the second.
struct LocalRay {
    const Ray* local;
    const Ray* world;
};

}  // namespace kouten::detail
