#include <algorithm>
#include <numbers>

#include <gtest/gtest.h>

#include <kouten/collision.h>

#include "tests/support/expectations.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

Vec2 unitAt(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

double planarCross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// A shape, and the same as the points within `radius` of an anticlockwise outline.
struct PlanarSample {
    PlanarShape shape;
    std::vector<Vec2> outline;
    double radius = 0;
};

PlanarSample planarSample(Random& random, int kind, const Vec2& center, double size) {
    const Vec2 half = size * Vec2(random.uniform(0.1, 1), random.uniform(0.1, 1));
    if (kind == 0) {
        return {Disk{center, half.x}, {center}, half.x};
    }

    const double angle = kind == 1 ? 0 : random.uniform(-7, 7);
    std::vector<Vec2> outline{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (kind == 3) {
        outline.resize(random.integer(3, 9));
        double step = 0;
        for (Vec2& corner : outline) {
            corner = unitAt((step++ + random.uniform(0, 0.9)) * 2 * std::numbers::pi /
                            static_cast<double>(outline.size()));
        }
    }
    for (Vec2& corner : outline) {
        corner = center + (corner.x * half.x * unitAt(angle) +
                           corner.y * half.y * unitAt(angle + std::numbers::pi / 2));
    }

    if (kind == 1) {
        return {AlignedRectangle{center - half, center + half}, outline};
    }
    if (kind == 2) {
        return {TurnedRectangle{center, half, angle}, outline};
    }
    ConvexPolygon polygon{outline};
    if (random.integer(0, 1) == 0) {
        std::ranges::reverse(polygon.corners);
    }
    return {polygon, outline};
}

/// The least distance from a corner of `a` to an edge of `b`; 0 if it is inside, or edges cross.
double cornerToOutline(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
    double least = INFINITY;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Vec2 step = a[(i + 1) % a.size()] - a[i];
        bool is_inside = b.size() > 1;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const Vec2 edge = b[(j + 1) % b.size()] - b[j];
            const Vec2 offset = a[i] - b[j];
            const double along = b.size() == 1 ? 0 : glm::dot(offset, edge) / glm::dot(edge, edge);
            const bool crosses = planarCross(edge, offset) * planarCross(edge, offset + step) < 0 &&
                                 planarCross(step, offset) * planarCross(step, offset - edge) < 0;
            least = std::min(
                least, crosses ? 0 : glm::distance(offset, edge * std::clamp(along, 0.0, 1.0)));
            is_inside = is_inside && planarCross(edge, offset) > 0;
        }
        least = is_inside ? 0 : least;
    }
    return least;
}

/// Not positive if they meet.
double planarDistance(const PlanarSample& a, PlanarSample b, const Vec2& move = Vec2(0)) {
    for (Vec2& corner : b.outline) {
        corner += move;
    }
    return std::min(cornerToOutline(a.outline, b.outline), cornerToOutline(b.outline, a.outline)) -
           a.radius - b.radius;
}

void expectProjection(const ProjectionInterval& projection, const PlanarSample& sample,
                      const Vec2& axis, double tolerance) {
    const auto place = [&](const Vec2& corner) { return glm::dot(corner, axis); };
    const auto [low, high] = std::ranges::minmax(sample.outline, {}, place);
    EXPECT_NEAR(projection.min, place(low) - sample.radius, tolerance);
    EXPECT_NEAR(projection.max, place(high) + sample.radius, tolerance);
}

TEST(Planar, TheAxisSeparatesOrShowsTheShortestWayOut) {
    Random random(1);
    int collisions = 0;
    for (int trial = 0; trial < 3200; ++trial) {
        SCOPED_TRACE(trial);
        const double size = std::array{1.0, 1e-7, 1e20, 1.0, 1.0}[trial % 5];
        const Vec2 place = trial % 5 == 4 ? Vec2(5e6, -3e6) : Vec2(0);
        const double tolerance = 1e-14 * (size + place.x);
        const PlanarSample a =
            planarSample(random, trial % 4, place + Vec2(random.inCube(size)), size);
        const PlanarSample b =
            planarSample(random, trial / 4 % 4, place + Vec2(random.inCube(size)), size);

        const PlanarRelation relation = relatePlanar(a.shape, b.shape);
        const Projection& widest = relation.widest;
        ASSERT_EQ(relation.collides, planarDistance(a, b) <= 0);
        EXPECT_NEAR(relatePlanar(b.shape, a.shape).widest.gap, widest.gap, tolerance);
        EXPECT_NEAR(glm::length(widest.axis), 1, 1e-15);
        EXPECT_EQ(widest.b.min - widest.a.max, widest.gap);
        expectProjection(widest.a, a, widest.axis, tolerance);
        expectProjection(widest.b, b, widest.axis, tolerance);
        for (const Projection& tried : relation.tried) {
            expectProjection(tried.a, a, tried.axis, tolerance);
            expectProjection(tried.b, b, tried.axis, tolerance);
            EXPECT_LE(tried.gap, widest.gap);
        }

        if (relation.collides) {
            ++collisions;
            EXPECT_GT(planarDistance(a, b, widest.axis * (tolerance - widest.gap)), 0);
            EXPECT_LE(planarDistance(a, b, unitAt(trial) * widest.gap * 0.999), 0);
        } else {
            EXPECT_GT(widest.gap, 0);
        }
    }
    EXPECT_NEAR(collisions, 1600, 800);
}

