#pragma once

// Continuous collision detection for any two shapes that move and turn. No contact is missed,
// however thin the shapes or fast the motion. Each query throws Error for a shape, a motion or an
// option that is not valid.

#include <cstdint>
#include <limits>

#include <kouten/collision/motion.h>
#include <kouten/collision/shape.h>

namespace kouten {

/// The first contact of two moving shapes or, if there is none, their closest approach.
struct TimeOfImpact {
    bool hit = false;

    double time = 0;

    /// Their distance at that time. For a closest approach it is the least to within 1e-6 of
    /// itself. It is infinite, and the rest is zero, if that is beyond the `max_gap` asked for.
    double gap = std::numeric_limits<double>::infinity();

    /// In world space, at that time. The normal is a unit vector from A toward B.
    Vec3 point_a{0};
    Vec3 point_b{0};
    Vec3 normal{0};

    /// The triangle, for a shape that is a collider; 0 for any other.
    std::uint32_t triangle_a = 0;
    std::uint32_t triangle_b = 0;

    /// Whether they intersect or nest at the start. A mere touch does not count.
    bool starts_overlapping = false;

    /// False if an iteration ran out of steps. A hit may then be too early, and a gap too wide.
    bool converged = true;
};

struct ImpactOptions {
    /// Coming this near counts as a hit. Shapes that start as near as that hit at once.
    double min_gap = 0;

    /// A wider closest approach is not measured. With 0, a miss costs far less.
    double max_gap = std::numeric_limits<double>::infinity();
};

/// For placed(a, motion_a.at(time)) and placed(b, motion_b.at(time)), with times from 0 to 1.
///
/// Shapes that start in contact may part, or slide along each other. They hit when they move deeper
/// than they started, or touch at a new place that is not level with the old. Shapes that start
/// nested hit at once.
///
/// Sliding, spinning on a face and rolling take one step. Edges that roll along each other may take
/// more than the 10,000 allowed, and `converged` is then false. Of shapes that start in contact,
/// two cases are judged loosely. Hollow models that pass each other edge to edge may count as
/// blocked. A segment or a sheet that lies within a face of a hollow model can leave through an
/// edge of that face.
TimeOfImpact getTimeOfImpact(const Shape& a, const Motion& motion_a, const Shape& b,
                             const Motion& motion_b, const ImpactOptions& options = {});

/// The same along two paths, in their own times. Here, to be in contact at the start is a hit.
TimeOfImpact getFirstContact(const Shape& a, const Path& path_a, const Shape& b, const Path& path_b,
                             const ImpactOptions& options = {});

/// A box that holds a shape all along a path.
Aabb boundingBox(const Shape& shape, const Path& path);

}  // namespace kouten
