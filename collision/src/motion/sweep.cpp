#include <kouten/collision/sweep.h>

#include <kouten/core/error.h>

#include "collision/src/motion/flight_path.h"

namespace kouten {

std::optional<SweepHit> sweepSphere(Target target, const Sphere& sphere, const Vec3& to,
                                    const QueryOptions& options) {
    if (!(sphere.radius > 0 && sphere.radius <= kMaxCoordinate)) {
        throw Error("a swept sphere's radius must be above 0 and finite");
    }
    if (!isValidPoint(sphere.center) || !isValidPoint(to)) {
        throw Error("both ends of a sweep must be finite and at most 1e50");
    }

    const detail::FlightPath path{sphere.center, to - sphere.center, Vec3(0), sphere.radius};
    const std::optional<detail::Impact> impact = firstImpact(target, path, 1, options.mask);
    if (!impact) {
        return std::nullopt;
    }
    return SweepHit{.fraction = impact->time,
                    .distance = impact->time * glm::length(path.velocity),
                    .center = path.positionAt(impact->time),
                    .point = impact->point,
                    .normal = impact->normal,
                    .object = impact->object,
                    .triangle = impact->triangle};
}

}  // namespace kouten