TEST(Planar, DisksThatTouchCollide) {
    const Disk disk{{0, 0}, 2};
    const PlanarRelation touching = relatePlanar(disk, Disk{{3, 4}, 3});
    EXPECT_TRUE(touching.collides);
    EXPECT_EQ(touching.widest.gap, 0);
    EXPECT_EQ(touching.widest.axis, Vec2(0.6, 0.8));
    EXPECT_FALSE(relatePlanar(disk, Disk{{3, 4}, 3 - 1e-13}).collides);
    EXPECT_TRUE(relatePlanar(Disk{{0, 0}, 0.1}, Disk{{0.8, 0}, 0.7}).collides);
    EXPECT_TRUE(relatePlanar(disk, AlignedRectangle{{2, -1}, {3, 1}}).collides);
    EXPECT_EQ(relatePlanar(disk, disk).widest.gap, -4);
}

TEST(Planar, RectanglesThatTouchDoNotCollide) {
    const AlignedRectangle unit{{0, 0}, {1, 1}};
    const PlanarRelation touching = relatePlanar(unit, AlignedRectangle{{-1, 0.5}, {0, 3}});
    EXPECT_FALSE(touching.collides);
    EXPECT_EQ(touching.widest.gap, 0);
    EXPECT_EQ(touching.widest.axis, Vec2(-1, 0));
    EXPECT_EQ(touching.tried.size(), 2U);
    EXPECT_FALSE(relatePlanar(unit, AlignedRectangle{{1, 1}, {2, 2}}).collides);
    EXPECT_TRUE(relatePlanar(unit, AlignedRectangle{{std::nextafter(1, 0), 0}, {2, 1}}).collides);
    EXPECT_FALSE(relatePlanar(unit, ConvexPolygon{{{2, 0}, {0, 2}, {2, 2}}}).collides);

    for (int step = 0; step < 100; ++step) {
        const double angle = 0.1 * step;
        const TurnedRectangle plank{{1, 2}, {3, 1}, angle};
        const auto beside = [&](double distance) {
            return relatePlanar(
                plank, TurnedRectangle{plank.center + distance * unitAt(angle), {2, 5}, angle});
        };
        EXPECT_FALSE(beside(5).collides);
        EXPECT_EQ(beside(5).widest.gap, 0);
        EXPECT_TRUE(beside(5 - 1e-12).collides);
    }
    EXPECT_EQ(relatePlanar(unit, TurnedRectangle{{0, 0}, {1, 1}, 0.3}).tried.size(), 4U);
}

TEST(Planar, APolygonMayRepeatCornersAndHaveThemAlongAnEdge) {
    for (int step = 0; step < 100; ++step) {
        const Vec2 tip = unitAt(step);
        const Vec2 other = unitAt(step + 1);
        const ConvexPolygon polygon{
            {{0, 0}, tip * 0.3, tip * 0.7, tip, tip, other, other / 3.0, {0, 0}}};
        EXPECT_TRUE(relatePlanar(polygon, Disk{(tip + other) / 3.0, 0}).collides);
    }
}

TEST(Planar, RefusesBadShapes) {
    const auto refuses = [](std::string_view words, const PlanarShape& shape) {
        return isRefused(words, [&] { relatePlanar(Disk{}, shape); });
    };
    EXPECT_TRUE(refuses("concave at 1, 1", ConvexPolygon{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}}));
    EXPECT_TRUE(
        refuses("concave at 1, 1", ConvexPolygon{{{0, 4}, {1, 1}, {1, 1}, {4, 0}, {0, 0}}}));
    EXPECT_TRUE(refuses("convex", ConvexPolygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}));
    EXPECT_TRUE(refuses("crosses itself", ConvexPolygon{{unitAt(0), unitAt(2.5), unitAt(5),
                                                         unitAt(7.5), unitAt(10)}}));
    EXPECT_TRUE(refuses("one line", ConvexPolygon{{{0, 0}, {1, 1}, {2, 2}}}));
    EXPECT_TRUE(refuses("three corners", ConvexPolygon{}));
    EXPECT_TRUE(refuses("finite", ConvexPolygon{{{0, 0}, {1, NAN}, {2, 2}}}));
    EXPECT_TRUE(refuses("radius", Disk{{0, 0}, -1}));
    EXPECT_TRUE(refuses("min", AlignedRectangle{{1, 0}, {0, 1}}));
    EXPECT_TRUE(refuses("finite", TurnedRectangle{{0, 0}, {1, 1}, INFINITY}));
}

}  // namespace
}  // namespace kouten::test
