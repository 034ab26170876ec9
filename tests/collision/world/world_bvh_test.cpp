// The BVH over a world's objects, when changes and queries alternate. Its shape is checked, as that
// is what makes queries logarithmic.

#include <algorithm>
#include <cmath>

#include "collision/src/scene/scene_data.h"
#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

struct BvhShape {
    std::size_t depth = 0;
    std::size_t leaves = 0;

    /// The nodes and leaves that a search for the probed point opens.
    std::size_t visits = 0;
};

void surveyNode(const detail::Bvh& bvh, detail::Link link, std::size_t depth, const Vec3& probe,
                bool is_visited, BvhShape& shape) {
    shape.visits += is_visited ? 1 : 0;
    if (link.isLeaf()) {
        ++shape.leaves;
        return;
    }
    shape.depth = std::max(shape.depth, depth);
    for (std::size_t slot = 0; slot < detail::kWidth; ++slot) {
        const detail::Link child = bvh.node(link).children[slot];
        const detail::FloatBox box = bvh.node(link).boxAt(slot);
        if (!child.isEnd()) {
            const bool holds = !box.clippedTo(bvh.frame.toBvh(Aabb{probe, probe})).isEmpty();
            surveyNode(bvh, child, depth + 1, probe, is_visited && holds, shape);
        }
    }
}

BvhShape survey(TargetView world, const Vec3& probe) {
    BvhShape shape;
    surveyNode(detail::Access::sceneOf(world).bvh(), detail::Bvh::root(), 1, probe, true, shape);
    return shape;
}

bool findsBall(const World& world, ObjectId id) {
    const Vec3 center = world.object(id).placement.translation();
    return hasIntersection(world, {center, {1, 2, 3}, 0, 1.5});
}

constexpr int kManyBalls = 3000;

TEST(WorldBvh, StaysShallowInWhateverOrderObjectsCome) {
    const std::vector<std::function<Vec3(int)>> layouts{
        [](int i) { return Vec3(3 * i, 0, 0); },
        [](int) { return Vec3(1, 2, 3); },
        [](int i) { return Vec3(std::cos(i), std::sin(i), 0) * (9 * std::pow(1.005, i)); },
    };
    for (const auto& position_of : layouts) {
        World world;
        for (int i = 0; i < kManyBalls; ++i) {
            ASSERT_TRUE(findsBall(world, world.add(ballAt(position_of(i)))));
            if (i % 100 == 99) {
                const BvhShape shape = survey(world, Vec3(0));
                ASSERT_EQ(shape.leaves, world.size());
                ASSERT_LE(shape.depth, 16U);
            }
        }
    }
}

TEST(WorldBvh, StaysTightAsObjectsWanderOverAHugeFloor) {
    Random random(3);
    World world;
    std::vector<ObjectId> balls(kManyBalls);
    std::ranges::generate(balls, [&] { return world.add(ballAt(random.inCube(50))); });
    ASSERT_TRUE(findsBall(world, balls[0]));
    world.add({Obb{{0, -60, 0}, Mat3(1), {1e5, 1, 1e5}}});

    for (int step = 0; step < 10 * kManyBalls; ++step) {
        const ObjectId id = balls[random.integer(0, kManyBalls - 1)];
        const Placement& placement = world.object(id).placement;
        world.move(id, step % 4 == 0 ? at(random.inCube(50)) : placement.moved(random.inCube(2)));
        ASSERT_TRUE(findsBall(world, id));
        if (step % 500 == 0) {
            ASSERT_LE(survey(world, random.inCube(50)).visits, 40U);
        }
    }
}

TEST(WorldBvh, FollowsAnObjectFarAwayAndBack) {
    Random random(4);
    World world;
    for (int i = 0; i < 500; ++i) {
        world.add(ballAt(random.inCube(30)));
    }
    const ObjectId rover = world.add(ballAt({0, 0, 0}));
    for (int exponent = 2; exponent < 50; ++exponent) {
        const double distance = std::pow(10, exponent);
        world.move(rover, Placement().scaled(distance / 8).moved({distance, 0, 0}));
        const auto hit = getModelIntersection(world, {{distance / 2, 0, 0}, {1, 0, 0}});
        ASSERT_EQ(hit.value().object, rover.index);
        ASSERT_TRUE(findsBall(world, world.idAt(exponent)));
    }
    world.move(rover, {});
    EXPECT_LE(survey(world, Vec3(0)).visits, 20U);
}

}  // namespace
}  // namespace kouten::test
