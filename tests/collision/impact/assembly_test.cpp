#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include <gmpxx.h>

#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

using FlawCounts = std::array<std::size_t, 4>;

FlawCounts countFlaws(const TestMesh& mesh) {
    const Flaws flaws = getFlaws(mesh.collider());
    return {flaws.holes.size(), flaws.flipped.size(), flaws.duplicates.size(),
            flaws.self_intersections.size()};
}

/// For whole coordinates, whose products are exact: the stretch of a line that a triangle covers
/// in the plane of another. It is empty unless the triangle has corners on both sides.
std::vector<mpq_class> stretchInPlane(const Triangle& triangle, const Triangle& plane,
                                      const Vec3& line) {
    const Vec3 normal = glm::cross(plane[1] - plane[0], plane[2] - plane[0]);
    std::vector<mpq_class> places;
    bool has_both_sides = false;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& from = triangle[corner];
        const Vec3& to = triangle[(corner + 1) % 3];
        const double start = glm::dot(normal, from - plane[0]);
        const double end = glm::dot(normal, to - plane[0]);
        has_both_sides = has_both_sides || start * end < 0;
        if (start * end <= 0 && start != end) {
            places.emplace_back(mpq_class(start * glm::dot(line, to) - end * glm::dot(line, from)) /
                                mpq_class(start - end));
        }
    }
    std::ranges::sort(places);
    return has_both_sides ? places : std::vector<mpq_class>();
}

TEST(Flaws, CleanSolidsHaveNoneEvenWhereTheyAbut) {
    Random random(1);
    TestMesh blocks = cube(2);
    blocks.add(cube(3).placed(at({2, 0.5, 0.25})));
    for (const TestMesh& mesh : {globe(9, 0.3), cube(7).placed(randomTurn(random)), blocks}) {
        EXPECT_EQ(countFlaws(mesh), FlawCounts{});
    }
}

TEST(Flaws, NamesHolesFlippedAndRepeatedTriangles) {
    TestMesh mesh = cube(4);
    const Triangle lost = mesh.corners(190);
    mesh.triangles.erase(mesh.triangles.begin() + 190);
    std::swap(mesh.triangles[0][0], mesh.triangles[0][1]);
    const auto [a, b, c] = mesh.corners(50);
    mesh.add(Triangle{c, b, a});

    const Flaws flaws = getFlaws(mesh.collider());
    EXPECT_EQ(flaws.flipped, std::vector<std::uint32_t>{0});
    EXPECT_EQ(flaws.duplicates, std::vector<std::uint32_t>{191});
    ASSERT_EQ(flaws.holes.size(), 1U);
    ASSERT_EQ(flaws.holes[0].size(), 4U);
    EXPECT_TRUE(std::is_permutation(lost.begin(), lost.end(), flaws.holes[0].begin()));

    // Two borders that touch at a corner, and one that ends on a solid's edge.
    TestMesh sheets = cube();
    sheets.add(Triangle{{{5, 0, 0}, {6, 0, 0}, {6, 1, 0}}});
    sheets.add(Triangle{{{5, 0, 0}, {4, 0, 0}, {4, 1, 0}}});
    sheets.add(Triangle{{{1, 1, 1}, {1, 1, -1}, {2, 2, 0}}});
    EXPECT_EQ(countFlaws(sheets), (FlawCounts{3, 0, 0, 0}));
}

