#include "tests/graphics3d/scene_support.h"
#include "tests/support/random.h"

namespace kouten::graphics3d {
namespace {

using Systems = SceneTest;

TEST_F(Systems, TakeALocationInEveryForm) {
    const int system = newCoordinate();
    EXPECT_EQ(mapOf(system), Mat4(1));
    setCoordinateLocation(system, 1, 2, 3);
    EXPECT_EQ(mapOf(system), shiftBy({1, 2, 3}));
    setCoordinateLocation(system, {4, 5, 6});
    EXPECT_EQ(mapOf(system), shiftBy({4, 5, 6}));
    setCoordinateLocation(system, newVector(7, 8, 9));
    EXPECT_EQ(mapOf(system), shiftBy({7, 8, 9}));

    setCoordinateOrigin(system, 3, 2, 1);
    EXPECT_EQ(vec3Of(getCoordinateOrigin(system)), Vec3(3, 2, 1));
    setCoordinateOrigin(system, newVector(6, 5, 4));
    EXPECT_EQ(Vec3(getCoordinateOriginX(system), getCoordinateOriginY(system),
                   getCoordinateOriginZ(system)),
              Vec3(6, 5, 4));
}

TEST_F(Systems, GiveBackTheirAngles) {
    const int system = newCoordinate();
    setCoordinateLocation(system, 1, 2, 3);
    test::Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const Vec3 angles(random.uniform(0, 6), random.uniform(0.1, 3), random.uniform(0, 6));
        setCoordinateAngle(system, {angles.x, angles.y, angles.z});
        ASSERT_TRUE(
            isSameMap(mapOf(system), shiftBy({1, 2, 3}) * zxzTurn(angles.x, angles.y, angles.z)));
        ASSERT_TRUE(isNear(vec3Of(getCoordinateAngle(system)), angles, 1e-12));
    }

    setCoordinateEulerAngle(system, 0.3, 0.5, -0.7);
    EXPECT_TRUE(isSameMap(mapOf(system), shiftBy({1, 2, 3}) * zxzTurn(0.3, 0.5, -0.7)));
    EXPECT_TRUE(isNear({getCoordinateEulerAngleAlpha(system), getCoordinateEulerAngleBeta(system),
                        getCoordinateEulerAngleGamma(system)},
                       {0.3, 0.5, 2 * kHalfTurn - 0.7}, 1e-14));
}

TEST_F(Systems, GiveAnglesThatRestoreThemInGimbalLock) {
    for (const double beta : {0.0, 1e-14, 1e-11, 1e-7, kHalfTurn - 1e-11, kHalfTurn}) {
        const int system = newCoordinate();
        setCoordinateAngle(system, 0.4, beta, 1.1);
        rotCoordinate(system, 1, 1, 2, 3);
        rotCoordinate(system, -1, 1, 2, 3);
        setCoordinateAngle(system, getCoordinateAngle(system));
        EXPECT_TRUE(isSameMap(mapOf(system), zxzTurn(0.4, beta, 1.1), 1e-11)) << beta;
    }
}

TEST_F(Systems, GiveTheOldAnglesAboutZAndYAndZ) {
    const int system = newCoordinate();
    spinCoordinateZ(system, 0.3);
    spinCoordinateY(system, 0.5);
    spinCoordinateZ(system, 2);
    EXPECT_TRUE(isNear({getCoordinateAlphaAngle(system), getCoordinateBetaAngle(system),
                        getCoordinateGammaAngle(system)},
                       {0.3, 0.5, 2}, 1e-14));
}

TEST_F(Systems, TakeTheirAxesOneAtATime) {
    // On the way, two axes are the same.
    const int system = newCoordinate();
    setCoordinateBaseX(system, 0, 1, 0);
    setCoordinateBaseY(system, 0, 0, 2);
    setCoordinateBaseZ(system, 3, 0, 0);
    EXPECT_EQ(Mat3(mapOf(system)), Mat3(0, 1, 0, 0, 0, 2, 3, 0, 0));
    setCoordinateBaseX(system, newVector(1, 2, 3));
    setCoordinateBaseY(system, newVector(4, 5, 6));
    setCoordinateBaseZ(system, newVector(7, 8, 10));
    EXPECT_EQ(Mat3(mapOf(system)), Mat3(1, 2, 3, 4, 5, 6, 7, 8, 10));
}

TEST_F(Systems, TakeAndGiveMatrices) {
    const Array2<double> left{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 12, 13}, {0, 0, 0, 1}};
    const Array2<double> right{{1, 5, 9, 0}, {2, 6, 10, 0}, {3, 7, 12, 0}, {4, 8, 13, 1}};
    const std::array systems{newCoordinate(), newCoordinate(), newCoordinate(), newCoordinate()};
    setCoordinateTransformL(systems[0], left);
    setCoordinateMatrixL(systems[1], left);
    setCoordinateTransformR(systems[2], right);
    setCoordinateMatrixR(systems[3], right);

