#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kouten/collision/broad_phase.h>

#include "tests/collision/broadphase/box_kinds.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

using KeyPairs = std::vector<KeyPair>;

KeyPairs pairsOf(BroadPhase& phase) {
    const std::span<const KeyPair> pairs = phase.findPairs();
    return {pairs.begin(), pairs.end()};
}

Aabb unitBoxAt(double x) {
    return {{x, 0, 0}, {x + 1, 1, 1}};
}

BroadPhase scatteredBoxes(BroadPhaseMethod method, const BoxKind& kind, int count) {
    Random random(1);
    BroadPhase phase(method);
    for (int key = 0; key < count; ++key) {
        phase.add(key, kind.draw(random, count));
    }
    return phase;
}

class BroadPhaseRules : public ::testing::TestWithParam<BroadPhaseMethod> {};

std::string nameOfMethod(const ::testing::TestParamInfo<BroadPhaseMethod>& method) {
    return std::array{"Grid", "Tree", "SweepAndPrune"}[method.index];
}

INSTANTIATE_TEST_SUITE_P(, BroadPhaseRules,
                         ::testing::Values(BroadPhaseMethod::Grid, BroadPhaseMethod::Tree,
                                           BroadPhaseMethod::SweepAndPrune),
                         nameOfMethod);

TEST_P(BroadPhaseRules, StartsEmpty) {
    BroadPhase phase(GetParam());
    EXPECT_EQ(phase.method(), GetParam());
    EXPECT_EQ(phase.size(), 0U);
    EXPECT_FALSE(phase.contains(0));
    EXPECT_TRUE(phase.findPairs().empty());
    EXPECT_TRUE(phase.structure().empty());
}

