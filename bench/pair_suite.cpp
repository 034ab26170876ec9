#include "bench/pair_suite.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/fcl_pair.h"
#include "tests/support/random.h"

namespace kouten::bench {
namespace {

/// Both libraries work in double, so their gaps must agree to this share of the diagonal.
constexpr double kGapAgreement = 1e-12;

/// Rotated about the centre of the box, and moved by 0.3 to 0.7 of its diagonal.
std::vector<Placement> randomPoses(const Aabb& box, std::size_t count) {
    const Vec3 center = (box.min + box.max) / 2.0;
    test::Random random(1);
    std::vector<Placement> poses(count);
    for (Placement& pose : poses) {
        const Mat3 rotation = uniformRotation(random);
        const double distance = random.uniform(0.3, 0.7) * glm::distance(box.min, box.max);
        pose = Placement(rotation, center + random.direction() * distance - rotation * center);
    }
    return poses;
}

/// Runs both libraries on every pose. Their answers are numbers, which must be within `allowed`.
void holdOverPoses(const Benchmark& benchmark, const std::string& name,
                   const std::vector<Placement>& poses, double allowed,
                   const std::function<double(const Placement&)>& ours,
                   const std::function<double(const Placement&)>& peer) {
    std::vector<double> our_answers(poses.size());
    std::vector<double> peer_answers(poses.size());
    const auto check = [&] {
        double largest = 0;
        for (std::size_t pose = 0; pose < poses.size(); ++pose) {
            largest = std::max(largest, std::abs(our_answers[pose] - peer_answers[pose]));
            if (!(std::abs(our_answers[pose] - peer_answers[pose]) <= allowed)) {
                throw Error(fmt::format("{}: pose {} gives {} here and {} in FCL", name, pose,
                                        our_answers[pose], peer_answers[pose]));
            }
        }
        benchmark.note(fmt::format("agreement: over {} poses, the answers differ by at most {:.2g}",
                                   poses.size(), largest));
    };
    benchmark.run({name, "FCL, OBBRSS", static_cast<double>(poses.size()) / 1e3, "kpair/s",
                   [&] { std::ranges::transform(poses, our_answers.begin(), ours); },
                   [&] { std::ranges::transform(poses, peer_answers.begin(), peer); }, check});
}

}  // namespace

void runPairSuite(const Benchmark& benchmark) {
    const Workload mesh = bunny();
    const Collider collider(mesh.positions, mesh.triangles);
    const FclPair fcl(mesh);
    const Aabb& box = collider.bounds();

    std::vector<Placement> poses = randomPoses(box, benchmark.quick() ? 10'000 : 20'000);
    holdOverPoses(
        benchmark, "collide.poses", poses, 0,
        [&](const Placement& pose) { return collides(collider, Placed(collider, pose)) ? 1 : 0; },
        [&](const Placement& pose) { return fcl.collides(pose) ? 1 : 0; });

    const std::size_t all = poses.size();
    std::erase_if(poses, [&](const Placement& pose) { return fcl.collides(pose); });
    benchmark.note(fmt::format("poses: {} of {} are free", poses.size(), all));

    poses.resize(poses.size() / 10);
    holdOverPoses(
        benchmark, "distance.poses", poses, kGapAgreement * glm::distance(box.min, box.max),
        [&](const Placement& pose) { return relate(collider, Placed(collider, pose)).gap; },
        [&](const Placement& pose) { return fcl.distance(pose); });
}

}  // namespace kouten::bench
