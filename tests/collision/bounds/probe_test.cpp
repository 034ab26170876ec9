#include <gtest/gtest.h>

#include <kouten/collision.h>

#include "tests/collision/bounds/point_sets.h"
#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Probes, FireAtTheirReachAndNotBefore) {
    const Collider wall = cube().collider();
    const std::vector<Probe> probes{{{1, 0, 0}, {1, 0, 0}, 0.5}, {{-1, 0, 0}, {-7, 0, 0}, 0.5}};

    // The second probe starts 4 short of the model's centre, but still reaches only 0.5.
    const Placement stretched = Placement().scaled({4, 1, 0.25});
    EXPECT_TRUE(
        getProbeHits(wall, probes, stretched.moved({std::nextafter(5.5, 6), 0, 0})).empty());

    const std::vector<ProbeHit> fired = getProbeHits(wall, probes, stretched.moved({5.5, 0, 0}));
    ASSERT_EQ(fired.size(), 1U);
    EXPECT_EQ(fired[0].probe, 1U);
    EXPECT_EQ(fired[0].hit.distance, 0.5);
    EXPECT_EQ(fired[0].hit.point, Vec3(1, 0, 0));
    EXPECT_EQ(toRay(probes[1], stretched).direction, Vec3(-1, 0, 0));
}

TEST(Probes, ReachAsFarOnAnyModelAndTowardAnyTarget) {
    Random random(1);
    const Collider box = cube().collider();
    for (int trial = 0; trial < 200; ++trial) {
        const Probe probe{random.inCube(1), random.inCube(1), random.uniform(0.1, 2)};
        const Placement own = randomPlacement(random, 5);
        const Vec3 start = own.pointToWorld(probe.origin);
        const Vec3 way = glm::normalize(own.pointToWorld(probe.origin + probe.direction) - start);

        // A stretched box, with the middle of one side on the probe's line.
        const Placement rotation = Placement().scaled({3, 0.5, 0.1}).then(randomTurn(random));
        const Vec3 side(glm::dot(rotation.linear()[0], way) > 0 ? -1 : 1, 0, 0);
        for (const double share : {0.01, 1 - 1e-9, 1 + 1e-9}) {
            const Vec3 spot = start + way * probe.reach * share;
            const Scene scene({{box, rotation.moved(spot - rotation.pointToWorld(side))}});
            const std::vector<ProbeHit> fired = getProbeHits(scene, {&probe, 1}, own);
            ASSERT_EQ(fired.size(), share < 1 ? 1U : 0U) << trial;
            EXPECT_TRUE(fired.empty() || isNear(fired[0].hit.point, spot, 1e-10));
        }
    }
}

TEST(Probes, PassOverTheirOwnModelByItsGroup) {
    const Collider box = cube().collider();
    const Scene scene({{box, {}, 1}, {box, Placement().moved({2.25, 0, 0}), 2}});
    const std::vector<Probe> probes{{{1, 0, 0}, {1, 0, 0}, 0.5}};
    EXPECT_EQ(getProbeHits(scene, probes, {}).at(0).hit.object, 0U);
    EXPECT_EQ(getProbeHits(scene, probes, {}, {.mask = 2}).at(0).hit.distance, 0.25);
}

TEST(Probes, RefuseABadReachOrDirection) {
    EXPECT_TRUE(isRefused("reach", [] { toRay({{}, {1, 0, 0}, -1}, {}); }));
    EXPECT_TRUE(isRefused("reach", [] { toRay({{}, {1, 0, 0}, NAN}, {}); }));
    EXPECT_TRUE(isRefused("direction", [] { toRay({{}, {}, 1}, {}); }));
}

}  // namespace
}  // namespace kouten::test
