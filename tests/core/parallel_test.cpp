#include <algorithm>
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

}  // namespace
}  // namespace kouten::test
