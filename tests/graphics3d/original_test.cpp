#include "tests/graphics3d/scene_support.h"

namespace kouten::graphics3d {
namespace {

// The numbers in this file are what the VCSSL runtime of August 2020 printed for the same calls.

using AsTheOriginal = SceneTest;

TEST_F(AsTheOriginal, RaysAtATriangle) {
    const int triangle = newTrianglePolygon(0, 0, 0, 1, 0, 0, 0, 1, 0);
    const auto cast = [&](const Vec3& start, const Vec3& direction) {
        return fire(getPolygonIntersection, triangle, start, direction);
    };
    const Vec3 up(0, 0, 1);
    EXPECT_TRUE(strikes(cast({0.2, 0.3, 1}, -up), {0.2, 0.3, 0}, up));
    EXPECT_TRUE(strikes(cast({0.2, 0.3, -1}, up), {0.2, 0.3, 0}, up));
    EXPECT_TRUE(strikes(cast({0.2, 0.3, 1}, {0.5, 0, -5}), {0.3, 0.3, 0}, up));
    EXPECT_TRUE(strikes(cast({0.2, 0.3, 0}, up), {0.2, 0.3, 0}, up));
    EXPECT_TRUE(strikes(cast({0.5, 0.5, 1}, -up), {0.5, 0.5, 0}, up));
    EXPECT_TRUE(strikes(cast({0, 0, 1}, -up), {0, 0, 0}, up));
    EXPECT_FALSE(cast({0.2, 0.3, 1}, up));
    EXPECT_FALSE(cast({0.5, -1e-9, 1}, -up));
    EXPECT_FALSE(cast({-1, 0.2, 0}, {1, 0, 0}));
    EXPECT_FALSE(cast({0.2, 0.3, 1}, {0, 0, 0}));

    reversePolygon(triangle);
    EXPECT_TRUE(strikes(cast({0.2, 0.3, 1}, -up), {0.2, 0.3, 0}, -up));
    EXPECT_FALSE(fire(getPolygonIntersection, newPointPolygon(0, 0, 0, 0.5), up, -up));
}

TEST_F(AsTheOriginal, RaysAtABox) {
    const int box = newBoxModel(1, 2, 3);
    const auto cast = [&](const Vec3& start, const Vec3& direction) {
        return fire(getModelIntersection, box, start, direction);
    };
    EXPECT_TRUE(strikes(cast({0, 9, 0}, {0, -1, 0}), {0, 1, 0}, {0, 1, 0}));
    EXPECT_TRUE(strikes(cast({-9, 0, 0}, {1, 0, 0}), {-0.5, 0, 0}, {-1, 0, 0}));
    EXPECT_TRUE(strikes(cast({0, 0, 0}, {0, 0, 1}), {0, 0, 1.5}, {0, 0, 1}));
    EXPECT_FALSE(cast({9, 9, 9}, {0, 1, 0}));

    moveModel(box, 3, 0, 0);
    rotModelZ(box, kHalfTurn / 2);
    EXPECT_TRUE(strikes(cast({0, 9, 0}, {0, -1, 0}), {0, 3.5, 0}, {0, 1, 0}));
    scaleModel(box, 1, 2, 1);
    EXPECT_TRUE(strikes(cast({0, 19, 0}, {0, -1, 0}), {0, 7, 0}, {0, 1, 0}));
}

TEST_F(AsTheOriginal, FacesOfTheStandardModels) {
    const int box = newBoxModel(1, 2, 3);
    const int sphere = newSphereModel(1, 2, 3, 6, 4);
    const int tube = newTubeModel(1, 2, 3, 6, 2);
    const int disk = newDiskModel(1, 2, 6);

    struct Row {
        int model;
        int face;
        Triangle first_corners;
    };

    const std::vector<Row> rows{
        {box, 0, {{{-0.5, -1, 1.5}, {0.5, -1, 1.5}, {0.5, 1, 1.5}}}},
        {box, 1, {{{-0.5, -1, -1.5}, {-0.5, 1, -1.5}, {0.5, 1, -1.5}}}},
        {box, 2, {{{0.5, -1, 1.5}, {0.5, -1, -1.5}, {0.5, 1, -1.5}}}},
        {box, 3, {{{-0.5, 1, 1.5}, {-0.5, 1, -1.5}, {-0.5, -1, -1.5}}}},
        {box, 4, {{{-0.5, -1, 1.5}, {-0.5, -1, -1.5}, {0.5, -1, -1.5}}}},
        {box, 5, {{{0.5, 1, 1.5}, {0.5, 1, -1.5}, {-0.5, 1, -1.5}}}},
        {sphere, 0, {{{0, 0, 3}, {0.707107, 0, 2.12132}, {0.353553, 1.224745, 2.12132}}}},
        {sphere, 1, {{{0, 0, 3}, {0.353553, 1.224745, 2.12132}, {-0.353553, 1.224745, 2.12132}}}},
        {sphere, 7, {{{0.5, 1.732051, 0}, {-0.5, 1.732051, 0}, {-0.353553, 1.224745, 2.12132}}}},
        {tube, 0, {{{1, 0, 0}, {0.5, 1.732051, 0}, {0.5, 1.732051, 1.5}}}},
        {tube, 1, {{{0.5, 1.732051, 0}, {-0.5, 1.732051, 0}, {-0.5, 1.732051, 1.5}}}},
        {tube, 7, {{{0.5, 1.732051, 1.5}, {-0.5, 1.732051, 1.5}, {-0.5, 1.732051, 3}}}},
        {disk, 0, {{{0, 0, 0}, {1, 0, 0}, {0.5, 1.732051, 0}}}},
        {disk, 1, {{{0, 0, 0}, {0.5, 1.732051, 0}, {-0.5, 1.732051, 0}}}}};
    for (const auto& [model, face, expected] : rows) {
        const Array2<double> corners = getModelPolygonVertex(model, face);
        ASSERT_EQ(corners.size(), 4);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            EXPECT_TRUE(isNear(vec3Of(corners[corner]), expected[corner], 1e-6))
                << "model " << model << ", face " << face;
        }
    }
}

TEST_F(AsTheOriginal, CoordinateSystems) {
    EXPECT_TRUE(isSameMap(mapOf(world), shiftBy({0, 0, -10})));

    const int system = newCoordinate();
    const auto expect_frame = [&](const Vec3& origin, const Vec3& x, const Vec3& z) {
        EXPECT_TRUE(
            isSameMap(mapOf(system), {{x, 0}, {glm::cross(z, x), 0}, {z, 0}, {origin, 1}}, 1e-8));
    };
    setCoordinateAngle(system, 0.3, 0.5, 0.7);
    walkCoordinate(system, 1, 2, 3);
    expect_frame({-0.638954983, 0.293799954, 3.674971853}, {0.563608057, 0.766129826, 0.308854412},
                 {0.141679934, -0.458012711, 0.877582562});
    rotCoordinateY(system, 0.4);
    expect_frame({0.842584935, 0.293799954, 3.633694018}, {0.639390971, 0.766129826, 0.064994436},
                 {0.472242608, -0.458012711, 0.753134302});
    spinCoordinateX(system, -0.9);
    moveCoordinate(system, 0.5, 0, -1);
    expect_frame({1.342584935, 0.293799954, 2.633694018}, {0.639390971, 0.766129826, 0.064994436},
                 {-0.181746151, 0.068460906, 0.980959449});

    const int child = newCoordinate();
    mountCoordinate(system, renderer);
    mountCoordinate(child, renderer, system);
    moveCoordinate(child, 5, 0, 0);
    const int vector = newVector(1, 2, 0);
    const int out = newVector();
    mountVector(vector, renderer, child);
    transformVector(vector, out, system);
    EXPECT_EQ(valueOf(out), Vec3(6, 2, 0));
    transformVector(vector, out, world);
    EXPECT_TRUE(isNear(valueOf(out), {3.684745331, 6.168637114, 2.657631769}, 1e-8));
    transformVector(vector, out, view);
    EXPECT_TRUE(isNear(valueOf(out), {3.684745331, 6.168637114, -7.342368231}, 1e-8));
}

}  // namespace
}  // namespace kouten::graphics3d
