#include "core/src/geometry/polygon/triangulation.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "core/src/geometry/polygon/outline_sweep.h"
#include "core/src/geometry/predicates.h"
#include "tests/models/obj_support.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

using Polygon = std::vector<Vec2>;

double shoelaceArea(const Polygon& polygon) {
    long double twice = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& next = polygon[(i + 1) % polygon.size()];
        twice += static_cast<long double>(polygon[i].x) * next.y -
                 static_cast<long double>(polygon[i].y) * next.x;
    }
    return static_cast<double>(twice / 2);
}

/// Whether the triangles' edges cancel each other, but for those of the outline.
bool haveTheOutlineAsBorder(const std::vector<TriangleIndices>& triangles, std::size_t corners) {
    std::map<std::pair<std::size_t, std::size_t>, int> balance;
    const auto run = [&](std::size_t from, std::size_t to) {
        balance[{std::min(from, to), std::max(from, to)}] += from < to ? 1 : -1;
    };
    for (const auto& [a, b, c] : triangles) {
        run(a, b);
        run(b, c);
        run(c, a);
    }
    for (std::size_t corner = 0; corner < corners; ++corner) {
        run((corner + 1) % corners, corner);
    }
    return triangles.size() == corners - 2 &&
           std::all_of(balance.begin(), balance.end(), [](auto edge) { return edge.second == 0; });
}

/// With the right border, triangles that all run the polygon's way cover it exactly once.
::testing::AssertionResult isCovered(const Polygon& polygon, const Placement& placement = {}) {
    std::vector<Vec3> corners;
    for (const Vec2& point : polygon) {
        corners.push_back(placement.pointToWorld(Vec3(point, 0)));
    }
    std::vector<TriangleIndices> triangles;
    const Outline outline = triangulate(corners, triangles);

    double area = 0;
    for (const auto& [a, b, c] : triangles) {
        area += std::abs(shoelaceArea({polygon[a], polygon[b], polygon[c]}));
    }
    const double expected = std::abs(shoelaceArea(polygon));
    if (outline == Outline::Sound && haveTheOutlineAsBorder(triangles, polygon.size()) &&
        std::abs(area - expected) <= 1e-10 * expected) {
        return ::testing::AssertionSuccess();
    }
    auto failure = ::testing::AssertionFailure();
    failure << "area " << area << " of " << expected << ", sound " << (outline == Outline::Sound);
    for (std::size_t i = 0; i < std::min<std::size_t>(polygon.size(), 200); ++i) {
        failure << " {" << polygon[i].x << ", " << polygon[i].y << "},";
    }
    return failure;
}

/// The same from each starting corner, and in both directions.
::testing::AssertionResult isAlwaysCovered(Polygon polygon) {
    for (std::size_t step = 0; step < 2 * polygon.size(); ++step) {
        std::rotate(polygon.begin(), polygon.begin() + 1, polygon.end());
        if (step == polygon.size()) {
            std::reverse(polygon.begin(), polygon.end());
        }
        if (auto result = isCovered(polygon); !result) {
            return result;
        }
    }
    return ::testing::AssertionSuccess();
}

/// A random tour, with each crossing undone by reversing the stretch between the two edges.
Polygon randomSimplePolygon(Random& random, int size) {
    Polygon p;
    while (std::ssize(p) < size) {
        p.emplace_back(random.inCube(1));
    }
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (int i = 0; i < size; ++i) {
            for (int j = i + 2; j < size; ++j) {
                const Vec2& end = p[(j + 1) % size];
                if (turnSign(p[i], p[i + 1], p[j]) * turnSign(p[i], p[i + 1], end) < 0 &&
                    turnSign(p[j], end, p[i]) * turnSign(p[j], end, p[i + 1]) < 0) {
                    std::reverse(p.begin() + i + 1, p.begin() + j + 1);
                    has_changed = true;
                }
            }
        }
    }
    return p;
}

