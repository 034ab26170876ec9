#include <cmath>
#include <stdexcept>

#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

TEST(World, ReadsBackWhatWasSet) {
    World world;
    const ObjectId id = world.add({Sphere{{1, 0, 0}, 2}, at({0, 5, 0}), {2, 6}, 77, 0.5, 0.25});
    EXPECT_EQ(std::get<Sphere>(world.object(id).shape).center, Vec3(1, 0, 0));
    EXPECT_EQ(std::get<Sphere>(world.placedShape(id)).center, Vec3(1, 5, 0));
    EXPECT_EQ(world.object(id).user, 77U);

    world.setShape(id, Capsule{{0, 0, 0}, {1, 0, 0}, 1});
    world.move(id, at({0, 0, 3}));
    world.setFilter(id, {4, 1});
    world.setUser(id, 78);
    world.setSweep(id, 0.75, 2);
    const WorldObject& object = world.object(id);
    EXPECT_EQ(std::get<Capsule>(world.placedShape(id)).to, Vec3(1, 0, 3));
    EXPECT_TRUE(object.placement == at({0, 0, 3}) && object.filter == PairFilter({4, 1}));
    EXPECT_TRUE(object.user == 78 && object.swept_radius == 0.75 && object.motion_threshold == 2);
    EXPECT_EQ(world.ids(), std::vector{id});
    EXPECT_EQ(world.idAt(id.index), id);
}

TEST(World, AStaleIdIsNeverAnotherObject) {
    World world;
    EXPECT_TRUE(isRefused("does not come from this world", [&] { world.object({}); }));
    const ObjectId old = world.add(ballAt({0, 0, 0}));
    EXPECT_TRUE(isRefused("does not come from this world", [&] { world.remove({}); }));
    world.remove(old);
    EXPECT_TRUE(isRefused("no object with the index 0", [&] { world.idAt(old.index); }));

    const ObjectId young = world.add(ballAt({0, 0, 0}));
    ASSERT_EQ(young.index, old.index);
    EXPECT_FALSE(world.contains(old));
    EXPECT_TRUE(isRefused("stale", [&] { world.remove(old); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.move(old, {}); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.teleport(old, {}); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.setShape(old, Sphere()); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.setFilter(old, {}); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.setUser(old, 1); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.setSweep(old, 1, 1); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.placedShape(old); }));
    EXPECT_TRUE(isRefused("stale", [&] { world.without(old); }));
    EXPECT_TRUE(world.contains(young));
}

TEST(World, AFailedCallChangesNothing) {
    EXPECT_TRUE(isRefused("max_contacts", [] { World({.max_contacts = 0}); }));
    EXPECT_TRUE(isRefused("threads", [] { World({.threads = -1}); }));

    World world;
    const ObjectId id = world.add(ballAt({0, 0, 0}, 2));
    world.add(ballAt({1, 0, 0}));
    world.detect();

    const Placement too_large = Placement().scaled(1e50);
    EXPECT_TRUE(isRefused("radius", [&] { world.add(ballAt({0, 0, 0}, -1)); }));
    EXPECT_TRUE(isRefused("1e50", [&] { world.add({Sphere{.radius = 2}, too_large}); }));
    EXPECT_TRUE(isRefused("swept radius", [&] { world.add({.shape = {}, .swept_radius = -1}); }));
    EXPECT_TRUE(isRefused("1e50", [&] { world.move(id, too_large); }));
    EXPECT_TRUE(
        isRefused("half extents", [&] { world.setShape(id, Obb{.half_extents = Vec3(-1)}); }));
    EXPECT_TRUE(isRefused("swept radius", [&] { world.setSweep(id, -1, 0); }));
    EXPECT_TRUE(isRefused("threshold", [&] { world.setSweep(id, 1, NAN); }));

    EXPECT_EQ(world.size(), 2U);
    EXPECT_TRUE(world.object(id).placement == Placement() && world.object(id).swept_radius == 0);
    EXPECT_EQ(getModelIntersection(world, {{0, 9, 0}, {0, -1, 0}}).value().distance, 7);
    const Detection& detection = world.detect();
    EXPECT_EQ(detection.collisions.size(), 1U);
    EXPECT_EQ(detection.tested_pairs, 0U);
    EXPECT_EQ(world.add(ballAt({0, 0, 0})), ObjectId({2, 1}));
}

