// What outlives the thing that it came from is safe, or is refused.

#include <utility>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

double heightOf(TargetView target) {
    return getModelIntersection(target, {{0.25, 9, 0.5}, {0, -1, 0}}).value().point.y;
}

Scene cubeAtHeight(double height) {
    return Scene({{cube().collider(), Placement().moved({0, height, 0})}});
}

TEST(Target, KeepsWhatItWasMadeFrom) {
    const Target of_collider = cube().collider();
    const Target of_temporary = cubeAtHeight(1);
    Scene scene = cubeAtHeight(2);
    const Target of_scene = scene;
    scene = cubeAtHeight(3);

    EXPECT_EQ(heightOf(of_collider), 1);
    EXPECT_EQ(heightOf(of_temporary), 2);
    EXPECT_EQ(heightOf(of_scene), 3);
    EXPECT_EQ(heightOf(scene), 4);
}

TEST(Target, FollowsItsWorldAndOutlivesIt) {
    World world;
    const ObjectId low = world.add({cube().collider()});
    const ObjectId high = world.add({cube().collider(), Placement().moved({0, 5, 0})});
    const Target all = world;
    const Target without_high = world.without(high);
    world.move(low, Placement().moved({0, 1, 0}));
    world = World();

    EXPECT_EQ(heightOf(all), 6);
    EXPECT_EQ(heightOf(without_high), 2);
}

TEST(WorldLifetime, OneThatWasMovedFromRefusesCallsUntilItIsAssigned) {
    std::vector<World> worlds(2);
    const ObjectId id = worlds[0].add({Sphere{{0, 0, 0}, 1}});
    worlds[1] = std::move(worlds[0]);
    EXPECT_TRUE(worlds[1].contains(id));
    EXPECT_TRUE(isRefused("moved from", [&] { worlds[0].detect(); }));
    EXPECT_TRUE(isRefused("moved from", [&] { heightOf(worlds[0]); }));

    worlds[0] = World();
    EXPECT_EQ(worlds[0].size(), 0U);
}

TEST(WorldLifetime, AnIdFromAnotherWorldIsRefused) {
    World first;
    World second;
    const ObjectId id = first.add({Sphere{{0, 0, 0}, 1}});
    second.add({Sphere{{0, 0, 0}, 1}});
    EXPECT_FALSE(second.contains(id));
    EXPECT_TRUE(isRefused("does not come from this world", [&] { second.remove(id); }));
    EXPECT_EQ(second.size(), 1U);
}

}  // namespace
}  // namespace kouten::test
