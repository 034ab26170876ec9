#pragma once

// Plain formulas in long double, as an independent answer for distances and winding numbers.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/src/geometry/predicates.h"
#include "tests/collision/exact_oracle.h"

namespace kouten::test {

using WideVec = glm::vec<3, long double>;

/// The least over the three edges and, if its weights are all positive, the foot on the plane.
inline double distanceToTriangle(const Triangle& triangle, const Vec3& point) {
    const std::array corners{WideVec(triangle[0]) - WideVec(point),
                             WideVec(triangle[1]) - WideVec(point),
                             WideVec(triangle[2]) - WideVec(point)};
    const WideVec normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);

    long double least = INFINITY;
    bool is_above = true;
    for (int corner = 0; corner < 3; ++corner) {
        const WideVec& from = corners[corner];
        const WideVec edge = corners[(corner + 1) % 3] - from;
        const long double along =
            std::clamp(-glm::dot(from, edge) / glm::dot(edge, edge), 0.0L, 1.0L);
        least = std::min(least, glm::length(from + along * edge));
        is_above = is_above && glm::dot(glm::cross(from, edge), normal) > 0;
    }

    // Even long double loses the plane of a sliver.
    const auto height = is_above ? exactHeightOver(triangle, point) : std::nullopt;
    return height.value_or(static_cast<double>(least));
}

inline double distanceToMesh(const TestMesh& mesh, const Vec3& point) {
    double least = INFINITY;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (hasArea(mesh.corners(triangle))) {
            least = std::min(least, distanceToTriangle(mesh.corners(triangle), point));
        }
    }
    return least;
}

/// By Girard's theorem: a spherical triangle's area is the sum of its angles, less pi.
inline double windingNumberOf(const TestMesh& mesh, const Vec3& point) {
    long double total = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        std::array<WideVec, 3> rays;
        for (int corner = 0; corner < 3; ++corner) {
            rays[corner] = glm::normalize(WideVec(mesh.corners(triangle)[corner]) - WideVec(point));
        }
        long double excess = -std::numbers::pi_v<long double>;
        for (int corner = 0; corner < 3; ++corner) {
            const WideVec first = glm::cross(rays[corner], rays[(corner + 1) % 3]);
            const WideVec second = glm::cross(rays[corner], rays[(corner + 2) % 3]);
            excess += std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second));
        }
        total += std::copysign(excess, glm::dot(rays[0], glm::cross(rays[1], rays[2])));
    }
    return static_cast<double>(total / (4 * std::numbers::pi_v<long double>));
}

}  // namespace kouten::test