TEST(Flaws, ASurfaceThatPassesThroughAFaceAlongItsOwnEdgeCrossesIt) {
    TestMesh mesh;
    mesh.add(Triangle{{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}});
    mesh.add(Triangle{{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
    EXPECT_EQ(countFlaws(mesh)[3], 0U);
    mesh.add(Triangle{{{1, 0, 0}, {-1, 0, 0}, {0, -1, 0}}});
    EXPECT_EQ(countFlaws(mesh)[3], 2U);
}

TEST(Flaws, SelfIntersectionsOnALatticeAreThoseOfRationalArithmetic) {
    Random random(2);
    int crossings = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        TestMesh mesh;
        for (int index = 0; index < 2; ++index) {
            mesh.add(Triangle{glm::round(random.inCube(1.7)), glm::round(random.inCube(1.7)),
                              glm::round(random.inCube(1.7))});
        }
        const Triangle a = mesh.corners(0);
        const Triangle b = mesh.corners(1);
        const Vec3 line =
            glm::cross(glm::cross(a[1] - a[0], a[2] - a[0]), glm::cross(b[1] - b[0], b[2] - b[0]));
        const std::vector<mpq_class> of_a = stretchInPlane(a, b, line);
        const std::vector<mpq_class> of_b = stretchInPlane(b, a, line);
        const bool cross =
            !of_a.empty() && !of_b.empty() &&
            std::max(of_a.front(), of_b.front()) < std::min(of_a.back(), of_b.back());
        ASSERT_EQ(countFlaws(mesh)[3], cross ? 1U : 0U) << trial;
        crossings += cross ? 1 : 0;
    }
    EXPECT_GT(crossings, 300);
}

TEST(Flaws, AModelWithFansHasTheCrossingsOfItsPairsOfTriangles) {
    // The fan goes twice round its apex, in waves, and so through itself.
    Random random(4);
    TestMesh mesh = soup(random, 30);
    const auto rim = [](double step) {
        return Vec3(std::cos(step / 12), std::sin(step / 9.7) / 3, std::sin(step / 12));
    };
    for (int step = 0; step < 150; ++step) {
        mesh.add(Triangle{Vec3(0), rim(step), rim(step + 1)});
    }

    std::vector<std::array<std::uint32_t, 2>> expected;
    for (std::uint32_t a = 0; a < mesh.triangles.size(); ++a) {
        for (std::uint32_t b = a + 1; b < mesh.triangles.size(); ++b) {
            TestMesh pair;
            pair.add(mesh.corners(a));
            pair.add(mesh.corners(b));
            if (countFlaws(pair)[3] == 1) {
                expected.push_back({a, b});
            }
        }
    }
    EXPECT_GE(expected.back()[0], 30U);
    EXPECT_EQ(getFlaws(mesh.collider()).self_intersections, expected);
}

TEST(Clashes, AreThePairsThatCollideNestedAndDeepestFirst) {
    Random random(3);
    const Collider block = cube().collider();
    std::vector<Shape> parts{Placed(block, at({20, 0, 0})), Sphere{{20, 0, 0}, 0.5},
                             Placed(block, at({22, 0, 0}))};
    for (int index = 0; index < 40; ++index) {
        parts.emplace_back(Placed(block, randomTurn(random).moved(random.inCube(6))));
    }
    std::size_t colliding = 0;
    std::size_t deep = 0;
    for (std::size_t a = 0; a < parts.size(); ++a) {
        for (std::size_t b = a + 1; b < parts.size(); ++b) {
            colliding += collides(parts[a], parts[b]) ? 1 : 0;
            deep += relate(parts[a], parts[b]).depth.value_or(9) > 0.4 ? 1 : 0;
        }
    }

    const std::vector<Clash> clashes = findClashes(parts);
    ASSERT_EQ(clashes.size(), colliding);
    EXPECT_TRUE(clashes[0].b == 1 && clashes[0].manifold.gap == 0.5);
    EXPECT_EQ(clashes.back().manifold.relation, Relation::Touching);
    EXPECT_TRUE(std::ranges::is_sorted(
        clashes, {}, [](const Clash& clash) { return -clash.manifold.depth.value_or(9); }));
    EXPECT_EQ(findClashes(parts, {.max_depth = 0.4}).size(), deep);
    EXPECT_EQ(findClashes(parts, {.max_depth = 0}).size(), colliding - 1);
}

}  // namespace
}  // namespace kouten::test
