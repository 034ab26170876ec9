#include <algorithm>
#include <atomic>
#include <cfenv>
#include <vector>

#include "core/src/threads/parallel.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(ForEachBlock, VisitsEveryIndexOnce) {
    for (const int threads : {0, 1, 2, 1000}) {
        std::vector<int> visits(1003);
        forEachBlock(visits.size(), 10, threads, [&](std::size_t begin, std::size_t end) {
            std::for_each(visits.data() + begin, visits.data() + end, [](int& count) { ++count; });
        });
        EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 1003);
    }
}

TEST(ForEachBlock, PassesOnTheFirstFailure) {
    EXPECT_TRUE(isRefused("block 49", [] {
        forEachBlock(100, 1, 0, [](std::size_t block, std::size_t /*end*/) {
            if (block >= 49) {
                throw Error(fmt::format("block {}", block));
            }
        });
    }));
}

TEST(ForEachBlock, BlocksRoundToNearestWhateverModeWasSetBefore) {
    std::atomic<int> others = 0;
    const auto count_other_modes = [&](std::size_t, std::size_t) {
        const volatile double tiny = 0x1p-60;
        others += 1 + tiny == 1 ? 0 : 1;
    };
    std::fesetround(FE_UPWARD);
    forEachBlock(1000, 1, 0, count_other_modes);
    const int callers_mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    forEachBlock(1000, 1, 0, count_other_modes);

    EXPECT_EQ(others, 0);
    EXPECT_EQ(callers_mode, FE_UPWARD);
}

}  // namespace
}  // namespace kouten::test
