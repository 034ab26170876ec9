#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

using Outline = std::vector<Vec3>;

/// In the plane z = 0, with a notch from x = 1 to 2 above y = 1.
const Outline letter_u{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0},
                       {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};

void expectPolygons(const Outline& a, const Outline& b, Relation relation, double gap = 0) {
    for (const Manifold& manifold : {relatePolygons(a, b), swapped(relatePolygons(b, a))}) {
        EXPECT_EQ(manifold.relation, relation) << b[0];
        EXPECT_NEAR(manifold.gap, gap, 1e-15) << b[0];
    }
}

TEST(PolygonPair, TheNotchOfAConcavePolygonIsEmpty) {
    expectPolygons(letter_u, {{1.25, 2, -1}, {1.5, 2, -1}, {1.25, 2, 1}}, Relation::Separate, 0.25);
    expectPolygons(letter_u, {{0.25, 2, -1}, {0.5, 2, -1}, {0.25, 2, 1}}, Relation::Intersecting);
    expectPolygons(letter_u, {{1, 2, -1}, {2, 2, -1}, {2, 2, 1}, {1, 2, 1}}, Relation::Touching);
}

TEST(PolygonPair, CoplanarPolygonsTouchOrStandApart) {
    expectPolygons(letter_u, letter_u, Relation::Touching);
    expectPolygons(letter_u, {{0.2, 0.2, 0}, {0.8, 0.2, 0}, {0.2, 0.8, 0}}, Relation::Touching);
    expectPolygons(letter_u, {{1.25, 2, 0}, {1.75, 2, 0}, {1.5, 9, 0}}, Relation::Separate, 0.25);
}

TEST(PolygonPair, SquaresThatCrossAlongTheirDiagonalsIntersect) {
    expectPolygons({{-1, 0, 0}, {0, -1, 0}, {1, 0, 0}, {0, 1, 0}},
                   {{-1, 0, 0}, {0, 0, -1}, {1, 0, 0}, {0, 0, 1}}, Relation::Intersecting);
}

TEST(PolygonPair, APolygonWithoutAreaIsASegmentOrAPoint) {
    const Outline point(3, Vec3(0.5, 0.5, 2));
    const Outline pin{{0.5, 0.5, 1}, {0.5, 0.5, -1}, {0.5, 0.5, 0.5}};
    expectPolygons(letter_u, point, Relation::Separate, 2);
    expectPolygons(letter_u, pin, Relation::Intersecting);
    expectPolygons(pin, point, Relation::Separate, 1);
    expectPolygons(pin, pin, Relation::Touching);
    EXPECT_TRUE(isRefused("three", [&] { relatePolygons(pin, std::span(pin).first(2)); }));
}

TEST(PolygonPair, TrianglesAgreeWithThePlainFormulas) {
    Random random(8);
    for (int trial = 0; trial < 500; ++trial) {
        const Triangle a{random.inCube(1), random.inCube(1), random.inCube(1)};
        const Triangle b{random.inCube(1), random.inCube(1), random.inCube(1)};
        const double gap = gapOfTriangles(a, b);
        expectPolygons({a.begin(), a.end()}, {b.begin(), b.end()},
                       gap > 0 ? Relation::Separate : Relation::Intersecting, gap);
    }
}

}  // namespace
}  // namespace kouten::test
