#include <kouten/collision/probe.h>

#include <kouten/collision/ray_queries.h>
#include <kouten/core/error.h>

#include "collision/src/query/ray/ray_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {

Ray toRay(const Probe& probe, const Placement& placement) {
    const DefaultFloatMode float_mode;
    if (!(probe.reach >= 0)) {
        throw Error("a probe's reach must be a number that is not negative");
    }
    detail::checkRay({probe.origin, probe.direction});

    const Vec3 direction =
        unitVector(placement.directionToWorld(withUnitExponent(probe.direction)));
    const Ray ray{placement.pointToWorld(probe.origin), direction, 0, probe.reach};
    detail::checkRay(ray);
    return ray;
}

std::vector<ProbeHit> getProbeHits(TargetView target, std::span<const Probe> probes,
                                   const Placement& placement, const QueryOptions& options) {
    std::vector<Ray> rays;
    rays.reserve(probes.size());
    for (const Probe& probe : probes) {
        rays.push_back(toRay(probe, placement));
    }
    std::vector<std::optional<Hit>> hits(rays.size());
    getModelIntersection(target, rays, hits, options);

    std::vector<ProbeHit> fired;
    for (std::size_t probe = 0; probe < hits.size(); ++probe) {
        if (const std::optional<Hit>& hit = hits[probe]) {
            fired.push_back({probe, *hit});
        }
    }
    return fired;
}

}  // namespace kouten