TEST_P(BroadPhaseRules, CountsATouchButNotTheLeastGap) {
    BroadPhase phase(GetParam());
    phase.add(70'000, unitBoxAt(0));
    phase.add(2, unitBoxAt(1));
    EXPECT_EQ(pairsOf(phase), (KeyPairs{{2, 70'000}}));

    phase.move(2, unitBoxAt(std::nextafter(1, 2)));
    EXPECT_EQ(pairsOf(phase), KeyPairs{});

    phase.move(2, {{-1, 0, 0}, {-0.0, 0, 0}});
    EXPECT_EQ(pairsOf(phase), (KeyPairs{{2, 70'000}}));
}

TEST_P(BroadPhaseRules, NeedsEachMaskToAdmitTheOtherGroup) {
    BroadPhase phase(GetParam());
    phase.add(0, unitBoxAt(0), {.group = 1, .mask = 6});
    phase.add(1, unitBoxAt(0), {.group = 2, .mask = 1});
    phase.add(2, unitBoxAt(0), {.group = 4, .mask = 7});
    phase.add(3, unitBoxAt(0), {.group = 4, .mask = 5});
    EXPECT_EQ(pairsOf(phase), (KeyPairs{{0, 1}, {0, 2}, {0, 3}, {2, 3}}));

    phase.setFilter(0, {.group = 0});
    phase.setFilter(1, {.group = 2, .mask = 4});
    EXPECT_EQ(pairsOf(phase), (KeyPairs{{1, 2}, {2, 3}}));
}

TEST_P(BroadPhaseRules, ListsEveryPairOfIdenticalBoxes) {
    constexpr std::uint32_t kCount = 400;
    BroadPhase phase(GetParam());
    KeyPairs expected;
    for (std::uint32_t a = 0; a < kCount; ++a) {
        phase.add(a, {Vec3(-kMaxCoordinate), Vec3(kMaxCoordinate)});
        for (std::uint32_t b = a + 1; b < kCount; ++b) {
            expected.push_back({a, b});
        }
    }
    EXPECT_TRUE(pairsOf(phase) == expected);
}

TEST_P(BroadPhaseRules, RefusesBadInputAndChangesNothing) {
    BroadPhase phase(GetParam());
    phase.add(0, unitBoxAt(0));
    phase.add(2, unitBoxAt(0.5));

    const double nan = std::numeric_limits<double>::quiet_NaN();
    const double infinity = std::numeric_limits<double>::infinity();
    for (const Aabb& bad : {Aabb{{0, nan, 0}, {1, 1, 1}}, Aabb{{0, 0, 0}, {1, 1, nan}},
                            Aabb{{-infinity, 0, 0}, {1, 1, 1}}, Aabb{{0, 0, 0}, {1, 1e51, 1}},
                            Aabb{{0, 0, 2}, {1, 1, 1}}}) {
        EXPECT_TRUE(isRefused("a box must be finite", [&] { phase.add(1, bad); }));
        EXPECT_TRUE(isRefused("a box must be finite", [&] { phase.move(2, bad); }));
    }
    EXPECT_TRUE(isRefused("already has a box with the key 2", [&] { phase.add(2, {}); }));
    EXPECT_TRUE(isRefused("at most", [&] { phase.add(BroadPhase::kMaxKey + 1, {}); }));
    EXPECT_TRUE(isRefused("no box with the key 1", [&] { phase.move(1, {}); }));
    EXPECT_TRUE(isRefused("no box with the key 3", [&] { phase.setFilter(3, {}); }));
    EXPECT_TRUE(isRefused("no box with the key 4294967295", [&] { phase.remove(~0U); }));

    EXPECT_EQ(phase.size(), 2U);
    EXPECT_EQ(pairsOf(phase), (KeyPairs{{0, 2}}));
    phase.remove(2);
    EXPECT_TRUE(isRefused("no box with the key 2", [&] { phase.remove(2); }));
}

TEST_P(BroadPhaseRules, CopiesAreIndependent) {
    BroadPhase original(GetParam());
    original.add(0, unitBoxAt(0));
    original.add(1, unitBoxAt(0.5));
    original.findPairs();

    BroadPhase copy;
    copy = original;
    original.remove(1);
    EXPECT_EQ(copy.method(), GetParam());
    EXPECT_EQ(pairsOf(copy), (KeyPairs{{0, 1}}));
    EXPECT_EQ(pairsOf(original), KeyPairs{});
}

TEST_P(BroadPhaseRules, DrawsAStructureThatCoversEveryBox) {
    constexpr int kCount = 2000;
    BroadPhase phase = scatteredBoxes(GetParam(), boxKinds().front(), kCount);
    phase.findPairs();
    const std::vector<Aabb> parts = phase.structure();
    EXPECT_GT(parts.size(), 4U);
    EXPECT_GT(phase.memoryBytes(), kCount * sizeof(Aabb));

    // The intervals of sweep and prune cover a box along one axis each.
    const int axes_covered = GetParam() == BroadPhaseMethod::SweepAndPrune ? 1 : 3;
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Vec3 corner = boxKinds().front().draw(random, kCount).min;
        EXPECT_TRUE(std::ranges::any_of(parts, [&](const Aabb& part) {
            const Vec3 inside(glm::equal(glm::clamp(corner, part.min, part.max), corner));
            return inside.x + inside.y + inside.z >= axes_covered;
        }));
    }
}

TEST(BroadPhaseMethods, CanBeSwitchedAtAnyTime) {
    BroadPhase phase = scatteredBoxes(BroadPhaseMethod::Grid, boxKinds().front(), 200);
    const KeyPairs expected = pairsOf(phase);
    ASSERT_FALSE(expected.empty());

    for (const BroadPhaseMethod method :
         {BroadPhaseMethod::Tree, BroadPhaseMethod::SweepAndPrune, BroadPhaseMethod::Grid}) {
        phase.add(500, unitBoxAt(0));
        phase.findPairs();
        phase.remove(500);
        phase.setMethod(method);
        EXPECT_EQ(phase.method(), method);
        EXPECT_TRUE(pairsOf(phase) == expected);
    }
}

// A cell that holds much of the scene would make the sweep quadratic.
TEST(BroadPhaseMethods, TheTreeKeepsCrossingRodsApart) {
    constexpr int kCount = 3000;
    Random random(1);
    BroadPhase phase(BroadPhaseMethod::Tree);
    for (std::uint32_t key = 0; key < kCount; ++key) {
        const Vec3 center = random.inCube(1);
        const Vec3 half = Mat3(1)[static_cast<int>(key % 3)] + 1e-4;
        phase.add(key, {center - half, center + half});
    }
    phase.findPairs();

    // A node that mixes their directions is met by most searches.
    const auto is_mixed = [](const Aabb& node) {
        const Vec3 size = node.max - node.min;
        return (size.x > 2) + (size.y > 2) + (size.z > 2) > 1;
    };
    EXPECT_LT(std::ranges::count_if(phase.structure(), is_mixed), kCount / 10);
}

TEST(BroadPhaseMethods, TheGridDividesUnevenScenes) {
    constexpr int kCount = 20'000;
    for (const BoxKind& kind : boxKinds()) {
        if (kind.name == "floors" || kind.name == "outliers" || kind.name == "clusters" ||
            kind.name == "any size" || kind.name == "tiles") {
            BroadPhase phase = scatteredBoxes(BroadPhaseMethod::Grid, kind, kCount);
            phase.findPairs();
            EXPECT_GT(phase.structure().size(), kCount / 1000U) << kind.name;
            EXPECT_LT(phase.memoryBytes(), 1000U * kCount) << kind.name;
        }
    }
}

}  // namespace
}  // namespace kouten::test
