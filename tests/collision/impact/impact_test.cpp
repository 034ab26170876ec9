#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "tests/collision/contact/random_shapes.h"
#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

constexpr std::size_t kShapeKinds = std::variant_size_v<Shape>;
constexpr Vec3 kUpward(0, 1, 0);

/// Of a kind, about 1 in size and off the origin. Some are very thin.
Shape anyShapeOfKind(Random& random, std::size_t kind) {
    const Vec3 center = random.inCube(0.7);
    const double thickness = random.integer(0, 2) == 0 ? 1e-4 : random.uniform(0.1, 0.5);
    const Placement squash =
        Placement().scaled({0.8, thickness, 0.4}).then(randomTurn(random)).moved(center);
    switch (kind) {
        case 0:
            return Sphere{center, thickness};
        case 1:
            return placed(Obb{.half_extents = Vec3(1)}, squash);
        case 2:
            return Capsule{center, random.inCube(1), thickness / 2};
        case 3:
            return Placed(Hull(soup(random, 4).positions), squash);
        case 4:
            return Triangle{center, random.inCube(1), random.inCube(1)};
        default:
            return random.integer(0, 1) == 0
                       ? Placed(globe(3, 0.3).collider(), squash)
                       : Placed(soup(random, 20).collider({.hollow = true}), randomTurn(random));
    }
}

Motion anyMotion(Random& random, const Vec3& from, const Vec3& to) {
    const Placement start = randomTurn(random);
    return {start.moved(from), (random.integer(0, 3) == 0 ? start : randomTurn(random)).moved(to)};
}

/// A slab with its top at y = 0, as a mesh of many triangles.
TestMesh slabFloor(int cells) {
    return cube(cells).placed(Placement().scaled({20, 1, 20}).moved({0, -1, 0}));
}

/// One of each kind, each with its lowest point at y = 0.
std::vector<Shape> shapesOnTheFloor() {
    const TestMesh block = cube(2).placed(at(kUpward));
    return {Sphere{kUpward, 1},
            Obb{kUpward, Mat3(1), Vec3(1)},
            Capsule{{-1, 1, 0}, {1, 1, 0}, 1},
            Placed(Hull(block.positions)),
            Triangle{{{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}}},
            Placed(block.collider()),
            Placed(block.collider({.hollow = true}))};
}