/// The outline of squares stuck together one by one, each along one edge. It is full of corners in
/// line, of corners that touch, and of slits and bridges that run round holes.
Polygon randomPolyomino(Random& random, int tries) {
    Polygon outline{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    std::vector<Vec2> centres{{0.5, 0.5}};
    for (int i = 0; i < tries; ++i) {
        const int edge = random.integer(0, static_cast<int>(outline.size()) - 1);
        const Vec2 from = outline[edge];
        const Vec2 to = outline[(edge + 1) % outline.size()];
        const Vec2 outward(to.y - from.y, from.x - to.x);
        const Vec2 centre = (from + to + outward) / 2.0;
        if (std::find(centres.begin(), centres.end(), centre) == centres.end()) {
            centres.push_back(centre);
            outline.insert(outline.begin() + edge + 1, {from + outward, to + outward});
        }
    }
    return outline;
}

Polygon withoutStraightCorners(const Polygon& polygon) {
    Polygon corners;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& before = polygon[(i + polygon.size() - 1) % polygon.size()];
        if (polygon[i] - before != polygon[(i + 1) % polygon.size()] - polygon[i]) {
            corners.push_back(polygon[i]);
        }
    }
    return corners;
}

TEST(Triangulation, KeepsTheAreaOfRandomSimplePolygonsWhereverTheyLie) {
    Random random(1);
    for (int trial = 0; trial < 600; ++trial) {
        const Polygon polygon = randomSimplePolygon(random, 4 + trial % 40);
        const double size = std::pow(10, random.integer(-7, 7));
        const Placement turned = Placement().scaled(size).rotated(random.direction(), trial);
        ASSERT_TRUE(isCovered(polygon, turned.moved(random.inCube(5e6 * size))));
    }
}

TEST(Triangulation, CoversOutlinesThatTouchThemselves) {
    Random random(2);
    for (int trial = 0; trial < 600; ++trial) {
        const Polygon polygon = randomPolyomino(random, 1 + trial % 120);
        const Placement turned = Placement().rotated(random.direction(), trial);
        ASSERT_TRUE(isCovered(polygon));
        ASSERT_TRUE(isCovered(withoutStraightCorners(polygon)));
        ASSERT_TRUE(isCovered(polygon, turned));
    }
}

TEST(Triangulation, CoversHolesIslandsSpikesAndRepeats) {
    // A hole on a bridge, and one that touches the middle of an edge.
    EXPECT_TRUE(isAlwaysCovered(
        {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}));
    EXPECT_TRUE(isAlwaysCovered(
        {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {3, 1}, {2, 0}, {1, 1}, {0, 0}}));

    // Three islands, joined by threads that meet at an angle.
    EXPECT_TRUE(isAlwaysCovered({{0, 0},
                                 {5, 5},
                                 {10, 0},
                                 {11, -2},
                                 {12, 0},
                                 {10, 0},
                                 {5, 5},
                                 {6, 6},
                                 {4, 6},
                                 {5, 5},
                                 {0, 0},
                                 {-2, 0},
                                 {-1, -2}}));

    // A bent spike, and corners given twice.
    EXPECT_TRUE(isAlwaysCovered({{0, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 0}, {2, 0}, {2, 2}, {0, 2}}));
    EXPECT_TRUE(isAlwaysCovered({{0, 0}, {2, 1}, {2, 1}, {4, 0}, {2, 3}, {2, 3}, {0, 0}}));
    EXPECT_TRUE(isAlwaysCovered({{0, 0}, {1, 1}, {3, 3}, {2, 2}, {5, 5}}));
}

TEST(Triangulation, CoversOutlinesThatCrossByRoundingAlone) {
    const Polygon spiked{{0, 0}, {5, 0}, {3, 0}, {3, 2}, {3, 7}, {3, 3}, {0, 3}};
    const Polygon pinched{{0, 0}, {6, 0}, {6, 4}, {3, 0}, {0, 4}};
    Random random(8);
    for (int trial = 0; trial < 300; ++trial) {
        const Placement far = Placement().rotated(random.direction(), trial).moved(Vec3(5e6));
        ASSERT_TRUE(isCovered(spiked, far));
        ASSERT_TRUE(isCovered(pinched, far));
    }
}

TEST(Triangulation, CornersInLineGiveNoSlivers) {
    Random random(3);
    const Polygon square{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 3}, {1, 3}, {0, 3}, {0, 2}};
    const Polygon wedge{{0, 0}, {1, 0}, {3, 0}, {1, 1}};
    for (int trial = 0; trial < 400; ++trial) {
        const Polygon& polygon = trial % 2 == 0 ? square : wedge;
        const Placement turned = Placement().rotated(random.direction(), trial);
        std::vector<Vec3> corners;
        for (const Vec2& point : polygon) {
            corners.push_back(turned.pointToWorld(Vec3(point, 0)));
        }
        std::vector<TriangleIndices> triangles;
        triangulate(corners, triangles);
        for (const auto& [a, b, c] : triangles) {
            ASSERT_GE(shoelaceArea({polygon[a], polygon[b], polygon[c]}), 0.5) << trial;
        }
    }
}

