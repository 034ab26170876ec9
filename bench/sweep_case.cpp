#include "bench/sweep_case.h"

#include <algorithm>
#include <optional>

#include <btBulletCollisionCommon.h>
#include <fmt/format.h>

#include <kouten/collision/sweep.h>
#include <kouten/core/error.h>

#include "bench/settle.h"
#include "bench/workloads.h"

namespace kouten::bench {
namespace {

struct SweptChord {
    Vec3 from;
    Vec3 to;
};

/// The fraction of a chord that is travelled, if the sphere is stopped.
using SweepAnswer = std::optional<double>;

btVector3 toBullet(const Vec3& v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

struct BulletTriangles : btTriangleMesh {
    explicit BulletTriangles(const Workload& mesh) {
        for (const Vec3& position : mesh.positions) {
            findOrAddVertex(toBullet(position), false);
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            addTriangleIndices(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c));
        }
    }
};

/// A collision world of one mesh, under a quantised tree.
class BulletSweeper {
public:
    explicit BulletSweeper(const Workload& mesh) : triangles_(mesh) {
        object_.setCollisionShape(&shape_);
        world_.addCollisionObject(&object_);
    }

    SweepAnswer sweep(const btConvexShape& shape, const SweptChord& chord,
                      const Mat3& turn = Mat3(1)) const {
        const btMatrix3x3 basis =
            btMatrix3x3(toBullet(turn[0]), toBullet(turn[1]), toBullet(turn[2])).transpose();
        const btTransform from(basis, toBullet(chord.from));
        const btTransform to(basis, toBullet(chord.to));
        btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
        world_.convexSweepTest(&shape, from, to, result);
        return result.hasHit() ? SweepAnswer(result.m_closestHitFraction) : std::nullopt;
    }

private:
    BulletTriangles triangles_;
    btBvhTriangleMeshShape shape_{&triangles_, true};
    btCollisionObject object_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

/// Each runs from the sphere round the box to its other side.
std::vector<SweptChord> sweptChordsOf(const Workload& mesh, const Aabb& box, std::size_t count) {
    std::vector<SweptChord> swept;
    for (const Ray& ray : chords(boundingBox(mesh.positions), count)) {
        const double length = 2 * glm::dot((box.min + box.max) / 2.0 - ray.origin, ray.direction);
        swept.push_back({ray.origin, ray.origin + ray.direction * length});
    }
    return swept;
}

/// Whether Bullet's answer lies between ours for a sphere a little larger and a little smaller.
bool sweepsAgree(const Collider& collider, const SweptChord& chord, double radius,
                 const SweepAnswer& ours, const SweepAnswer& peer) {
    // In the model's units. Bullet stops a sweep once its gap is under 0.001, and works in float.
    constexpr double kBulletsGap = 0.0011;
    constexpr double kMiss = 2;

    const auto fraction_for = [&](double own_radius) {
        const auto hit = sweepSphere(collider, {chord.from, own_radius}, chord.to);
        return hit ? hit->fraction : kMiss;
    };
    const double earliest = fraction_for(radius + kBulletsGap);
    const double latest = fraction_for(radius - kBulletsGap);
    return earliest <= std::min(ours.value_or(kMiss), peer.value_or(kMiss)) &&
           latest >= std::max(ours.value_or(kMiss), peer.value_or(kMiss));
}

}  // namespace

void runSweepCase(const Benchmark& benchmark) {
    const std::string name = "sweep.bunny";
    if (!benchmark.wants(name)) {
        return;
    }
    const Workload mesh = bunny();
    const Collider collider(mesh.positions, mesh.triangles);
    const Aabb& box = collider.bounds();
    const double radius = 0.01 * glm::distance(box.min, box.max);
    const BulletSweeper bullet(mesh);
    const btSphereShape sphere(static_cast<btScalar>(radius));

    const std::vector<SweptChord> swept = sweptChordsOf(mesh, box, benchmark.quick() ? 1000 : 3000);
    std::vector<SweepAnswer> ours(swept.size());
    std::vector<SweepAnswer> peer(swept.size());
    const auto sweep_ours = [&](const SweptChord& chord) {
        const auto hit = sweepSphere(collider, {chord.from, radius}, chord.to);
        return hit ? SweepAnswer(hit->fraction) : std::nullopt;
    };
    const auto sweep_peer = [&](const SweptChord& chord) { return bullet.sweep(sphere, chord); };

    const auto check = [&] {
        for (std::size_t index = 0; index < swept.size(); ++index) {
            if (!sweepsAgree(collider, swept[index], radius, ours[index], peer[index])) {
                throw Error(fmt::format("{}: chord {} ends at {} here and {} in Bullet", name,
                                        index, ours[index].value_or(1), peer[index].value_or(1)));
            }
        }
        benchmark.note(
            fmt::format("agreement: {} of {} sweeps hit, and all agree to within Bullet's own gap",
                        std::ranges::count_if(ours, &SweepAnswer::has_value), swept.size()));
    };
    benchmark.run({name, "Bullet convexSweepTest", static_cast<double>(swept.size()) / 1e3,
                   "ksweep/s", [&] { std::ranges::transform(swept, ours.begin(), sweep_ours); },
                   [&] { std::ranges::transform(swept, peer.begin(), sweep_peer); }, check});
}

void runCapsuleSweepCase(const Benchmark& benchmark) {
    const std::string name = "sweep.capsule";
    if (!benchmark.wants(name)) {
        return;
    }
    const Workload mesh = bunny();
    const Collider collider(mesh.positions, mesh.triangles);
    const Aabb& box = collider.bounds();
    const double radius = 0.01 * glm::distance(box.min, box.max);
    const Capsule capsule{{0, -1.5 * radius, 0}, {0, 1.5 * radius, 0}, radius};
    const BulletSweeper bullet(mesh);
    const btCapsuleShape bullet_capsule(static_cast<btScalar>(radius),
                                        static_cast<btScalar>(3 * radius));

    test::Random random(1);
    std::vector<Motion> motions;
    for (const SweptChord& chord : sweptChordsOf(mesh, box, benchmark.quick() ? 300 : 1000)) {
        const Mat3 turn = uniformRotation(random);
        motions.push_back({{turn, chord.from}, {turn, chord.to}});
    }
    std::vector<ImpactTime> ours(motions.size());
    std::vector<ImpactTime> peer(motions.size());
    const auto sweep_ours = [&](const Motion& motion) {
        const auto hit = sweepShape(collider, capsule, motion);
        return hit ? ImpactTime(hit->fraction) : std::nullopt;
    };
    const auto sweep_peer = [&](const Motion& motion) {
        return bullet.sweep(bullet_capsule, {motion.from.translation(), motion.to.translation()},
                            motion.from.linear());
    };
    benchmark.run({name, "Bullet convexSweepTest", static_cast<double>(motions.size()) / 1e3,
                   "ksweep/s", [&] { std::ranges::transform(motions, ours.begin(), sweep_ours); },
                   [&] { std::ranges::transform(motions, peer.begin(), sweep_peer); },
                   [&] { benchmark.note(settleImpacts(collider, capsule, motions, ours, peer)); }});
}

}  // namespace kouten::bench
