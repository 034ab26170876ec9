#include "tests/collision/test_meshes.h"

#include <cmath>
#include <numbers>
#include <utility>

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace kouten::test {

void TestMesh::add(const Triangle& corners) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.insert(positions.end(), corners.begin(), corners.end());
    triangles.push_back({first, first + 1, first + 2});
}

void TestMesh::add(const TestMesh& other) {
    for (std::size_t triangle = 0; triangle < other.triangles.size(); ++triangle) {
        add(other.corners(triangle));
    }
}

Triangle TestMesh::corners(std::size_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return {positions[a], positions[b], positions[c]};
}

TestMesh TestMesh::placed(const Placement& placement) const {
    TestMesh result = *this;
    for (Vec3& position : result.positions) {
        position = placement.pointToWorld(position);
    }
    if (placement.mirrors()) {
        for (TriangleIndices& triangle : result.triangles) {
            std::swap(triangle[1], triangle[2]);
        }
    }
    return result;
}

TestMesh cube(int cells) {
    TestMesh mesh;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const bool is_positive = side % 2 == 0;
        const auto at = [&](int i, int j) {
            Vec3 point(0);
            point[axis] = is_positive ? 1 : -1;
            point[(axis + 1) % 3] = 2.0 * (is_positive ? i : j) / cells - 1;
            point[(axis + 2) % 3] = 2.0 * (is_positive ? j : i) / cells - 1;
            return point;
        };
        for (int i = 0; i < cells; ++i) {
            for (int j = 0; j < cells; ++j) {
                mesh.add(Triangle{at(i, j), at(i + 1, j), at(i + 1, j + 1)});
                mesh.add(Triangle{at(i, j), at(i + 1, j + 1), at(i, j + 1)});
            }
        }
    }
    return mesh;
}

TestMesh globe(int cells, double bumps) {
    TestMesh mesh = cube(cells);
    for (Vec3& position : mesh.positions) {
        const Vec3 unit = glm::normalize(position);
        position =
            unit * (1 + bumps * std::sin(5 * unit.x + 1) * std::cos(4 * unit.y + 3 * unit.z));
    }
    return mesh;
}

TestMesh soup(Random& random, int count) {
    TestMesh mesh;
    for (int index = 0; index < count; ++index) {
        const Vec3 a = random.inCube(0.8);
        const Vec3 far = random.inCube(1);
        const double thinness = std::pow(10, random.uniform(-15, -2));
        switch (index % 8) {
            case 0:
                mesh.add(Triangle{a, far, far + random.inCube(0.05)});
                break;
            case 1:
                mesh.add(Triangle{a, far, far + random.inCube(thinness)});
                break;
            case 2:
                mesh.add(Triangle{a, far, (a + far) / 2.0 + random.inCube(thinness)});
                break;
            default:
                mesh.add(Triangle{a, a + random.inCube(0.2), a + random.inCube(0.2)});
        }
    }
    return mesh;
}

TestMesh tiltedCylinders(Random& random, int count, int sides) {
    TestMesh upright;
    const auto rim = [&](int side, double y) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        return Vec3(0.2 * std::sin(angle), y, 0.2 * std::cos(angle));
    };
    for (int side = 0; side < sides; ++side) {
        upright.add(Triangle{rim(side, -1), rim(side + 1, -1), rim(side + 1, 1)});
        upright.add(Triangle{rim(side, -1), rim(side + 1, 1), rim(side, 1)});
        upright.add(Triangle{Vec3(0, 1, 0), rim(side, 1), rim(side + 1, 1)});
        upright.add(Triangle{Vec3(0, -1, 0), rim(side + 1, -1), rim(side, -1)});
    }

    TestMesh mesh;
    for (int index = 0; index < count; ++index) {
        const Placement tilt = randomTurn(random);
        mesh.add(upright.placed(tilt.moved(random.inCube(0.5))));
    }
    return mesh;
}

Placement randomTurn(Random& random) {
    const Vec3 axis = random.direction();
    return Placement().rotated(axis, random.uniform(0, 2 * std::numbers::pi));
}

Placement randomPlacement(Random& random, double distance) {
    const auto stretch = [&] {
        return Vec3(random.uniform(0.3, 2), random.uniform(0.3, 2), random.uniform(0.3, 2));
    };
    return Placement()
        .scaled(stretch() * Vec3(random.integer(0, 1) == 0 ? 1 : -1, 1, 1))
        .rotated(random.direction(), random.uniform(0, 6))
        .scaled(random.integer(0, 1) == 0 ? Vec3(1) : stretch())
        .moved(random.inCube(distance));
}

void onEveryInstructionSet(const std::function<void()>& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace kouten::test
