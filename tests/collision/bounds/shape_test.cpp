#include <algorithm>

#include <gtest/gtest.h>

#include <kouten/collision.h>

#include "tests/collision/bounds/point_sets.h"
#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// One of each kind, about 2 across and near the origin.
std::vector<Shape> shapeOfEachKind(Random& random) {
    const Mat3 rotation = randomTurn(random).linear();
    return {Sphere{random.inCube(0.3), random.uniform(0.5, 1)},
            Obb{random.inCube(0.3), random.integer(0, 1) == 0 ? rotation : -rotation,
                Vec3(0.7) + random.inCube(0.5)},
            Capsule{random.inCube(1), random.inCube(1), random.uniform(0.3, 0.7)},
            Placed(Hull(pointsInCube(random, 30)), randomPlacement(random, 0.3)),
            Triangle{random.inCube(2), random.inCube(2), random.inCube(2)},
            Placed(globe(3, 0.2).collider(), randomPlacement(random, 0.3))};
}

bool isRoundShape(const Shape& shape) {
    return std::holds_alternative<Sphere>(shape) || std::holds_alternative<Capsule>(shape);
}

/// From the nearest point of the capsule's axis.
Vec3 offsetFromAxis(const Capsule& capsule, const Vec3& point) {
    const Vec3 axis = capsule.to - capsule.from;
    const double along =
        glm::dot(point - capsule.from, axis) / std::max(glm::dot(axis, axis), 1e-300);
    return point - capsule.from - axis * std::clamp(along, 0.0, 1.0);
}

double meshVolume(const ShapeMesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        volume += glm::dot(glm::cross(mesh.positions[a], mesh.positions[b]), mesh.positions[c]) / 6;
    }
    return volume;
}

TEST(ShapeRay, HitsAFlatSidedShapeWhereItHitsItsMesh) {
    Random random(1);
    std::array<int, std::variant_size_v<Shape>> hits{};
    for (int trial = 0; trial < 10; ++trial) {
        for (const Shape& shape : shapeOfEachKind(random)) {
            const ShapeMesh mesh = toMesh(shape);
            const Collider collider(mesh.positions, mesh.triangles);
            for (int shot = 0; shot < 200 && !isRoundShape(shape); ++shot) {
                const Vec3 origin = random.inCube(2);
                const Ray ray{origin, random.inCube(1) - origin, random.uniform(0, 1),
                              random.uniform(1, 5)};
                const QueryOptions options{.cull_back_faces = shot % 3 == 0};
                const auto expected = getModelIntersection(collider, ray, options);
                const auto hit = getShapeIntersection(shape, ray, options);
                ASSERT_EQ(hit.has_value(), expected.has_value()) << shape.index();
                if (hit && expected) {
                    ++hits[shape.index()];
                    EXPECT_NEAR(hit->distance, expected->distance, 1e-11);
                    EXPECT_TRUE(isNear(hit->point, expected->point, 1e-11));
                    EXPECT_TRUE(isNear(hit->normal, expected->normal, 1e-11));
                    EXPECT_EQ(hit->front_face, expected->front_face);
                }
            }
        }
    }
    EXPECT_EQ(std::ranges::count_if(hits, [](int count) { return count > 100; }), 4);
}

TEST(ShapeRay, HitsACapsuleWhereAMarchFirstCrossesItsSurface) {
    Random random(2);
    int hits = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const Vec3 from = random.inCube(1);
        const Capsule capsule{from, trial % 7 == 0 ? from : random.inCube(1),
                              random.uniform(0.2, 0.8)};
        Ray ray{random.inCube(1.5), random.direction()};
        if (trial % 7 == 1) {
            ray.direction = glm::normalize(capsule.to - capsule.from);
        }
        const auto is_inside = [&](double distance) {
            return glm::length(offsetFromAxis(capsule, ray.origin + ray.direction * distance)) <
                   capsule.radius;
        };

        const auto hit = getShapeIntersection(capsule, ray);
        for (int step = 1; step < 500; ++step) {
            ASSERT_EQ(is_inside((hit ? hit->distance : 6) * step / 500), is_inside(0)) << trial;
        }
        if (hit) {
            ++hits;
            EXPECT_TRUE(isNear(hit->point, ray.origin + ray.direction * hit->distance, 1e-13));
            EXPECT_TRUE(
                isNear(offsetFromAxis(capsule, hit->point), hit->normal * capsule.radius, 1e-13));
            EXPECT_EQ(hit->front_face, !is_inside(0));
            EXPECT_EQ(getShapeIntersection(capsule, ray, {.cull_back_faces = true}).has_value(),
                      hit->front_face);
        }
    }
    EXPECT_GT(hits, 150);
}

TEST(ShapeRay, GivesTheSameHitAtAnyScaleAndPlace) {
    Random random(3);
    for (const Placement& place : scalesAndPlaces()) {
        for (const Shape& shape : shapeOfEachKind(random)) {
            for (int shot = 0; shot < 20; ++shot) {
                const Vec3 origin = random.direction() * 5.0;
                const Ray ray{origin, random.inCube(0.5) - origin};
                const auto expected = getShapeIntersection(shape, ray);
                const auto hit = getShapeIntersection(placed(shape, place),
                                                      {place.pointToWorld(origin), ray.direction});
                ASSERT_EQ(hit.has_value(), expected.has_value());
                if (hit && expected) {
                    EXPECT_NEAR(hit->distance / place.linear()[0][0], expected->distance, 1e-7);
                }
            }
        }
    }
}

