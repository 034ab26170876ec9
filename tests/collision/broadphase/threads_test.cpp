// The grid on several threads. These scenes are large enough for each stage to be shared.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "collision/src/broadphase/pair_list.h"
#include "tests/collision/broadphase/trial.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

BroadPhase gridOnThreads(int threads) {
    BroadPhase phase;
    phase.setThreads(threads);
    return phase;
}

TEST(BroadPhaseThreads, FindWhatBruteForceFinds) {
    BroadPhaseTrial trial({{gridOnThreads(2), gridOnThreads(0)}}, boxKindNamed("floors"), 7000,
                          400);
    ASSERT_TRUE(trial.agrees());

    // Few enough to be looked up in the grid that was kept, and enough for two blocks of that.
    trial.changeAtRandom(650);
    ASSERT_TRUE(trial.agrees());
    trial.scatterAll();
    EXPECT_TRUE(trial.agrees());
}

TEST(BroadPhaseThreads, ChangeNeitherThePairsNorTheCells) {
    constexpr int kCount = 25'000;
    const auto is_same_box = [](const Aabb& a, const Aabb& b) {
        return a.min == b.min && a.max == b.max;
    };

    BroadPhase one = gridOnThreads(1);
    BroadPhase many = gridOnThreads(4);
    for (std::uint32_t key = 0; key < kCount; ++key) {
        one.add(key, {});
        many.add(key, {});
    }

    Random random(1);
    for (const char* name : {"even", "clusters", "any size", "outliers", "tiles", "floors"}) {
        const BoxKind& kind = boxKindNamed(name);
        for (const int moved : {kCount, kCount / 20}) {
            for (int key = 0; key < moved; ++key) {
                const Aabb box = kind.draw(random, kCount);
                one.move(key, box);
                many.move(key, box);
            }
            ASSERT_TRUE(std::ranges::equal(one.findPairs(), many.findPairs())) << name;
        }
        EXPECT_GT(one.findPairs().size(), 1000U) << name;
        EXPECT_TRUE(std::ranges::equal(one.structure(), many.structure(), is_same_box)) << name;
    }
}

TEST(BroadPhaseThreads, SortPairsOfKeysOfAnyWidth) {
    Random random(2);
    for (const int key_limit : {600, 1024, 1025, 1'100'000}) {
        detail::broad::PairList pairs(70'000);
        for (KeyPair& pair : pairs) {
            pair.a = random.integer(0, key_limit - 1);
            pair.b = random.integer(0, key_limit - 1);
        }
        detail::broad::PairList expected = pairs;
        std::ranges::sort(expected);

        detail::broad::PairSorter().sort(pairs, key_limit, 4);
        EXPECT_TRUE(pairs == expected) << key_limit;
    }
}

TEST(BroadPhaseThreads, MustNotBeNegative) {
    EXPECT_TRUE(isRefused("number of threads", [] { BroadPhase().setThreads(-1); }));
}

}  // namespace
}  // namespace kouten::test
