#include "tests/collision/broadphase/trial.h"
#include "tests/collision/test_meshes.h"

namespace kouten::test {
namespace {

Contenders everyMethod() {
    return {{BroadPhase(BroadPhaseMethod::Grid), BroadPhase(BroadPhaseMethod::Tree),
             BroadPhase(BroadPhaseMethod::SweepAndPrune)}};
}

TEST(BroadPhasePairs, FollowALongRunOfChanges) {
    tryALongRunOfChanges(everyMethod());
}

TEST(BroadPhasePairs, AreRightInLargeScenes) {
    tryLargeScenes(everyMethod());
}

TEST(BroadPhasePairs, AreRightWhenBoxesLeaveInARow) {
    tryBoxesThatLeaveInARow(everyMethod());
}

TEST(BroadPhasePairs, AreTheSameOnEveryInstructionSet) {
    onEveryInstructionSet([] {
        for (const BoxKind& kind : boxKinds()) {
            BroadPhaseTrial trial(everyMethod(), kind, 300, 300);
            ASSERT_TRUE(trial.agrees());
            trial.changeAtRandom(20);
            ASSERT_TRUE(trial.agrees());
        }
    });
}

}  // namespace
}  // namespace kouten::test
