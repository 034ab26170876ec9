#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "tests/collision/test_meshes.h"

namespace kouten::test {

inline constexpr Vec3 kEarthGravity{0, -9.81, 0};

/// The height `lift(x, z)` over a square that reaches `half` from the origin, in cells by cells.
inline TestMesh terrain(int cells, double half, const std::function<double(double, double)>& lift) {
    const auto corner = [&](int column, int row) {
        const double x = half * (2.0 * column / cells - 1);
        const double z = half * (2.0 * row / cells - 1);
        return Vec3(x, lift(x, z), z);
    };
    TestMesh mesh;
    for (int column = 0; column < cells; ++column) {
        for (int row = 0; row < cells; ++row) {
            mesh.add({corner(column, row), corner(column, row + 1), corner(column + 1, row + 1)});
            mesh.add({corner(column, row), corner(column + 1, row + 1), corner(column + 1, row)});
        }
    }
    return mesh;
}

inline TestMesh flatFloor(int cells, double half) {
    return terrain(cells, half, [](double, double) { return 0; });
}

/// For each unit of its mass.
inline double energyOf(const Ball& ball, const BallOptions& options) {
    return glm::dot(ball.velocity, ball.velocity) / 2 - glm::dot(options.gravity, ball.position);
}

}  // namespace kouten::test