TEST(ShapeRay, MeetsTheFrontOfAFlatHullFromEitherSideAndMissesASegment) {
    const Placed flat(Hull(rings(8, {0})));
    for (const double side : {-1.0, 1.0}) {
        const Hit hit =
            getShapeIntersection(flat, {{0.1, 0.2, 2 * side}, {0, 0, -side}}).value_or(Hit{});
        EXPECT_EQ(hit.distance, 2);
        EXPECT_EQ(hit.normal, Vec3(0, 0, side));
    }
    EXPECT_FALSE(getShapeIntersection(Placed(Hull(rings(2, {0}))), {{0, 0, 1}, {0, 0, -1}}));
}

TEST(ShapeRay, RefusesBadShapesAndRays) {
    EXPECT_TRUE(isRefused("radius", [] { getShapeIntersection(Sphere{{}, -1}, {{}, {1, 0, 0}}); }));
    EXPECT_TRUE(isRefused("direction", [] { getShapeIntersection(Sphere{{}, 1}, {}); }));
}

TEST(ShapeMesh, EnclosesTheShapesVolume) {
    constexpr double kPi = std::numbers::pi;
    EXPECT_NEAR(meshVolume(toMesh(Sphere{{1, 2, 3}, 2}, 200)), 32 * kPi / 3, 0.02);
    EXPECT_NEAR(meshVolume(toMesh(Capsule{{1, 2, 3}, {4, 6, 3}, 1}, 200)), 5 * kPi + 4 * kPi / 3,
                0.01);
    EXPECT_NEAR(meshVolume(toMesh(Sphere{{1, 2, 3}, 1}, 4)), 4.0 / 3, 1e-13);

    const Placement mirror = Placement().scaled({1, -2, 3}).moved({1, 2, 3});
    EXPECT_NEAR(meshVolume(toMesh(Obb{{1, 2, 3}, -Mat3(1), {1, 2, 3}})), 48, 1e-12);
    EXPECT_NEAR(meshVolume(toMesh(Placed(Hull(cube().positions), mirror))), 48, 1e-12);
    EXPECT_NEAR(meshVolume(toMesh(Placed(cube().collider(), mirror))), 48, 1e-12);
    EXPECT_TRUE(isRefused("sides", [] { toMesh(Sphere{}, 2); }));
}

/// How far a point is outside a convex shape, or at least positive if it is.
double excessOver(const Shape& shape, const Vec3& point) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        return glm::distance(point, sphere->center) - sphere->radius;
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return glm::length(offsetFromAxis(*capsule, point)) - capsule->radius;
    }
    if (const auto* box = std::get_if<Obb>(&shape)) {
        const Vec3 excess = glm::abs((point - box->center) * box->axes) - box->half_extents;
        return std::max({excess.x, excess.y, excess.z});
    }
    double nearest = INFINITY;
    for (const Vec3& position : toMesh(shape).positions) {
        nearest = std::min(nearest, glm::distance(position, point));
    }
    return nearest;
}

TEST(PlacedShape, ContainsTheImageAndLiesInItsBoundingBox) {
    Random random(4);
    for (int trial = 0; trial < 10; ++trial) {
        const Placement placement = randomPlacement(random, 5);
        for (const Shape& shape : shapeOfEachKind(random)) {
            const Shape image = placed(shape, placement);
            const Aabb box = boundingBox(image);
            ASSERT_EQ(image.index(), shape.index());
            for (const Vec3& point : placedPoints(toMesh(shape, 16).positions, placement)) {
                ASSERT_LE(excessOver(image, point), 1e-13) << shape.index();
                ASSERT_TRUE(isNear(glm::clamp(point, box.min, box.max), point, 1e-13));
            }
        }
    }
}

TEST(PlacedShape, DoesNotGrowWhenItIsRotatedScaledOrMirrored) {
    Random random(5);
    for (int trial = 0; trial < 50; ++trial) {
        const double factor = trial % 2 == 0 ? 2 : -0.5;
        const Placement placement = randomTurn(random).scaled(factor).moved(random.inCube(1));
        for (const Shape& shape : shapeOfEachKind(random)) {
            if (!std::holds_alternative<Triangle>(shape)) {
                EXPECT_NEAR(meshVolume(toMesh(placed(shape, placement), 8)),
                            meshVolume(toMesh(shape, 8)) * std::pow(std::abs(factor), 3), 1e-10);
            }
        }
        EXPECT_EQ(placed(Sphere{{}, 0.3}, randomTurn(random)).radius, 0.3);
    }
}

TEST(PlacedShape, GrowsByTheGreatestStretch) {
    Random random(6);
    for (const Vec3& factors :
         {Vec3(1, 2, 3), Vec3(3, 3, 1), Vec3(1, -3, 1), Vec3(3, 1e-3, 1e-3)}) {
        const Placement placement = randomTurn(random).scaled(factors).then(randomTurn(random));
        const double radius = placed(Sphere{{}, 1}, placement).radius;
        EXPECT_GE(radius, 3 - 1e-14);
        EXPECT_LE(radius, 3 + 1e-6);
    }

    const Obb stretched = placed(Obb{.half_extents = {1, 1, 0}}, Placement().scaled({2, -5, 3}));
    EXPECT_EQ(stretched.half_extents, Vec3(2, 5, 0));
}

TEST(PlacedShape, AnAlignedBoxKeepsEveryPointAsAShape) {
    Random random(7);
    for (int trial = 0; trial < 100; ++trial) {
        const Points points = placedPoints(pointsInCube(random, 5), Placement().moved(Vec3(5e6)));
        const Obb box = toObb(boundingBox(points));
        for (const Vec3& point : points) {
            ASSERT_LE(excessOver(box, point), 0);
        }
    }
}

}  // namespace
}  // namespace kouten::test
