#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

/// How a shape A stands to a shape B.
enum class Relation {
    Separate,

    /// They are apart, or overlap, by at most 1e-9 of the smaller one's diagonal, plus rounding.
    Touching,

    Intersecting,

    /// B lies inside the solid of the model A, and their surfaces do not meet.
    Contains,

    /// The same, with A inside B.
    Contained,
};

/// A place where two shapes meet, in world space.
struct Contact {
    /// Each lies on its own shape. They are `depth` apart along the normal.
    Vec3 point_a{0};
    Vec3 point_b{0};

    /// A unit vector from A toward B.
    Vec3 normal{0};

    double depth = 0;

    /// The triangle, for a shape that is a collider; 0 for any other.
    std::uint32_t triangle_a = 0;
    std::uint32_t triangle_b = 0;

    bool operator==(const Contact&) const = default;
};

/// The contact manifold: all that is known of how two shapes relate, in world space.
struct Manifold {
    Relation relation = Relation::Separate;

    /// The least distance between the surfaces, and 0 where they meet or solids overlap. It is
    /// infinite, and the points and the normal are zero, if it is beyond the `max_gap` asked for.
    double gap = std::numeric_limits<double>::infinity();

    /// The penetration depth: the shortest move of B along the normal that leaves no overlap, and 0
    /// across a gap. With a collider, a deep overlap may get less: see docs/collisions.md. Empty if
    /// one contains the other.
    std::optional<double> depth;

    /// The closest (witness) points if there is a gap, and otherwise those of the deepest contact.
    Vec3 point_a{0};
    Vec3 point_b{0};

    /// A unit vector from A toward B: across the gap, or else the way that frees B.
    Vec3 normal{0};

    /// Empty if there is a gap. The deepest comes first, and the rest are spread widely.
    std::vector<Contact> contacts;

    /// False if an iteration ran out of steps. The result is then its best, and errs toward
    /// contact.
    bool converged = true;

    bool operator==(const Manifold&) const = default;
};

struct RelateOptions {
    /// A wider gap is not measured, which saves most of the work. The relation is still found.
    double max_gap = std::numeric_limits<double>::infinity();

    /// At least 1. Two convex shapes never have more than four.
    std::size_t max_contacts = 4;
};

}  // namespace kouten