TEST(World, MarksPairsThatBeginAndEnd) {
    World world;
    const ObjectId a = world.add(ballAt({0, 0, 0}));
    const ObjectId b = world.add(ballAt({1.5, 0, 0}));
    world.setUser(b, 7);
    const Collision first = world.detect().collisions.at(0);
    EXPECT_TRUE(first.a == a && first.b == b && first.began);
    EXPECT_NEAR(first.manifold.depth.value(), 0.5, 1e-15);
    EXPECT_FALSE(world.detect().collisions.at(0).began);

    const std::vector<EndedCollision> parted{{a, b, 0, 7}};
    world.setFilter(a, {.mask = 2});
    EXPECT_EQ(world.detect().ended, parted);
    EXPECT_TRUE(world.detect().ended.empty());
    world.setFilter(b, {.group = 2});
    EXPECT_TRUE(world.detect().collisions.at(0).began);

    // Two more objects pass through the slot, and the second collides in its turn.
    world.remove(b);
    world.remove(world.add(ballAt({1, 0, 0})));
    const ObjectId c = world.add({Sphere{{1, 0, 0}, 1}, {}, {.group = 2}});
    const Detection& detection = world.detect();
    EXPECT_EQ(detection.ended, parted);
    EXPECT_TRUE(detection.collisions.at(0).b == c && detection.collisions.at(0).began);
}

TEST(World, TestsOnlyAdmittedPairsThatHaveChanged) {
    int calls = 0;
    bool fails = false;
    Dispatcher dispatcher;
    dispatcher.setRoutine<Sphere, Sphere>(
        [&](const Sphere& a, const Sphere& b, const auto& options) {
            ++calls;
            return fails ? throw std::runtime_error("no") : relate(a, b, options);
        });
    World world;
    world.setDispatcher(dispatcher);
    const ObjectId end = world.add(ballAt({0, 0, 0}));
    world.add(ballAt({1.5, 0, 0}));
    const ObjectId other_end = world.add(ballAt({3, 0, 0}));
    world.add({Sphere{.radius = 9}, {}, {.mask = 0}});
    EXPECT_EQ(world.detect().candidate_pairs, 2U);
    EXPECT_EQ(calls, 2);

    world.move(end, at({0.25, 0, 0}));
    world.move(other_end, at({3, 0, 0}));
    EXPECT_EQ(world.detect().collisions.size(), 2U);
    EXPECT_EQ(calls, 3);

    // A routine that throws loses nothing.
    fails = true;
    world.move(end, at({0, 1.9, 0}));
    EXPECT_THROW(world.detect(), std::runtime_error);
    fails = false;
    const Detection& detection = world.detect();
    EXPECT_EQ(detection.ended.size(), 1U);
    EXPECT_FALSE(detection.collisions.at(0).manifold.contacts.empty());
}

TEST(World, KeepsShapesThatOnlyTouch) {
    for (const auto& [size, origin] : {std::pair(1e-7, 0.0), {1.0, 0.0}, {1e9, 0.0}, {1.0, 5e6}}) {
        const auto relation_across = [&, size = size, origin = origin](double gap) {
            World world;
            const Obb box{.half_extents = Vec3(size)};
            const ObjectId id = world.add({box, at({origin, 0, 0})});
            world.add({box, at({origin + (2 + gap) * size, 0, 0})});
            const std::vector<Collision>& found = world.detect().collisions;
            EXPECT_EQ(getCollidingObjects(world.without(id), world.placedShape(id)).size(),
                      found.size());
            return found.empty() ? Relation::Separate : found[0].manifold.relation;
        };
        EXPECT_EQ(relation_across(3e-9), Relation::Touching) << size;
        EXPECT_EQ(relation_across(1e-6), Relation::Separate) << size;
    }
}

