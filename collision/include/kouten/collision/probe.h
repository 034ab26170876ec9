#pragma once

// Probes: short rays fixed to a model where it is likely to bump into things, like whiskers.

#include <cstddef>
#include <span>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>
#include <kouten/core/placement.h>

namespace kouten {

struct Probe {
    /// In the model's own coordinates. The direction may have any length but zero.
    Vec3 origin{0};
    Vec3 direction{0};

    /// In world units, however the model is scaled. A surface at exactly this distance is reached.
    double reach = 0;
};

/// A probe that has fired.
struct ProbeHit {
    /// Its index among the probes.
    std::size_t probe = 0;

    Hit hit;
};

/// The probe in the world, on a model that is placed like this. The ray has a unit direction, and
/// ends at its reach. Throws Error for a probe that is not valid.
Ray toRay(const Probe& probe, const Placement& placement);

/// The probes that reach the target, in their order, each with its nearest hit. If the probes' own
/// model is part of the target, leave it out with the options' mask.
std::vector<ProbeHit> getProbeHits(TargetView target, std::span<const Probe> probes,
                                   const Placement& placement, const QueryOptions& options = {});

}  // namespace kouten
