#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

TEST(PoseBatch, GivesTheAnswersOfSingleCalls) {
    Random random(7);
    std::vector<Placement> many(300);
    std::vector<Placement> others(many.size());
    for (std::size_t pose = 0; pose < many.size(); ++pose) {
        many[pose] = randomTurn(random).moved(random.inCube(3));
        others[pose] = randomTurn(random).moved(random.inCube(3));
    }
    const std::vector<Placement> one{at({0.5, 0, 0})};

    const Collider model = cube().collider();
    const auto check = [&](const Shape& a, const std::vector<Placement>& poses_a, const Shape& b,
                           const std::vector<Placement>& poses_b, int threads) {
        std::vector<std::uint8_t> answers(many.size());
        std::vector<Manifold> manifolds(many.size());
        collides(a, poses_a, b, poses_b, answers, threads);
        relate(a, poses_a, b, poses_b, manifolds, {.max_gap = 1}, threads);
        for (std::size_t pose = 0; pose < many.size(); ++pose) {
            const Shape first = placed(a, poses_a[pose % poses_a.size()]);
            const Shape second = placed(b, poses_b[pose % poses_b.size()]);
            ASSERT_EQ(manifolds[pose], relate(first, second, {.max_gap = 1}));
            ASSERT_EQ(answers[pose], manifolds[pose].relation != Relation::Separate ? 1 : 0);
        }
    };
    check(model, one, model, many, 1);
    check(Placed(model, at({0, 1, 0}, 0.5)), many, model, others, 0);
    check(Sphere{{0, 1, 0}, 0.5}, many, model, one, 3);
}

TEST(PoseBatch, RefusesWhatASingleCallWouldAndListsOfOtherLengths) {
    const Collider model = cube().collider();
    const std::vector<Placement> two(2);
    std::vector<std::uint8_t> answers(3);
    EXPECT_THROW(collides(model, two, model, two, answers), Error);

    answers.resize(2);
    EXPECT_THROW(collides(model, two, model, {}, answers), Error);
    EXPECT_THROW(collides(model, two, model, two, answers, -1), Error);

    const std::vector<Placement> too_far{at({1e50, 0, 0}, 1e49)};
    EXPECT_THROW(collides(model, two, model, too_far, answers), Error);
}

TEST(PoseBatch, ModelsCollideUpToTheTolerance) {
    const Collider model = cube().collider();
    for (const Placement& scene :
         {Placement(), Placement().rotated({1, 2, 3}, 1).moved({5e3, 0, 0})}) {
        const Shape fixed = Placed(model, scene);
        const double tolerance = getTouchTolerance(fixed, fixed);
        const std::vector<Placement> poses{at({2 + 0.9 * tolerance, 0, 0}).then(scene),
                                           at({2 + 1.1 * tolerance, 0, 0}).then(scene),
                                           at(Vec3(2 + 0.5 * tolerance)).then(scene)};
        std::vector<std::uint8_t> answers(poses.size());
        collides(model, {&scene, 1}, model, poses, answers);
        EXPECT_EQ(answers, (std::vector<std::uint8_t>{1, 0, 1}));
    }
}

}  // namespace
}  // namespace kouten::test
