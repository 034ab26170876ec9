#include <algorithm>
#include <cmath>
#include <cstdint>
#include <future>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <kouten/collision.h>
#include <kouten/gpu.h>

#include "gpu/src/gpu_grid.h"
#include "tests/collision/broadphase/trial.h"

namespace kouten::test {
namespace {

BroadPhase gridOn(std::shared_ptr<GridDevice> device) {
    BroadPhase phase;
    phase.setGridDevice(std::move(device));
    return phase;
}

Contenders onTheCard(std::shared_ptr<GridDevice> device = makeGpuGrid()) {
    return {.phases = {gridOn(std::move(device))}, .run_on_device = true};
}

BroadPhase sceneOnTheCard(const BoxKind& kind, int count) {
    Random random(1);
    BroadPhase phase = gridOn(makeGpuGrid());
    for (int key = 0; key < count; ++key) {
        phase.add(key, kind.draw(random, count));
    }
    return phase;
}

/// For scenes that are too large for brute force.
bool agreesWithTheProcessor(BroadPhase& phase) {
    BroadPhase twin = phase;
    twin.setGridDevice(nullptr);
    return std::ranges::equal(phase.findPairs(), twin.findPairs()) && !twin.ranOnDevice();
}

TEST(GpuPairs, FollowALongRunOfChanges) {
    tryALongRunOfChanges(onTheCard());
}

TEST(GpuPairs, AreRightInLargeScenes) {
    tryLargeScenes(onTheCard());
}

TEST(GpuPairs, AreRightWhenBoxesLeaveInARow) {
    tryBoxesThatLeaveInARow(onTheCard());
}

TEST(GpuPairs, CountATouchButNotTheLeastGapAtAnyDistance) {
    BroadPhase phase = gridOn(makeGpuGrid());
    for (std::uint32_t key = 0; key < 20; ++key) {
        phase.add(key, {Vec3(0, 2 * key + 2, 0), Vec3(1, 2 * key + 3, 1)});
    }
    phase.add(30, {});
    phase.add(70'000, {});

    for (const double x : {0.0, 1e-300, 0.1, -3.0, 1e7 + 0.1, -1e15, 1e49}) {
        const double width = std::max(1.0, std::abs(x) / 1e6);
        phase.move(30, {{x - width, 0, 0}, {x, 1, 1}});
        phase.move(70'000, {{x, 0, 0}, {x + width, 1, 1}});
        EXPECT_TRUE(std::ranges::equal(phase.findPairs(), std::vector<KeyPair>{{30, 70'000}})) << x;

        phase.move(70'000, {{std::nextafter(x, kMaxCoordinate), 0, 0}, {x + width, 1, 1}});
        EXPECT_TRUE(phase.findPairs().empty()) << x;
        EXPECT_TRUE(phase.ranOnDevice()) << x;
    }
}

// More boxes than a batch, and more on the floor than the software driver lets one loop visit.
TEST(GpuPairs, IncludeEveryBoxOnAHugeFloor) {
    constexpr std::uint32_t kRow = 520;
    constexpr std::uint32_t kFloor = kRow * kRow;
    static_assert(kFloor > detail::gpu::GridKernels::kBatchSize);

    BroadPhase phase = gridOn(makeGpuGrid());
    phase.add(kFloor, {{-1e30, -1, -1e30}, {1e30, 0, 1e30}});
    std::vector<KeyPair> expected;
    for (std::uint32_t key = 0; key < kFloor; ++key) {
        const bool hovers = key % 3 == 0;
        const auto [row, column] = std::pair(key / kRow, key % kRow);
        const Vec3 corner(2 * row, hovers ? 1e-200 : 0, 2 * column);
        phase.add(key, {corner, corner + 1.0});
        if (!hovers) {
            expected.push_back({key, kFloor});
        }
    }
    EXPECT_TRUE(std::ranges::equal(phase.findPairs(), expected));
    EXPECT_TRUE(phase.ranOnDevice());
}

// The buffer first has room for 2,400 pairs, and the longest list takes two rounds to walk.
TEST(GpuPairs, MayBeFarMoreThanTheBufferFirstHeld) {
    constexpr std::uint32_t kCount = 1200;
    static_assert(kCount > detail::gpu::GridKernels::kMaxSteps);

    BroadPhase phase = gridOn(makeGpuGrid());
    std::vector<KeyPair> expected;
    for (std::uint32_t a = 0; a < kCount; ++a) {
        phase.add(a, {Vec3(-kMaxCoordinate), Vec3(kMaxCoordinate)}, {1U << a % 2, 2U >> a % 2});
        for (std::uint32_t b = a + 1; b < kCount; b += 2) {
            expected.push_back({a, b});
        }
    }
    EXPECT_TRUE(std::ranges::equal(phase.findPairs(), expected));
    EXPECT_TRUE(phase.ranOnDevice());
}

TEST(GpuPairs, AreRightAtTheDriversLimitAndBeyond) {
    constexpr int kMaxBoxes = 512;
    const auto device =
        std::make_shared<detail::gpu::GpuGrid>(kMaxBoxes * sizeof(detail::gpu::FloatBox));

    const BoxKind crowded{"crowded", [](Random& random, int count) {
                              return boxKindNamed("even").draw(random, count / 50);
                          }};

    // The largest buffer holds 2,048 pairs.
    BroadPhaseTrial full(onTheCard(device), crowded, kMaxBoxes, 1);
    EXPECT_TRUE(full.agrees());
    EXPECT_GT(full.pairsSeen(), 3 * 2048U);

    BroadPhaseTrial overfull({.phases = {gridOn(device)}, .run_on_device = false}, crowded,
                             kMaxBoxes + 1, 2);
    EXPECT_TRUE(overfull.agrees());
}

TEST(GpuPairs, AreLeftToTheProcessorWhileFloatCannotTellBoxesApart) {
    constexpr int kCount = 6000;
    BroadPhase phase = sceneOnTheCard(boxKindNamed("clusters"), kCount);
    EXPECT_TRUE(agreesWithTheProcessor(phase));
    EXPECT_FALSE(phase.ranOnDevice());
    EXPECT_FALSE(phase.structure().empty());

    Random random(2);
    for (int key = 0; key < kCount; ++key) {
        phase.move(key, boxKindNamed("tiny and far").draw(random, kCount));
    }
    EXPECT_TRUE(agreesWithTheProcessor(phase));
    EXPECT_TRUE(phase.ranOnDevice());
}

TEST(GpuGrid, DrawsACellRoundTheLeastCornerOfEachBox) {
    constexpr int kCount = 500;
    BroadPhase phase = sceneOnTheCard(boxKindNamed("far"), kCount);
    phase.findPairs();
    const std::vector<Aabb> cells = phase.structure();
    EXPECT_GT(cells.size(), kCount / 4U);
    EXPECT_LT(cells.size(), 1U * kCount);

    Random random(1);
    for (int key = 0; key < kCount; ++key) {
        const Vec3 corner = boxKindNamed("far").draw(random, kCount).min;
        EXPECT_TRUE(std::ranges::any_of(cells, [&](const Aabb& cell) {
            return glm::distance(glm::clamp(corner, cell.min, cell.max), corner) < 1e-5;
        }));
    }
}

TEST(GpuGrid, WaitsWhileAnotherMethodIsChosen) {
    BroadPhase phase = sceneOnTheCard(boxKindNamed("even"), 100);
    EXPECT_FALSE(phase.ranOnDevice());
    for (const BroadPhaseMethod method : {BroadPhaseMethod::Tree, BroadPhaseMethod::Grid}) {
        phase.setMethod(method);
        EXPECT_TRUE(agreesWithTheProcessor(phase));
        EXPECT_EQ(phase.ranOnDevice(), method == BroadPhaseMethod::Grid);
    }
}

TEST(GpuGrid, IsSharedByBroadPhasesOnManyThreads) {
    const Contenders contenders = onTheCard();
    std::vector<std::future<void>> runs;
    for (const int count : {50, 200, 400}) {
        runs.push_back(std::async(std::launch::async, [&contenders, count] {
            BroadPhaseTrial trial(contenders, boxKindNamed("whole"), count, count);
            for (int step = 0; step < 20; ++step) {
                trial.scatterAll();
                EXPECT_TRUE(trial.agrees());
            }
        }));
    }
    for (std::future<void>& run : runs) {
        run.get();
    }
}

TEST(GpuGrid, GivesAWorldTheSameCollisions) {
    const auto collisions_in = [](World& world) {
        Random random(3);
        for (std::uint32_t i = 0; i < 300; ++i) {
            world.add({.shape = Sphere{.radius = 0.5},
                       .placement = Placement().moved(random.inCube(4)),
                       .filter = {.group = 1U << i % 3, .mask = 3}});
        }
        std::vector<KeyPair> pairs;
        for (const Collision& collision : world.detect().collisions) {
            pairs.push_back({collision.a.index, collision.b.index});
        }
        return pairs;
    };

    World plain;
    World on_card;
    on_card.setGridDevice(makeGpuGrid());
    const std::vector<KeyPair> expected = collisions_in(plain);
    EXPECT_GT(expected.size(), 50U);
    EXPECT_TRUE(collisions_in(on_card) == expected);
    EXPECT_TRUE(on_card.broadPhase().ranOnDevice());
}

}  // namespace
}  // namespace kouten::test
