#pragma once

#include <algorithm>
#include <cstdint>

#include <glm/ext/vector_uint3.hpp>
#include <glm/vector_relational.hpp>

#include <kouten/collision/shape.h>

#include "collision/src/shapes/hull_data.h"

namespace kouten::detail::convex {

/// A convex shape, as the points within a radius of a polytope, its core. Engines call that the
/// convex radius, or the margin. Iterations on polytopes end on exact features, where on round
/// shapes they would only draw near. Its coordinates are taken from an origin close by.
struct Core {
    /// In the order of Shape's alternatives.
    enum class Kind { Point, Box, Segment, Hull, Triangle };

    Kind kind = Kind::Point;
    double radius = 0;

    /// No coordinate of the core is larger, nor any term that went into one.
    double reach = 0;

    /// Of a point, a segment or a triangle. The last one is repeated to make up three.
    Triangle corners;

    /// A box is `center + axes * (+-half_extents)`, and bit i of a vertex's number picks sign i.
    /// A hull's vertex v is at `center + axes * (v - its first vertex)`.
    Vec3 center;
    Mat3 axes;
    Vec3 half_extents;
    const HullData* hull = nullptr;

    std::uint32_t vertexCount() const {
        if (kind == Kind::Hull) {
            return static_cast<std::uint32_t>(hull->vertices.size());
        }
        return kind == Kind::Point ? 1 : kind == Kind::Segment ? 2 : kind == Kind::Box ? 8 : 3;
    }

    Vec3 vertex(std::uint32_t index) const {
        if (kind == Kind::Box) {
            const Vec3 signs(index & 1, (index >> 1) & 1, index >> 2);
            return center + axes * ((2.0 * signs - 1.0) * half_extents);
        }
        if (kind == Kind::Hull) {
            return center + axes * (hull->vertices[index] - hull->vertices[0]);
        }
        return corners[index];
    }

    /// The support function: a vertex that lies farthest along a direction. A hull is hill-climbed
    /// from `start`.
    std::uint32_t support(const Vec3& direction, std::uint32_t start = 0) const {
        if (kind == Kind::Box) {
            const glm::uvec3 bits(glm::greaterThan(direction * axes, Vec3(0)));
            return bits.x | (bits.y << 1) | (bits.z << 2);
        }
        if (kind == Kind::Hull) {
            return hull->support(direction * axes, start);
        }
        const double second = glm::dot(direction, corners[1] - corners[0]);
        const double third = glm::dot(direction, corners[2] - corners[0]);
        return third > std::max(second, 0.0) ? 2 : static_cast<std::uint32_t>(second > 0);
    }
};

/// A point of a convex shape, in world space, to serve as an origin.
Vec3 anchorOf(const Shape& shape);

/// The core refers to a hull's data, so the shape must outlive it.
Core coreOf(const Shape& shape, const Vec3& origin);

/// The length below which rounding hides the separation of two cores. It covers the error of a
/// height along a computed direction: some tens of roundings, in vertices, direction and sum.
double noiseOf(const Core& a, const Core& b);

}  // namespace kouten::detail::convex
