#include "collision/src/query/ray/ray_check.h"

#include <string_view>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::detail {
namespace {

std::string_view faultOf(const Ray& ray) {
    if (!isValidPoint(ray.origin)) {
        return "origin must be finite and at most 1e50";
    }
    if (!isFinite(ray.direction)) {
        return "direction must be finite";
    }
    if (ray.direction == Vec3(0)) {
        return "direction must not be zero";
    }
    return "range must satisfy 0 <= min_distance <= max_distance";
}

}  // namespace

void refuseRay(const Ray& ray) {
    throw Error(fmt::format("a ray's {}", faultOf(ray)));
}

void checkRayOfBatch(const Ray& ray, std::size_t index) {
    if (!isValidRay(ray)) {
        throw Error(fmt::format("ray {}: its {}", index, faultOf(ray)));
    }
}

}  // namespace kouten::detail
