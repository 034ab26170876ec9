#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

TEST(Dispatcher, CallsAUsersRoutineForItsPairInEitherOrder) {
    const Sphere ball{{5, 0, 0}, 1};
    const Obb box{.half_extents = Vec3(1)};
    const Dispatcher standard;

    Dispatcher own = standard;
    own.setRoutine<Sphere, Obb>([](const Sphere& a, const Obb& b, const RelateOptions& options) {
        return Manifold{.relation = Relation::Contains,
                        .gap = options.max_gap,
                        .point_a = a.center,
                        .point_b = b.center,
                        .normal = {0, 1, 0}};
    });

    EXPECT_EQ(own.relate(ball, box, {.max_gap = 7}).gap, 7);
    const Manifold swapped = own.relate(box, ball);
    EXPECT_EQ(swapped.relation, Relation::Contained);
    EXPECT_EQ(swapped.point_b, ball.center);
    EXPECT_EQ(swapped.normal, Vec3(0, -1, 0));

    EXPECT_EQ(own.relate(box, box), relate(box, box));
    EXPECT_EQ(standard.relate(ball, box).gap, 3);
}

TEST(Dispatcher, TheLatestRoutineForAPairWins) {
    Dispatcher dispatcher;
    dispatcher.setRoutine<Sphere, Placed<Collider>>([](auto&&...) { return Manifold{.gap = 1}; });
    dispatcher.setRoutine<Placed<Collider>, Sphere>([](auto&&...) { return Manifold{.gap = 2}; });
    EXPECT_EQ(dispatcher.relate(Sphere(), cube().collider()).gap, 2);
    EXPECT_EQ(dispatcher.relate(cube().collider(), Sphere()).gap, 2);
}

}  // namespace
}  // namespace kouten::test
