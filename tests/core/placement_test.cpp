#include <cmath>
#include <numbers>

#include <kouten/core/placement.h>

#include "tests/support/expectations.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

TEST(Placement, AppliesItsStepsInOrder) {
    const Placement placement =
        Placement().scaled({2, 3, 4}).rotated({0, 0, 5}, std::numbers::pi / 2).moved({10, 0, 0});
    EXPECT_EQ(placement.pointToWorld({1, 1, 1}), Vec3(7, 2, 4));
    EXPECT_EQ(placement.pointToLocal({7, 2, 4}), Vec3(1, 1, 1));
    EXPECT_EQ(placement.directionToWorld({1, 0, 0}), Vec3(0, 2, 0));
}

TEST(Placement, AThirdOfATurnAboutTheDiagonalCyclesTheAxes) {
    const Placement turn = Placement().rotated({1, 1, 1}, 2 * std::numbers::pi / 3);
    EXPECT_TRUE(isNear(turn.pointToWorld({1, 2, 3}), {3, 1, 2}, 4e-15));
}

TEST(Placement, NormalsStaySquareToTheSurfaceAndOnTheirSide) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Mat3 linear(random.inCube(1), random.inCube(100), random.inCube(0.01));
        const Placement placement(linear, random.inCube(5));
        const Vec3 a = random.direction();
        const Vec3 b = random.direction();
        const Vec3 wound = glm::normalize(glm::cross(linear * a, linear * b));
        EXPECT_TRUE(isNear(placement.normalToWorld(glm::cross(a, b)),
                           placement.mirrors() ? -wound : wound, 1e-9));
        EXPECT_TRUE(isNear(placement.pointToLocal(placement.pointToWorld(a)), a, 1e-8));
    }
}

TEST(Placement, RefusesWhatCannotBeUndone) {
    EXPECT_TRUE(isRefused("scale", [] { Placement().scaled({1, 0, 1}); }));
    EXPECT_TRUE(isRefused("scale", [] { Placement().scaled(NAN); }));
    EXPECT_TRUE(isRefused("axis", [] { Placement().rotated({0, 0, 0}, 1); }));
    EXPECT_TRUE(isRefused("angle", [] { Placement().rotated({0, 1, 0}, INFINITY); }));
    EXPECT_TRUE(isRefused("translation", [] { Placement().moved({0, NAN, 0}); }));
    EXPECT_TRUE(
        isRefused("invertible", [] { Placement(Mat3(1, 0, 0, 0, 1, 0, 1, 1, 0), Vec3(0)); }));
}

TEST(Placement, ComesFromAQuaternionOfAnyLength) {
    const Vec3 axis = glm::normalize(Vec3(1, -2, 3));
    const Placement expected = Placement().rotated(axis, 0.8).moved({4, 5, 6});
    for (const double length : {1.0, -3.0, 1e-200, 1e200}) {
        const Quaternion turn(length * std::cos(0.4), axis * (length * std::sin(0.4)));
        EXPECT_TRUE(isNear(Placement::fromQuaternion(turn, {4, 5, 6}).pointToWorld({1, 2, 3}),
                           expected.pointToWorld({1, 2, 3}), 1e-14));
    }

    const double half = std::sqrt(0.5);
    EXPECT_EQ(Placement::fromQuaternion({half, 0, 0, half}).pointToWorld({1, 2, 3}),
              Vec3(-2, 1, 3));
    EXPECT_TRUE(isRefused("quaternion", [] { Placement::fromQuaternion({0, 0, 0, 0}); }));
    EXPECT_TRUE(isRefused("quaternion", [] { Placement::fromQuaternion({1, 0, NAN, 0}); }));
}

TEST(Placement, ComesFromAMatrixAndGivesItBack) {
    const Mat4 matrix(0, 2, 0, 0, -3, 0, 0, 0, 1, 0, 4, 0, 5, 6, 7, 1);
    const Placement placement = Placement::fromMatrix(matrix);
    EXPECT_EQ(placement.pointToWorld({1, 1, 1}), Vec3(3, 8, 11));
    EXPECT_TRUE(placement.matrix() == matrix);
    EXPECT_TRUE(isRefused("transpose", [&] { Placement::fromMatrix(glm::transpose(matrix)); }));
}

}  // namespace
}  // namespace kouten::test
