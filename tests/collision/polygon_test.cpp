#include <algorithm>
#include <cmath>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Polygon, AConcaveOutlineIsHitExactlyWhereItIsSolid) {
    // A U: the rectangle 6 by 4, less the notch 2 < x < 4, y > 1.
    const std::vector<Vec2> outline{{0, 0}, {3, 0}, {6, 0}, {6, 4}, {4, 4},
                                    {4, 1}, {2, 1}, {2, 4}, {0, 4}};
    const auto is_solid = [](double x, double y) {
        return x >= 0 && x <= 6 && y >= 0 && y <= 4 && !(x > 2 && x < 4 && y > 1);
    };
    const auto lifted = [](const Vec2& p) { return Vec3(p.x, p.y, p.x / 2 + p.y / 4); };

    for (std::size_t start = 0; start < outline.size(); ++start) {
        std::vector<Vec3> corners;
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            corners.push_back(lifted(outline[(start + corner) % outline.size()]));
        }
        for (const Vec3& direction :
             {Vec3(0, 0, -1), Vec3(1, 2, 4), Vec3(8, 1, 1), Vec3(1, -8, 1)}) {
            for (int cell = 0; cell < 15 * 11; ++cell) {
                const Vec2 place = Vec2(cell % 15 - 1, cell / 15 - 1) / 2.0;
                const auto hit =
                    getPolygonIntersection(corners, {lifted(place) - direction, direction});
                ASSERT_EQ(hit.has_value(), is_solid(place.x, place.y))
                    << "start " << start << ", at " << lifted(place) << " along " << direction;
                if (hit) {
                    EXPECT_EQ(hit->point, lifted(place));
                    EXPECT_TRUE(isNear(hit->normal, glm::normalize(Vec3(-2, -1, 4)), 1e-15));
                    EXPECT_EQ(hit->front_face, glm::dot(direction, hit->normal) < 0);
                }
            }
        }
    }
}

TEST(Polygon, ARayFromTheNotchOfATurnedOutlineMisses) {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const Placement turn = Placement().rotated(random.direction(), random.uniform(0, 6));
        std::vector<Vec3> corners{{2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 0}, {2, 0, 0}};
        for (Vec3& corner : corners) {
            corner = turn.pointToWorld(corner);
        }
        const Vec3 direction = turn.directionToWorld({0.1, 0.2, trial % 2 == 0 ? 1 : -1});
        ASSERT_FALSE(
            getPolygonIntersection(corners, {turn.pointToWorld({1.3, 1.2, 0}), direction}));
    }
}

TEST(Polygon, FollowsTheRulesOfARay) {
    const std::vector<Vec3> quad{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    EXPECT_EQ(getPolygonIntersection(quad, {{0.1, 0.5, 2}, {0, 0, -7}})->distance, 2);
    EXPECT_EQ(getPolygonIntersection(quad, {{0.1, 0.5, 2}, {0, 0, -7}})->triangle, 1U);
    EXPECT_FALSE(getPolygonIntersection(quad, {{0.1, 0.5, 2}, {0, 0, 1}}));
    EXPECT_FALSE(getPolygonIntersection(quad, {{-1, 0.5, 0}, {1, 0, 0}}));
    EXPECT_FALSE(getPolygonIntersection(quad, {{0.1, 0.5, 2}, {0, 0, -1}, 0, 1.9}));
    EXPECT_FALSE(
        getPolygonIntersection(quad, {{0.1, 0.5, -2}, {0, 0, 1}}, {.cull_back_faces = true}));
}

TEST(Polygon, RefusesTooFewOrBadCorners) {
    const Ray ray{{0, 0, 1}, {0, 0, -1}};
    EXPECT_TRUE(
        isRefused("three corners", [&] { getPolygonIntersection(std::vector<Vec3>(2), ray); }));
    EXPECT_TRUE(
        isRefused("finite", [&] { getPolygonIntersection(std::vector(3, Vec3(NAN)), ray); }));
}

}  // namespace
}  // namespace kouten::test
