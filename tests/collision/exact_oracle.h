#pragma once

#include <vector>

#include "tests/collision/test_meshes.h"

namespace kouten::test {

/// Every hit, in order, by brute force in GMP's rational numbers. It shares no arithmetic and no
/// formula with the library. Each number is the double nearest to the true value.
std::vector<Hit> exactHits(const TestMesh& mesh, const Ray& ray, bool cull_back_faces = false);

/// How far a point is from a triangle's plane, if its foot lies within the triangle.
std::optional<double> exactHeightOver(const Triangle& triangle, const Vec3& point);

}  // namespace kouten::test
