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
    /// Cubes that share a face touch. So do sheets that lie on each other for a stretch, even if
    /// they part on opposite sides.
    Touching,

    /// Surfaces cross, or solids overlap. It is also the relation of a model that has only some of
    /// its connected parts inside the other, or reaches into it through a hole.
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
    /// It is the least to within rounding. Where many places tie, the points are at any of them.
    double gap = std::numeric_limits<double>::infinity();

    /// The penetration depth: the shortest move of B along the normal that leaves no overlap, and 0
    /// across a gap. With a collider, it comes from a search: see docs/collisions.md. Empty if one
    /// contains the other.
    ///
    /// A socket may hold a part only by the rounding of a file, up to 1e-5 of its diagonal, and so
    /// may faces of many slivers that should be flush. The depth is then the shortest move that
    /// leaves no more overlap than that, or that overlap if it needs no move.
    std::optional<double> depth;

    /// The closest (witness) points if there is a gap, and otherwise those of the deepest contact.
    Vec3 point_a{0};
    Vec3 point_b{0};

    /// A unit vector from A toward B: across the gap, or else the way that frees B.
    Vec3 normal{0};

    /// Empty if there is a gap. The deepest comes first, and the rest are spread widely.
    ///
    /// With a collider, the first has the manifold's depth and normal. The others are:
    /// - where shapes touch, those of the triangles that meet, with a face's normal if one rests on
    ///   the other. A normal that suits two triangles but not their neighbours is dropped;
    /// - where two models overlap, the places that separate last and the corners that are less
    ///   deep, all along the manifold's normal;
    /// - where a convex shape overlaps a model, the places that separate last, or in a corner each
    ///   wall's own contact.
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
