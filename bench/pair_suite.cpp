#include "bench/pair_suite.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/fcl_pair.h"
#include "bench/impact_case.h"
#include "bench/sweep_case.h"
#include "tests/support/random.h"

namespace kouten::bench {
namespace {

/// Both libraries work in double, so their gaps must agree to this share of the diagonal.
constexpr double kGapAgreement = 1e-12;

/// A closed mesh of 1,008 triangles like the link of a robot's arm: bent, and thick at its joints.
Workload armLink() {
    constexpr std::uint32_t kSides = 24;
    constexpr std::uint32_t kBands = 22;

    Workload mesh;
    for (std::uint32_t ring = 0; ring <= kBands; ++ring) {
        const double height = -std::cos(std::numbers::pi * ring / kBands);
        const double radius = std::sqrt(1 - height * height) * (0.2 + 0.4 * height * height);
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / kSides;
            mesh.positions.emplace_back(radius * std::sin(angle) + 0.3 * height * height, height,
                                        radius * std::cos(angle));

            const std::uint32_t here = ring * kSides + side;
            const std::uint32_t next = ring * kSides + (side + 1) % kSides;
            if (ring > 0 && ring < kBands) {
                mesh.triangles.push_back({here, next, next + kSides});
                mesh.triangles.push_back({here, here - kSides, next});
            }
        }
    }
    return mesh;
}

/// Rotated about the centre of the box, and moved by `nearest` to `farthest` of its diagonal.
std::vector<Placement> randomPoses(const Aabb& box, double nearest, double farthest,
                                   std::size_t count) {
    const Vec3 center = (box.min + box.max) / 2.0;
    test::Random random(1);
    std::vector<Placement> poses(count);
    for (Placement& pose : poses) {
        const Mat3 rotation = uniformRotation(random);
        const double distance = random.uniform(nearest, farthest) * glm::distance(box.min, box.max);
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

/// Two meshes in both libraries.
class PairContests {
public:
    PairContests(const Benchmark& benchmark, const Workload& a, const Workload& b)
        : benchmark_(benchmark),
          a_(a.positions, a.triangles),
          b_(b.positions, b.triangles),
          fcl_(a, b) {}

    const Aabb& box() const { return b_.bounds(); }

    /// Returns the poses that are free.
    std::vector<Placement> holdCollide(const std::string& name,
                                       std::vector<Placement> poses) const {
        holdOverPoses(
            benchmark_, name, poses, 0,
            [&](const Placement& pose) { return collides(a_, Placed(b_, pose)) ? 1 : 0; },
            [&](const Placement& pose) { return fcl_.collides(pose) ? 1 : 0; });

        const std::size_t all = poses.size();
        std::erase_if(poses, [&](const Placement& pose) { return fcl_.collides(pose); });
        benchmark_.note(fmt::format("poses: {} of {} are free", poses.size(), all));
        return poses;
    }

    void holdDistance(const std::string& name, const std::vector<Placement>& poses) const {
        holdOverPoses(
            benchmark_, name, poses, kGapAgreement * glm::distance(box().min, box().max),
            [&](const Placement& pose) { return relate(a_, Placed(b_, pose)).gap; },
            [&](const Placement& pose) { return fcl_.distance(pose); });
    }

private:
    const Benchmark& benchmark_;
    Collider a_;
    Collider b_;
    FclPair fcl_;
};

}  // namespace

void runPairSuite(const Benchmark& benchmark) {
    const std::size_t count = benchmark.quick() ? 10'000 : 20'000;

    if (benchmark.wants("collide.poses") || benchmark.wants("distance.poses")) {
        const Workload mesh = bunny();
        const PairContests bunnies(benchmark, mesh, mesh);
        std::vector<Placement> free =
            bunnies.holdCollide("collide.poses", randomPoses(bunnies.box(), 0.3, 0.7, count));
        free.resize(free.size() / 10);
        bunnies.holdDistance("distance.poses", free);
    }
    if (benchmark.wants("collide.apart")) {
        const PairContests links(benchmark, armLink(), armLink());
        links.holdCollide("collide.apart", randomPoses(links.box(), 0.4, 1.9, 5 * count));
    }
    if (benchmark.wants("distance.shaft")) {
        // Centred, so that every side ties for the gap.
        const PairContests fit(benchmark, cylinder(2, 10, 1024, 1), shaft());
        fit.holdDistance("distance.shaft", {Placement()});
    }
    runImpactCase(benchmark);
    runCapsuleSweepCase(benchmark);
}

}  // namespace kouten::bench