TEST(Triangulation, QuadsAreCutFromCornerZeroUnlessThatLeavesThem) {
    const std::vector<Vec3> bent{{0, 0, 0}, {9, 0, 4}, {9, 1, 0}, {0, 1, 4}};
    const std::vector<Vec3> dart{{0, 0, 0}, {2, 1, 0.1}, {4, 0, 0}, {2, 3, 0}};
    Random random(4);
    for (int trial = 0; trial < 100; ++trial) {
        const Placement turned = Placement().rotated(random.direction(), trial);
        const auto cut = [&](std::vector<Vec3> corners) {
            for (Vec3& corner : corners) {
                corner = turned.pointToWorld(corner);
            }
            std::vector<TriangleIndices> triangles;
            triangulate(corners, triangles);
            return triangles;
        };
        EXPECT_EQ(cut(bent), (std::vector<TriangleIndices>{{0, 1, 2}, {0, 2, 3}}));
        EXPECT_EQ(cut(dart), (std::vector<TriangleIndices>{{1, 2, 3}, {1, 3, 0}}));
    }
}

TEST(Triangulation, CrossingOutlinesAreReportedAndLeaveNoCrack) {
    Random random(5);
    std::vector<Vec3> scribble(300);
    std::generate(scribble.begin(), scribble.end(), [&] { return random.inCube(1); });
    const std::vector<Vec3> bow_tie{{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::vector<Vec3> pentagram{{0, 3, 0}, {-2, -3, 0}, {3, 1, 0}, {-3, 1, 0}, {2, -3, 0}};

    for (const std::vector<Vec3>& corners : {scribble, bow_tie, pentagram}) {
        std::vector<TriangleIndices> triangles;
        EXPECT_EQ(triangulate(corners, triangles), Outline::Crossing);
        EXPECT_TRUE(haveTheOutlineAsBorder(triangles, corners.size()));
    }
}

TEST(Triangulation, TheSweepCutsSimpleOutlinesAndNeverCutsOthersWrongly) {
    Random random(6);
    for (int trial = 0; trial < 600; ++trial) {
        const bool is_simple = trial % 3 == 0;
        Polygon polygon = is_simple ? randomSimplePolygon(random, 3 + trial % 50)
                                    : randomPolyomino(random, trial % 40);
        if (shoelaceArea(polygon) < 0) {
            std::reverse(polygon.begin(), polygon.end());
        }
        if (trial % 3 == 2) {
            std::swap(polygon[0], polygon[trial % polygon.size()]);
        }

        const auto triangles = sweepOutline(polygon);
        ASSERT_TRUE(triangles ? haveTheOutlineAsBorder(*triangles, polygon.size()) : !is_simple);
        for (const auto& [a, b, c] : triangles.value_or(std::vector<TriangleIndices>())) {
            ASSERT_GT(shoelaceArea({polygon[a], polygon[b], polygon[c]}), 0);
        }
    }
}

TEST(Triangulation, CoversAThicketOfSpikes) {
    constexpr int kCorners = 100'000;
    Random random(7);
    Polygon star;
    for (int i = 0; i < kCorners; ++i) {
        const double angle = 2 * std::numbers::pi * i / kCorners;
        star.push_back(random.uniform(0.2, 1) * Vec2(std::cos(angle), std::sin(angle)));
    }
    EXPECT_TRUE(isCovered(star));
}

TEST(Triangulation, CoversHugeCombsAndSpirals) {
    constexpr int kHalf = 10'000;
    Polygon comb{{-kHalf, 0}, {1, 0}};
    Polygon spiral(std::size_t{2} * kHalf);
    for (int i = 0; i < kHalf; ++i) {
        comb.insert(comb.end(), {{-i, i % 2 == 0 ? 1 : kHalf}, {-i, i % 2 == 0 ? kHalf : 1}});

        const double angle = 2 * std::numbers::pi + i * 0.02;
        const Vec2 spoke(std::cos(angle), std::sin(angle));
        spiral[i] = (angle + 3) * spoke;
        spiral[2 * kHalf - 1 - i] = angle * spoke;
    }
    EXPECT_TRUE(isCovered(comb));
    EXPECT_TRUE(isCovered(comb, Placement().rotated({1, 2, 3}, 0.7)));
    EXPECT_TRUE(isCovered(spiral, Placement().rotated({1, 2, 3}, 0.7)));
}

}  // namespace
}  // namespace kouten::test