TEST(World, FindsAnObjectInsideAModel) {
    World world;
    const Collider room = cube().collider();
    const ObjectId id = world.add({Placed(room), Placement().scaled(5)});
    world.add(ballAt({1, 1, 1}));
    EXPECT_EQ(world.detect().collisions.at(0).manifold.relation, Relation::Contains);
    EXPECT_EQ(std::get<Placed<Collider>>(world.placedShape(id)).model.triangles().data(),
              room.triangles().data());
}

TEST(World, AnswersRaysAndPointsOnConvexShapes) {
    World world;
    const ObjectId ball = world.add(ballAt({0, 0, 0}));
    const ObjectId box = world.add({Obb{.half_extents = Vec3(1)}, at({4, 0, 0}), {.group = 2}});
    const World moved = std::move(world);

    const Ray ray{{-3, 0, 0}, {1, 0, 0}};
    const auto distances = [&](TargetView target, const QueryOptions& options) {
        std::vector<double> list;
        for (const Hit& hit : getAllIntersections(target, ray, options)) {
            list.push_back(hit.distance);
        }
        return list;
    };
    EXPECT_EQ(distances(moved, {}), std::vector<double>({2, 4, 6, 8}));
    EXPECT_EQ(distances(moved, {.cull_back_faces = true}), std::vector<double>({2, 6}));
    EXPECT_EQ(distances(moved, {.mask = 2}), std::vector<double>({6, 8}));
    EXPECT_EQ(distances(moved.without(box), {}), std::vector<double>({2, 4}));

    EXPECT_EQ(getSignedDistance(moved, {0.25, 0, 0}), -0.75);
    EXPECT_EQ(getSignedDistance(moved.without(ball), {0.25, 0, 0}), 2.75);
    EXPECT_FALSE(isInside(moved, {3, 0, 0}));
    EXPECT_EQ(getClosestPoint(moved, {4, 3, 0}),
              ClosestPoint({2, {4, 1, 0}, {0, 1, 0}, box.index, 0}));
}

TEST(World, AnEmptyOneHasNothingToFind) {
    World world;
    for (int round = 0; round < 2; ++round) {
        std::vector<std::optional<Hit>> hits(1);
        getModelIntersection(world, std::vector<Ray>{{{0, 0, 0}, {1, 0, 0}}}, hits);
        EXPECT_FALSE(hits[0] || getClosestPoint(world, {0, 0, 0}));
        EXPECT_FALSE(sweepSphere(world, {{-9, 0, 0}, 1}, {9, 0, 0}));
        EXPECT_TRUE(getCollidingObjects(world, Sphere{.radius = 1e50}).empty());
        EXPECT_TRUE(world.detect().collisions.empty());

        const ObjectId id = world.add(ballAt({0, 0, 0}));
        EXPECT_TRUE(isInside(world, {0, 0, 0}));
        world.remove(id);
    }
}

TEST(Overlaps, WorkOnCollidersAndOnScenes) {
    using Indices = std::vector<std::uint32_t>;
    const Collider box = cube().collider();
    EXPECT_EQ(getCollidingObjects(box, Sphere{{2, 0, 0}, 1}), Indices{0});
    EXPECT_EQ(getCollidingObjects(box, Sphere{{2, 2, 0}, 1.2}), Indices{});

    const Scene scene({{box}, {box, at({4, 0, 0}), 2}, {box, at({9, 0, 0})}});
    EXPECT_EQ(getCollidingObjects(scene, Sphere{{2, 0, 0}, 1}), Indices({0, 1}));
    EXPECT_EQ(getCollidingObjects(scene, Sphere{{2, 0, 0}, 1}, {.mask = 2}), Indices{1});
    EXPECT_TRUE(isRefused("radius", [&] { getCollidingObjects(scene, Sphere{.radius = -1}); }));
}

}  // namespace
}  // namespace kouten::test
