#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {

using Wide = glm::vec<3, long double>;

inline long double wideGapToSegment(const Wide& point, const Wide& from, const Wide& to) {
    const Wide edge = to - from;
    const long double along = glm::dot(point - from, edge) / glm::dot(edge, edge);
    return glm::length(point - from - std::clamp(along, 0.0L, 1.0L) * edge);
}

/// Whether a point's foot on a triangle's plane lies within the triangle.
inline bool isOver(const Triangle& triangle, const Wide& point) {
    const Wide a(triangle[0]);
    const Wide b(triangle[1]);
    const Wide c(triangle[2]);
    const Wide normal = glm::cross(b - a, c - a);
    return glm::dot(glm::cross(b - a, point - a), normal) >= 0 &&
           glm::dot(glm::cross(c - b, point - b), normal) >= 0 &&
           glm::dot(glm::cross(a - c, point - c), normal) >= 0;
}

inline long double wideHeight(const Triangle& triangle, const Wide& point) {
    const Wide a(triangle[0]);
    const Wide normal = glm::cross(Wide(triangle[1]) - a, Wide(triangle[2]) - a);
    return glm::dot(point - a, normal) / glm::length(normal);
}

inline double gapToTriangle(const Triangle& triangle, const Vec3& point) {
    long double least = isOver(triangle, point) ? std::abs(wideHeight(triangle, point)) : INFINITY;
    for (int corner = 0; corner < 3; ++corner) {
        least =
            std::min(least, wideGapToSegment(point, triangle[corner], triangle[(corner + 1) % 3]));
    }
    return static_cast<double>(least);
}

/// The least over the ends, the point where it pierces the plane, and the points where it passes
/// nearest to each edge's line.
inline double gapFromEdge(const Triangle& triangle, const Vec3& from, const Vec3& to) {
    const Wide start(from);
    const Wide edge = Wide(to) - start;
    const long double height = wideHeight(triangle, start);
    const long double piercing = height / (height - wideHeight(triangle, to));
    if (piercing >= 0 && piercing <= 1 && isOver(triangle, start + piercing * edge)) {
        return 0;
    }

    long double least = std::min(gapToTriangle(triangle, from), gapToTriangle(triangle, to));
    for (int corner = 0; corner < 3; ++corner) {
        const Wide tail(triangle[corner]);
        const Wide head(triangle[(corner + 1) % 3]);
        const Wide across = glm::cross(head - tail, glm::cross(edge, head - tail));
        const long double along = glm::dot(tail - start, across) / glm::dot(edge, across);
        if (along >= 0 && along <= 1) {
            least = std::min(least, wideGapToSegment(start + along * edge, tail, head));
        }
    }
    return static_cast<double>(least);
}

/// By plain formulas in long double.
inline double gapOfTriangles(const Triangle& a, const Triangle& b) {
    double least = INFINITY;
    for (int corner = 0; corner < 3; ++corner) {
        least = std::min({least, gapFromEdge(b, a[corner], a[(corner + 1) % 3]),
                          gapFromEdge(a, b[corner], b[(corner + 1) % 3])});
    }
    return least;
}

inline double gapToMesh(const TestMesh& mesh, const Vec3& point) {
    double least = INFINITY;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        least = std::min(least, gapToTriangle(mesh.corners(triangle), point));
    }
    return least;
}

/// The square from -1 to 1 in the plane y = 0, facing up, in cells by cells squares.
inline TestMesh sheet(int cells) {
    const auto corner = [&](int i, int j) {
        return Vec3(2.0 * i / cells - 1, 0, 2.0 * j / cells - 1);
    };
    TestMesh mesh;
    for (int i = 0; i < cells; ++i) {
        for (int j = 0; j < cells; ++j) {
            mesh.add({corner(i, j), corner(i, j + 1), corner(i + 1, j + 1)});
            mesh.add({corner(i, j), corner(i + 1, j + 1), corner(i + 1, j)});
        }
    }
    return mesh;
}

inline TestMesh turnedInsideOut(TestMesh mesh) {
    for (TriangleIndices& triangle : mesh.triangles) {
        std::swap(triangle[1], triangle[2]);
    }
    return mesh;
}

inline Placement at(const Vec3& position, double scale = 1) {
    return Placement().scaled(scale).moved(position);
}

/// Ways to move a whole scene that must change no relation.
inline std::vector<Placement> sceneMotions() {
    return {Placement(), Placement().rotated({1, 2, 3}, 0.7).scaled(1e-7),
            Placement().scaled({-1, 1, 1}).rotated({3, -1, 2}, 2.1).moved({5e6, -3e6, 100}),
            Placement().scaled({3e7, 1e7, 2e7}).rotated({0, 1, 1}, 1.3)};
}

/// Checks a relation in both orders, and wherever the two shapes are taken.
inline ::testing::AssertionResult areRelated(const Shape& a, const Shape& b, Relation expected) {
    const std::vector<Placement> motions = sceneMotions();
    for (std::size_t motion = 0; motion < motions.size(); ++motion) {
        const Shape moved_a = placed(a, motions[motion]);
        const Shape moved_b = placed(b, motions[motion]);
        const Manifold manifold = relate(moved_a, moved_b);
        if (manifold.relation != expected ||
            swapped(relate(moved_b, moved_a)).relation != expected ||
            collides(moved_a, moved_b) != (expected != Relation::Separate)) {
            return ::testing::AssertionFailure()
                   << "relation " << static_cast<int>(manifold.relation) << " in motion " << motion;
        }
    }
    return ::testing::AssertionSuccess();
}

}  // namespace kouten::test
