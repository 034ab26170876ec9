#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "tests/collision/test_meshes.h"

namespace kouten::test {

/// A cylinder about the y axis with fans for caps, or a tube. All its triangles are slivers.
inline TestMesh cylinder(double radius, double half_height, int sides, double bore = 0) {
    const std::array<Vec2, 4> profile{
        {{bore, -half_height}, {radius, -half_height}, {radius, half_height}, {bore, half_height}}};
    const auto corner = [&](std::size_t point, int side) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        const Vec2& own = profile[point % 4];
        return Vec3(own.x * std::sin(angle), own.y, own.x * std::cos(angle)) + 0.0;
    };

    TestMesh mesh;
    for (int side = 0; side < sides; ++side) {
        for (std::size_t from = 0; from < 4; ++from) {
            if (profile[from].x > 0) {
                mesh.add({corner(from, side), corner(from, side + 1), corner(from + 1, side + 1)});
            }
            if (profile[(from + 1) % 4].x > 0) {
                mesh.add({corner(from, side), corner(from + 1, side + 1), corner(from + 1, side)});
            }
        }
    }
    return mesh;
}

}  // namespace kouten::test
