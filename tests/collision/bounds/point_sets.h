#pragma once

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include <kouten/core/placement.h>

#include "tests/collision/test_meshes.h"
#include "tests/support/random.h"

namespace kouten::test {

using Points = std::vector<Vec3>;

inline Points placedPoints(std::span<const Vec3> points, const Placement& placement) {
    Points result;
    for (const Vec3& point : points) {
        result.push_back(placement.pointToWorld(point));
    }
    return result;
}

inline Points pointsInCube(Random& random, int count) {
    Points points(count);
    for (Vec3& point : points) {
        point = random.inCube(1);
    }
    return points;
}

inline Points pointsOnSphere(Random& random, int count) {
    Points points(count);
    for (Vec3& point : points) {
        point = random.direction();
    }
    return points;
}

/// A unit circle round the z axis at each of the heights.
inline Points rings(int sides, const std::vector<double>& heights) {
    Points points;
    for (const double z : heights) {
        for (int i = 0; i < sides; ++i) {
            const double angle = 2 * std::numbers::pi * i / sides;
            points.emplace_back(std::cos(angle), std::sin(angle), z);
        }
    }
    return points;
}

/// As they are, tiny, huge, and far from the origin.
inline std::vector<Placement> scalesAndPlaces() {
    return {Placement(), Placement().scaled(1e-7), Placement().scaled(1e30),
            Placement().moved({5e6, -4e6, 3e6})};
}

}  // namespace kouten::test