TEST(TimeOfImpact, NoContactIsEarlierAndNoApproachNearerForAnyPairOfKinds) {
    constexpr int kSamples = 120;

    Random random(1);
    int hits = 0;
    int misses = 0;
    for (std::size_t trial = 0; trial < 10 * kShapeKinds * kShapeKinds; ++trial) {
        SCOPED_TRACE(trial);
        const Shape a = anyShapeOfKind(random, trial % kShapeKinds);
        const Shape b = anyShapeOfKind(random, trial / kShapeKinds % kShapeKinds);
        const Vec3 side = random.direction() * 4.5;
        const Motion motion_a =
            trial % 5 == 0 ? Motion() : anyMotion(random, {}, random.inCube(0.5));
        const Motion motion_b = anyMotion(random, side, random.inCube(0.6) - side / 3.0);
        const double min_gap = trial % 7 == 0 ? 0.1 : 0;
        const auto relation_at = [&](double time, double max_gap) {
            return relate(placed(a, motion_a.at(time)), placed(b, motion_b.at(time)),
                          {.max_gap = max_gap});
        };

        const TimeOfImpact impact = getTimeOfImpact(a, motion_a, b, motion_b, {min_gap});
        ASSERT_TRUE(impact.converged && !impact.starts_overlapping);
        ++(impact.hit ? hits : misses);
        const Manifold then = relation_at(impact.time, HUGE_VAL);
        EXPECT_LE(then.depth.value(), 1e-8);
        EXPECT_NEAR(then.gap, impact.hit ? min_gap : impact.gap, 1e-8);
        EXPECT_TRUE(isNear(impact.point_a + impact.normal * then.gap, impact.point_b, 1e-7));
        EXPECT_TRUE(collides(placed(a, motion_a.at(impact.time)), Sphere{impact.point_a, 1e-7}));

        const double least = impact.hit ? min_gap : impact.gap * (1 - 2e-6) - 1e-8;
        for (int sample = 0; sample < kSamples; ++sample) {
            const double time = (impact.hit ? impact.time : 1) * sample / kSamples;
            ASSERT_GT(relation_at(time, least).gap, least) << time;
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_GT(misses, 100);
}

TEST(TimeOfImpact, NoOverlapIsMissedWhereFeaturesLineUpOrShapesStartInContact) {
    constexpr int kSamples = 24;

    Random random(6);
    const auto blocks = [&]() -> Shape {
        TestMesh mesh = cube(random.integer(1, 2));
        mesh.add(cube().placed(at(2.0 * Mat3(1)[random.integer(0, 2)])));
        return Placed(mesh.collider({.hollow = random.integer(0, 3) == 0}),
                      at(glm::round(random.inCube(3))));
    };
    int slides = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        auto [a, b] = randomPair(
            random, static_cast<Family>(trial % 4 == 0 ? random.integer(0, kFamilies - 1) : 1),
            random.integer(0, kConvexKinds - 1), random.integer(0, kConvexKinds - 1));
        a = trial % 4 >= 2 ? blocks() : a;
        b = trial % 4 == 3 ? blocks() : b;
        const Aabb box = boundingBox(b);
        const double size = trial % 4 == 0 ? glm::distance(box.min, box.max) : 1;
        const Vec3 pivot = trial % 4 == 0 ? box.min : Vec3(0);
        b = movedBy(b, -pivot);
        const Placement turn =
            Placement().rotated(Mat3(1)[trial % 3], random.integer(0, 2) == 0 ? 2 : 0);
        const Motion motion{at(pivot),
                            turn.moved(pivot + glm::round(random.inCube(1.2)) * (4 * size))};
        if (relate(a, placed(b, motion.from), {.max_gap = 0}).relation > Relation::Touching) {
            continue;
        }
        SCOPED_TRACE(trial);

        const TimeOfImpact impact = getTimeOfImpact(a, {}, b, motion, {.max_gap = 0});
        EXPECT_TRUE(impact.converged);
        slides += !impact.hit && impact.gap == 0 ? 1 : 0;
        for (int sample = 1; sample <= kSamples; ++sample) {
            const Shape moved =
                placed(b, motion.at((impact.hit ? impact.time : 1) * sample / kSamples));
            ASSERT_LE(relate(a, moved, {.max_gap = 0}).depth.value_or(HUGE_VAL),
                      100 * getTouchTolerance(a, moved))
                << describe(a) << describe(b);
        }
    }
    EXPECT_GT(slides, 100);
}

TEST(TimeOfImpact, ASolidThatFillsAHollowBoxCannotLeaveIt) {
    for (const int cuts : {1, 8}) {
        const Placed box(cube(cuts).collider({.hollow = true}));
        const Placed solid(cube(cuts).collider());
        for (const Vec3& move : {Vec3(4, 0, 0), Vec3(0, -4, 0)}) {
            const Motion leaving{{}, at(move)};
            for (const TimeOfImpact& impact : {getTimeOfImpact(box, {}, solid, leaving),
                                               getTimeOfImpact(solid, leaving, box, {})}) {
                EXPECT_TRUE(impact.hit);
                EXPECT_NEAR(impact.time, 0, 1e-8);
            }
        }
    }
}

TEST(TimeOfImpact, AnArmSwingsThroughAThinPostAtTheAngleThatTheFormulaGives) {
    const TestMesh arm = cube().placed(Placement().scaled({2, 0.01, 0.01}).moved({2, 0, 0}));
    const TestMesh post = cube().placed(Placement().scaled({0.01, 0.01, 1}).moved({2, 2, 0}));
    const double angle = std::atan2(1.99, 2.01) - std::asin(0.01 / std::hypot(1.99, 2.01));
    for (const Vec3& site : {Vec3(0), Vec3(5e6, -3e6, 1e6)}) {
        const Motion swing{at(site), Placement().rotated({0, 0, 1}, 3).moved(site)};
        for (const Shape& shape : {Shape(arm.collider()), Shape(Hull(arm.positions))}) {
            const TimeOfImpact impact = getTimeOfImpact(post.collider(), {at(site)}, shape, swing);
            const double allowed = site == Vec3(0) ? 1e-13 : 1e-7;
            EXPECT_TRUE(impact.hit);
            EXPECT_NEAR(impact.time * 3, angle, allowed);
            EXPECT_TRUE(isNear(impact.normal, {std::sin(angle), -std::cos(angle), 0}, 1e-6));
        }
    }
}

TEST(TimeOfImpact, SheetsAndFlushCubesDoNotPassThroughEachOther) {
    const Triangle sheet{{{0, -1, -1}, {0, -1, 1}, {0, 1, 0}}};
    const Motion jump{at({-1e6, 0, 0}), at({3e6, 0, 0})};
    EXPECT_NEAR(getTimeOfImpact(sheet, {}, sheet, jump).time, 0.25, 1e-13);

    const Collider block = cube().collider();
    const TimeOfImpact impact = getTimeOfImpact(block, {}, block, {at({-6, 0, 0}), at({10, 0, 0})});
    EXPECT_NEAR(impact.time, 0.25, 1e-15);
    EXPECT_TRUE(isNear(impact.normal, {-1, 0, 0}, 1e-9));
}

TEST(TimeOfImpact, AShapeOnAFloorIsBlockedOnlyByGoingIntoItOrByAWall) {
    TestMesh level = slabFloor(20);
    level.add(cube().placed(Placement().scaled({1, 5, 20}).moved({11, 5, 0})));
    Random random(2);
    for (const bool is_hollow : {false, true}) {
        const Collider floor = level.collider({.hollow = is_hollow});
        for (const Shape& shape : shapesOnTheFloor()) {
            SCOPED_TRACE(::testing::Message() << shape.index() << " on hollow " << is_hollow);
            const Placement site = is_hollow ? Placement() : randomTurn(random);
            const auto impact_of = [&](const Placement& to) {
                const TimeOfImpact impact =
                    getTimeOfImpact(floor, {site}, shape, {site, to.then(site)});
                EXPECT_TRUE(impact.converged && !impact.starts_overlapping);
                return impact;
            };
            EXPECT_FALSE(impact_of(at({-15, 0, 0})).hit);
            EXPECT_FALSE(impact_of(Placement().rotated(kUpward, 3).moved({-15, 0, 7})).hit);
            EXPECT_FALSE(impact_of(at({1, 3, 0})).hit);

            const TimeOfImpact pressed = impact_of(at({3, -1, 0}));
            EXPECT_TRUE(pressed.hit);
            EXPECT_EQ(pressed.time, 0);
            EXPECT_TRUE(isNear(pressed.normal, site.directionToWorld(kUpward), 1e-6));

            const TimeOfImpact at_wall = impact_of(at({16, 0, 0}));
            EXPECT_TRUE(at_wall.hit);
            EXPECT_NEAR(at_wall.time, (10 - boundingBox(shape).max.x) / 16, 1e-8);
        }
    }
}

TEST(TimeOfImpact, ShapesThatRollTipOrTurnTogetherEndAtOnce) {
    const Obb floor{{0, -1, 0}, Mat3(1), {20, 1, 20}};
    const Obb crate{{-1, 1, 0}, Mat3(1), Vec3(1)};
    const Motion tip{.to = Placement().rotated({0, 0, 1}, -1.5)};
    const Motion roll{at(kUpward), Placement().rotated({0, 0, 1}, -3).moved({3, 1, 0})};
    const Motion tumble{.to = Placement().rotated({1, 2, 3}, 3).moved({5, 5, 5})};
    for (const TimeOfImpact& impact :
         {getTimeOfImpact(floor, {}, crate, tip), getTimeOfImpact(floor, {}, Sphere{{}, 1}, roll),
          getTimeOfImpact(floor, tumble, crate, tumble),
          getTimeOfImpact(Sphere{{}, 1}, {}, Sphere{{3, 0, 0}, 2}, {.to = tip.to}),
          getTimeOfImpact(slabFloor(3).collider(), {}, cube().placed(at({-1, 1, 0})).collider(),
                          tip)}) {
        EXPECT_TRUE(!impact.hit && impact.converged && impact.gap == 0);
    }

    const Capsule roller{{0, 0, -1}, {0, 0, 1}, 1};
    const Motion beside{at({2, 0, 0}), Placement().rotated({0, 0, 1}, 1.5).moved({2, 0, 0})};
    const TimeOfImpact rolling = getTimeOfImpact(roller, tip, roller, beside);
    EXPECT_TRUE(!rolling.hit && rolling.converged);

    // It comes down on its next face.
    const Motion over{.to = Placement().rotated({0, 0, 1}, -2)};
    EXPECT_NEAR(getTimeOfImpact(floor, {}, crate, over).time, std::numbers::pi / 4, 1e-8);
}

TEST(TimeOfImpact, AShaftTurnsInItsBushUnlessItsCornersReachTheFlats) {
    constexpr int kSides = 48;

    const auto tube = [](double radius, double half_length) {
        const auto corner = [&](int side, double end) {
            const double angle = 2 * std::numbers::pi * side / kSides;
            return Vec3(radius * std::cos(angle), end * half_length, radius * std::sin(angle));
        };
        TestMesh mesh;
        for (int side = 0; side < kSides; ++side) {
            mesh.add(Triangle{corner(side, -1), corner(side, 1), corner(side + 1, 1)});
            mesh.add(Triangle{corner(side, -1), corner(side + 1, 1), corner(side + 1, -1)});
        }
        return mesh.collider({.hollow = true});
    };
    const double flats = std::cos(std::numbers::pi / kSides);
    const Motion screw{.to = Placement().rotated(kUpward, 3).moved({0, 0.5, 0})};
    const TimeOfImpact free = getTimeOfImpact(tube(1, 1), {}, tube(flats - 1e-3, 3), screw);
    EXPECT_FALSE(free.hit);
    EXPECT_NEAR(free.gap, 1e-3, 2e-8);
    EXPECT_NEAR(3 * getTimeOfImpact(tube(1, 1), {}, tube(0.999, 3), screw).time,
                std::numbers::pi / kSides - std::acos(flats / 0.999), 1e-9);
}

TEST(TimeOfImpact, FineFacesSlideAlongEachOtherInContactOrAtAGap) {
    const Collider floor = slabFloor(40).collider();
    const Collider block = cube(40).placed(Placement().scaled(4).moved({0, 4, 0})).collider();
    for (const double gap : {0.0, 1e-6, 0.5}) {
        const Motion slide{at({-12, gap, 1}), Placement().rotated(kUpward, 2).moved({12, gap, 0})};
        const TimeOfImpact impact = getTimeOfImpact(floor, {}, block, slide);
        EXPECT_TRUE(!impact.hit && impact.converged);
        EXPECT_NEAR(impact.gap, gap, 1e-12);
    }
}

TEST(TimeOfImpact, AnOverlapAtTheStartIsToldAndBlocksOnlyGoingDeeper) {
    const Collider floor = slabFloor(10).collider();
    for (const Shape& shape : shapesOnTheFloor()) {
        SCOPED_TRACE(shape.index());
        const auto impact_of = [&](const Vec3& to) {
            const TimeOfImpact impact =
                getTimeOfImpact(floor, {}, shape, {at({0.3, -0.1, 0.2}), at(to)});
            EXPECT_TRUE(impact.starts_overlapping);
            return impact.hit;
        };
        EXPECT_FALSE(impact_of({0.3, 3, 0.2}));
        EXPECT_FALSE(impact_of({9, -0.1, 5}));
        EXPECT_TRUE(impact_of({0.3, -0.2, 0.2}));
    }

    // Most of it is within the solid already, and the way out of a triangle is the wrong one.
    const Obb plate{{0, -2e-4, 0}, Mat3(1), {1, 1e-3, 1}};
    EXPECT_TRUE(getTimeOfImpact(floor, {}, plate, {.to = at({0, -1, 0})}).hit);
    EXPECT_FALSE(getTimeOfImpact(floor, {}, plate, {.to = at({0, 1, 0})}).hit);

    const TimeOfImpact buried = getTimeOfImpact(floor, {}, Sphere{{0, -1, 0}, 0.1}, {});
    EXPECT_TRUE(buried.hit && buried.starts_overlapping && buried.time == 0);
}

TEST(TimeOfImpact, PathsMeetInTheirOwnTimes) {
    const Sphere ball{.radius = 1};
    const Path east({{10, at({-9, 0, 0})}, {12, at({-5, 0, 0})}, {20, at({11, 0, 0})}});
    const Path late({{13, at({9, 0, 0})}, {15, at({5, 0, 0})}});
    EXPECT_NEAR(getFirstContact(ball, east, ball, late).time, 16, 1e-12);
    EXPECT_NEAR(getFirstContact(ball, east, ball, late, {.min_gap = 2}).time, 15, 1e-12);
    EXPECT_EQ(getFirstContact(ball, east, Sphere{{-7, 0, 0}, 1}, {}).time, 10);

    const TimeOfImpact passing = getFirstContact(ball, east, Sphere{{1, 5, 0}, 1}, {});
    EXPECT_FALSE(passing.hit);
    EXPECT_NEAR(passing.gap, 3, 4e-6);
    EXPECT_NEAR(passing.time, 15, 0.01);
    EXPECT_EQ(getFirstContact(ball, east, Sphere{{1, 5, 0}, 1}, {}, {.max_gap = 2.9}).gap,
              HUGE_VAL);

    EXPECT_TRUE(isRefused("waypoint 1", [] { Path({{1, {}}, {1, {}}}); }));
    EXPECT_TRUE(isRefused("scale it alike",
                          [&] { getTimeOfImpact(ball, {}, ball, {.to = Placement().scaled(2)}); }));
}

TEST(ShapeSweep, FindsTheEarliestObjectOfAScene) {
    Random random(3);
    std::vector<SceneObject> objects;
    objects.reserve(30);
    for (int index = 0; index < 30; ++index) {
        objects.push_back({globe(2, 0.2).collider(), randomTurn(random).moved(random.inCube(8))});
    }
    const Scene scene(objects);
    int hits = 0;
    for (std::size_t trial = 0; trial < 120; ++trial) {
        const Shape shape = anyShapeOfKind(random, trial % kShapeKinds);
        const Motion motion = anyMotion(random, random.direction() * 20.0, random.inCube(8));
        double first = HUGE_VAL;
        for (const SceneObject& object : objects) {
            const TimeOfImpact impact =
                getTimeOfImpact(object.collider, {object.placement}, shape, motion, {.max_gap = 0});
            first = impact.hit ? std::min(first, impact.time) : first;
        }
        const std::optional<SweepHit> hit = sweepShape(scene, shape, motion);
        ASSERT_EQ(hit.has_value(), first <= 1) << trial;
        EXPECT_NEAR(hit ? hit->fraction : 0, hit ? first : 0, 1e-9);
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 30);
}

TEST(ShapeSweep, SlidesOverTheSeamsBetweenObjects) {
    World world;
    for (int tile = 0; tile < 8; ++tile) {
        world.add({tile % 2 == 0 ? Shape(cube().collider()) : Shape(Obb{.half_extents = Vec3(1)}),
                   at({2 * tile, tile == 7 ? -0.999 : -1, 0})});
    }
    for (const Shape& shape : shapesOnTheFloor()) {
        EXPECT_FALSE(sweepShape(world, shape, {.to = at({10, 0, 0})})) << shape.index();
        EXPECT_EQ(sweepShape(world, shape, {.to = at({20, 0, 0})}).value().object, 7U);
    }
}

TEST(Continuous, AnObjectsOwnShapeIsSweptAsItTurns) {
    World world;
    const ObjectId post = world.add({Capsule{{2, 2, -1}, {2, 2, 1}, 0.01}});
    const ObjectId forearm =
        world.add({.shape = Capsule{{0, 0, 0}, {4, 0, 0}, 0.01}, .motion_threshold = 0.1});
    world.move(forearm, Placement().rotated({0, 0, 1}, 2));

    const Detection& detection = world.detect();
    EXPECT_TRUE(detection.collisions.empty());
    ASSERT_EQ(detection.swept.size(), 1U);
    EXPECT_TRUE(detection.swept[0].swept == forearm && detection.swept[0].other == post);
    EXPECT_NEAR(2 * detection.swept[0].hit.fraction,
                std::numbers::pi / 4 - std::asin(0.02 / std::sqrt(8)), 1e-12);
}

TEST(Continuous, AStillSweptBallReportsAWallThatPassesOrSwingsThroughIt) {
    for (const int bystanders : {0, 20}) {
        for (const double swept_radius : {0.0, 0.5}) {
            World world;
            for (int index = 0; index < bystanders; ++index) {
                world.add(ballAt({50, 3 * index, 0}));
            }
            const ObjectId ball = world.add({Sphere{.radius = 0.5}, {}, {}, 0, swept_radius, 0.1});
            const ObjectId wall = world.add({Obb{.half_extents = {0, 2, 2}}, at({-5, 0, 0})});
            world.move(wall, at({5, 0, 0}));
            SweptCollision met = world.detect().swept.at(0);
            EXPECT_TRUE(met.swept == ball && met.other == wall);
            EXPECT_NEAR(met.hit.fraction, 0.45, 1e-12);

            world.teleport(wall, Placement().rotated({0, 0, 1}, 1).moved({0, -1, 0}));
            world.move(wall, Placement().rotated({0, 0, 1}, -1).moved({0, -1, 0}));
            met = world.detect().swept.at(0);
            EXPECT_NEAR(1 - 2 * met.hit.fraction, std::asin(0.5), 1e-12);
        }
    }
}

}  // namespace
}  // namespace kouten::test