    EXPECT_TRUE(isRefused("last row", [&] { setCoordinateTransformL(systems[0], right); }));
    EXPECT_TRUE(isRefused("4 x 4", [&] {
        setCoordinateMatrixR(systems[0], {{1, 2, 3}, {}, {}, {}});
    }));
    for (const int system : systems) {
        EXPECT_EQ(mapOf(system), Mat4(1, 5, 9, 0, 2, 6, 10, 0, 3, 7, 12, 0, 4, 8, 13, 1));
        EXPECT_TRUE(getCoordinateTransformL(system) == left &&
                    getCoordinateMatrixL(system) == left);
        EXPECT_TRUE(getCoordinateTransformR(system) == right &&
                    getCoordinateMatrixR(system) == right);
    }
}

TEST_F(Systems, TransformBetweenAnyTwoOfATree) {
    test::Random random(2);
    std::vector<int> systems{view, world};
    std::vector<Mat4> to_view{Mat4(1), shiftBy({0, 0, -10})};
    while (systems.size() < 9) {
        const int parent = random.integer(0, static_cast<int>(systems.size()) - 1);
        const Vec3 axis = random.direction();
        const Vec3 offset = random.inCube(3);
        const int system = newCoordinate();
        setCoordinateBaseX(system, 2, 0, 0);
        rotCoordinate(system, 1, vectorAt(axis));
        moveCoordinate(system, vectorAt(offset));
        mountCoordinate(system, renderer, systems[parent]);
        systems.push_back(system);
        to_view.push_back(to_view[parent] * shiftBy(offset) * turnBy(1, axis) *
                          glm::scale(Mat4(1), {2, 1, 1}));
    }

    const Vec3 point(-0.5, -1, 1.5);
    const int vector = vectorAt(point);
    const int polygon = newTrianglePolygon(vector, newVector(), newVector());
    const int model = newBoxModel(1, 2, 3);
    const int out_vector = newVector();
    const int out_polygon = newPolygon(polygon);
    const int out_model = newModel(model);
    for (std::size_t from = 0; from < systems.size(); ++from) {
        mountVector(vector, renderer, systems[from]);
        mountPolygon(polygon, renderer, systems[from]);
        mountModel(model, renderer, systems[from]);
        for (std::size_t to = 0; to < systems.size(); ++to) {
            transformVector(vector, out_vector, systems[to]);
            transformPolygon(polygon, out_polygon, systems[to]);
            transformModel(model, out_model, systems[to]);
            const Vec3 expected = imageOf(glm::inverse(to_view[to]) * to_view[from], point);
            ASSERT_TRUE(isNear(valueOf(out_vector), expected, 1e-12));
            ASSERT_TRUE(isNear(vec3Of(getPolygonVertex(out_polygon)[0]), expected, 1e-12));
            ASSERT_TRUE(isNear(vec3Of(getModelPolygonVertex(out_model, 0)[0]), expected, 1e-12));
        }
    }
}

TEST_F(Systems, RefuseTransformsThatHaveNoAnswer) {
    const int vector = newVector(1, 2, 3);
    const int loose = newCoordinate();
    EXPECT_TRUE(isRefused("same tree", [&] { transformVector(vector, vector, loose); }));
    mountCoordinate(loose, renderer);
    setCoordinateBaseX(loose, 0, 1, 0);
    EXPECT_TRUE(isRefused("one plane", [&] { transformVector(vector, vector, loose); }));
    EXPECT_TRUE(isRefused("6 faces, but the output has 8", [&] {
        transformModel(newBoxModel(1, 1, 1), newDiskModel(1, 1, 8), world);
    }));

    transformVector(vector, vector, view);
    EXPECT_EQ(valueOf(vector), Vec3(1, 2, -7));
}

TEST_F(Systems, StayATree) {
    const int a = newCoordinate();
    const int b = newCoordinate();
    EXPECT_TRUE(isRefused("on itself", [&] { mountCoordinate(a, renderer, a); }));
    mountCoordinate(b, renderer, a);
    EXPECT_TRUE(isRefused("on itself", [&] { mountCoordinate(a, renderer, b); }));
    EXPECT_TRUE(isRefused("the view or the world", [&] { mountCoordinate(view, renderer, b); }));
    EXPECT_TRUE(isRefused("the view or the world", [&] { demountCoordinate(world, renderer); }));
    EXPECT_TRUE(isRefused("the view or the world", [&] { deleteCoordinate(world); }));

    mountCoordinate(b, renderer);
    EXPECT_EQ(demountCoordinate(b, renderer, a), 0);
}

TEST_F(Systems, MayBeNestedVeryDeep) {
    int last = world;
    for (int depth = 0; depth < 100'000; ++depth) {
        const int next = newCoordinate();
        moveCoordinate(next, 1, 0, 0);
        mountCoordinate(next, renderer, last);
        last = next;
    }
    const int vector = newVector();
    mountVector(vector, renderer, last);
    transformVector(vector, vector, world);
    EXPECT_EQ(valueOf(vector), Vec3(100'000, 0, 0));
}

}  // namespace
}  // namespace kouten::graphics3d
