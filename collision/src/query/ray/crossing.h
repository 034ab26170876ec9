#pragma once

// One ray against one triangle, exactly. These run only where the float filter is uncertain.

#include <cstdint>

#include "collision/src/query/ray/local_ray.h"

namespace kouten::detail {

/// How a ray meets a triangle.
struct RayTriangleResult {
    enum class Kind : std::uint8_t { Miss, Interior, Border };

    Kind kind = Kind::Miss;
    bool front_face = false;

    /// Whether the ray starts on the triangle.
    bool at_origin = false;

    /// Whether it counts as a hit, range apart.
    bool counts(bool cull_back_faces) const {
        return kind != Kind::Miss && (front_face || !cull_back_faces);
    }
};

/// Takes the whole half-line, whatever the ray's range.
RayTriangleResult intersectExactly(const Triangle& triangle, const Ray& ray);

/// For two triangles that the ray meets: negative if it meets `a` first, zero if both at one point.
int compareCrossings(const Triangle& a, const Triangle& b, const Ray& ray);

/// Where a ray's line meets a triangle's plane.
struct PlaneCrossing {
    /// The ray's parameter, as a sum of two doubles that is right to a relative 2^-100.
    double t_high = 0;
    double t_low = 0;

    double u = 0;
    double v = 0;
    bool front_face = false;
};

/// The line must not be parallel to the plane. `t` is for the direction times 2^`direction_shift`.
PlaneCrossing crossPlaneExactly(const Triangle& triangle, const Ray& ray, int direction_shift);

}  // namespace kouten::detail
