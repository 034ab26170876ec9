#include <kouten/collision/falling_point.h>

#include <cmath>

#include <kouten/collision/ray_queries.h>

#include "collision/src/dynamics/motion_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {

FallingPoint stepFallingPoint(TargetView target, const FallingPoint& point, double seconds,
                              const FallingPointOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkTimeStep(options.gravity, seconds);
    detail::checkMotion("falling point", point.position, point.velocity);

    FallingPoint next = point;
    next.velocity += options.gravity * seconds;
    next.position += next.velocity * seconds;
    detail::checkMotion("falling point", next.position, next.velocity);

    const auto hit =
        getModelIntersection(target, {.origin = next.position, .direction = {0, -1, 0}});
    if (hit && std::abs(hit->point.y - next.position.y) < options.reach) {
        next.velocity.y = std::abs(next.velocity.y);
    }
    return next;
}

}  // namespace kouten
