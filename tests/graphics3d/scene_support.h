#pragma once

// Expected motions are built from glm's own matrices, which the library does not use.

#include <numbers>
#include <optional>
#include <vector>

#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <kouten/graphics3d.h>

#include "tests/support/expectations.h"

namespace kouten::graphics3d {

using test::isNear;
using test::isRefused;
using Mat4 = glm::dmat4;

inline constexpr double kHalfTurn = std::numbers::pi;

/// Each test has an empty context, with one renderer in it.
class SceneTest : public ::testing::Test {
protected:
    Context context;
    int renderer = newGraphics3DRenderer(800, 600, newGraphics());
    int world = getWorldCoordinate(renderer);
    int view = getViewCoordinate(renderer);
};

inline Vec3 vec3Of(const std::vector<double>& xyz) {
    return {xyz.at(0), xyz.at(1), xyz.at(2)};
}

inline Vec3 valueOf(int vector) {
    return {getVectorX(vector), getVectorY(vector), getVectorZ(vector)};
}

inline int vectorAt(const Vec3& point) {
    return newVector(point.x, point.y, point.z);
}

inline Mat4 shiftBy(const Vec3& offset) {
    return glm::translate(Mat4(1), offset);
}

inline Mat4 turnBy(double angle, const Vec3& axis, const Vec3& pivot = Vec3(0)) {
    return shiftBy(pivot) * glm::rotate(Mat4(1), angle, axis) * shiftBy(-pivot);
}

inline Mat4 zxzTurn(double alpha, double beta, double gamma) {
    return turnBy(alpha, {0, 0, 1}) * turnBy(beta, {1, 0, 0}) * turnBy(gamma, {0, 0, 1});
}

inline Vec3 imageOf(const Mat4& map, const Vec3& point) {
    return map * glm::dvec4(point, 1);
}

/// A coordinate system's map to its parent.
inline Mat4 mapOf(int system) {
    return {{vec3Of(getCoordinateBaseX(system)), 0},
            {vec3Of(getCoordinateBaseY(system)), 0},
            {vec3Of(getCoordinateBaseZ(system)), 0},
            {vec3Of(getCoordinateLocation(system)), 1}};
}

inline ::testing::AssertionResult isSameMap(const Mat4& actual, const Mat4& expected,
                                            double tolerance = 1e-12) {
    for (int column = 0; column < 4; ++column) {
        if (auto result = isNear(actual[column], expected[column], tolerance); !result) {
            return result << " in column " << column;
        }
    }
    return ::testing::AssertionSuccess();
}

struct Strike {
    Vec3 point;
    Vec3 normal;
};

/// Calls getModelIntersection or getPolygonIntersection, and expects a miss to write nothing.
inline std::optional<Strike> fire(bool (*query)(int, int, int, int, int), int shape,
                                  const Vec3& start, const Vec3& direction) {
    const int point = newVector(9, 9, 9);
    const int normal = newVector(8, 8, 8);
    if (query(shape, vectorAt(direction), vectorAt(start), point, normal)) {
        return Strike{valueOf(point), valueOf(normal)};
    }
    EXPECT_TRUE(valueOf(point) == Vec3(9) && valueOf(normal) == Vec3(8));
    return std::nullopt;
}

inline ::testing::AssertionResult strikes(const std::optional<Strike>& strike, const Vec3& point,
                                          const Vec3& normal, double tolerance = 1e-12) {
    if (!strike) {
        return ::testing::AssertionFailure() << "the ray missed";
    }
    auto at_point = isNear(strike->point, point, tolerance);
    return at_point ? isNear(strike->normal, normal, tolerance) << " (the normal)" : at_point;
}

}  // namespace kouten::graphics3d
