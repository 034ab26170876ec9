#pragma once

#include <cstdint>
#include <vector>

#include <kouten/collision/shape.h>

namespace kouten {

/// A segment that lies in a triangle of each of two models, in world space.
struct Crossing {
    /// It runs along the cross product of A's normal with B's.
    Vec3 from{0};
    Vec3 to{0};

    std::uint32_t triangle_a = 0;
    std::uint32_t triangle_b = 0;

    bool operator==(const Crossing&) const = default;
};

/// The curve along which two surfaces cross, in the order of A's triangles, then B's. It is empty
/// unless the models intersect. Where faces lie on each other it follows their edges, as though one
/// model were moved by a hair.
///
/// For closed models it closes into loops: each `to` is, bit for bit, some segment's `from`.
///
/// Two fans of n slivers take n * n steps if they lie in one plane to within rounding, unless that
/// plane is exactly perpendicular to x, y or z.
std::vector<Crossing> getCrossings(const Placed<Collider>& a, const Placed<Collider>& b);

}  // namespace kouten
