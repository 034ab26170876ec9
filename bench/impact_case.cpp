#include "bench/impact_case.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/fcl_pair.h"
#include "bench/settle.h"

namespace kouten::bench {

void runImpactCase(const Benchmark& benchmark) {
    const std::string name = "impact.bunnies";
    if (!benchmark.wants(name)) {
        return;
    }
    const Workload mesh = bunny();
    const Collider collider(mesh.positions, mesh.triangles);
    const FclPair fcl(mesh, mesh);
    const double diagonal = glm::distance(collider.bounds().min, collider.bounds().max);

    // From a diagonal away to the far side, past the other by up to 0.7 of one, with any turn.
    test::Random random(1);
    std::vector<Motion> motions(benchmark.quick() ? 40 : 200);
    for (Motion& motion : motions) {
        const Vec3 side = random.direction() * diagonal;
        const Vec3 aside = glm::normalize(glm::cross(side, random.direction())) *
                           random.uniform(0, 0.7 * diagonal);
        motion.from = {uniformRotation(random), aside + side};
        motion.to = {uniformRotation(random), aside - side};
    }

    std::vector<ImpactTime> ours(motions.size());
    std::vector<ImpactTime> peer(motions.size());
    const auto of_ours = [&](const Motion& motion) {
        const TimeOfImpact impact = getTimeOfImpact(collider, {}, collider, motion, {.max_gap = 0});
        return impact.hit ? ImpactTime(impact.time) : std::nullopt;
    };
    const auto of_peer = [&](const Motion& motion) {
        return fcl.timeOfImpact(motion.from, motion.to);
    };
    benchmark.run(
        {name, "FCL, conservative advancement", static_cast<double>(motions.size()) / 1e3,
         "kpair/s", [&] { std::ranges::transform(motions, ours.begin(), of_ours); },
         [&] { std::ranges::transform(motions, peer.begin(), of_peer); },
         [&] { benchmark.note(settleImpacts(collider, collider, motions, ours, peer)); }});
}

}  // namespace kouten::bench
