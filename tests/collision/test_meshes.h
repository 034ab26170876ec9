#pragma once

#include <functional>
#include <vector>

#include <kouten/collision.h>

#include "tests/support/random.h"

namespace kouten::test {

struct TestMesh {
    std::vector<Vec3> positions;
    std::vector<TriangleIndices> triangles;

    void add(const Triangle& corners);
    void add(const TestMesh& other);

    Triangle corners(std::size_t triangle) const;

    /// With the placement applied to its positions, and still wound outward.
    TestMesh placed(const Placement& placement) const;

    Collider collider(const ColliderOptions& options = {}) const {
        return {positions, triangles, options};
    }
};

/// From -1 to 1. Each side is cut into cells by cells squares, in the order +x -x +y -y +z -z.
TestMesh cube(int cells = 1);

/// A closed surface between 1 - bumps and 1 + bumps from the origin, all of it visible from there.
TestMesh globe(int cells, double bumps = 0);

/// Loose triangles in the cube from -1 to 1: small ones, long ones, needles and slivers.
TestMesh soup(Random& random, int count);

/// Long thin triangles that point many ways: cylinders with fans for caps, each tilted on its own.
TestMesh tiltedCylinders(Random& random, int count, int sides);

Placement randomTurn(Random& random);

/// Turned, stretched, sheared and sometimes mirrored.
Placement randomPlacement(Random& random, double distance);

/// Runs `check` once on each instruction set that both the library and the processor have.
void onEveryInstructionSet(const std::function<void()>& check);

}  // namespace kouten::test
