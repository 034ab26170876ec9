#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <glm/common.hpp>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

namespace kouten {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

static_assert(sizeof(Vec3) == 3 * sizeof(double),
              "Kouten is built with packed vectors: leave out GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");

/// Three corners. They run anticlockwise when seen from the front.
using Triangle = std::array<Vec3, 3>;

/// A triangle's corners, as indices into a list of positions.
using TriangleIndices = std::array<std::uint32_t, 3>;

/// The largest magnitude of a coordinate. Below it, products of six lengths cannot overflow.
inline constexpr double kMaxCoordinate = 1e50;

/// The most triangles in one model.
inline constexpr std::size_t kMaxTriangles = 500'000'000;

/// Whether each coordinate is a number of magnitude at most kMaxCoordinate.
inline bool isValidPoint(const Vec3& point) {
    return std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate &&
           std::abs(point.z) <= kMaxCoordinate;
}

}  // namespace kouten
