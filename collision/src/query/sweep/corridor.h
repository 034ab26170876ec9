#pragma once

#include <array>
#include <optional>

#include "collision/src/query/ray/ray_traversal.h"
#include "collision/src/query/sweep/flight_path.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// A segment and a radius round it that hold a moving sphere between two times, in world space.
struct Corridor {
    Corridor(const FlightPath& path, double begin_time, double end_time);

    /// How far along the segment the sphere has come by a time.
    double distanceAt(double time) const {
        return length * std::clamp((time - begin) / (end - begin), 0.0, 1.0);
    }

    double begin;
    double end;
    Vec3 from;
    Vec3 chord;
    double length;
    double radius;
};

/// Yields the leaves of a BVH whose boxes a corridor meets, roughly in order.
class CorridorTraversal {
public:
    /// For a BVH in world space.
    CorridorTraversal(const Corridor& corridor, const Bvh& bvh);

    CorridorTraversal(const Corridor& corridor, const ObjectView& object);

    void keepTo(std::uint32_t mask) { traversal_.keepTo(mask); }

    /// The next leaf that the sphere may touch within a distance along the corridor.
    std::optional<Link> nextLeaf(double distance) {
        traversal_.shortenTo(distance * local_per_world_);
        const Link leaf = traversal_.nextLeaf();
        return leaf.isLeaf() ? std::optional(leaf) : std::nullopt;
    }

private:
    void start(const Bvh& bvh, const Vec3& from, const Vec3& chord, const Vec3& thickness,
               double world_length);

    RayTraversal traversal_;
    double local_per_world_ = 0;
};

/// Tells from a leaf's 16-bit corners which of its triangles a corridor cannot meet, and how soon
/// it can meet the others. It takes the box round each in a frame that runs along the corridor.
class LeafSieve {
public:
    using Distances = std::array<double, kWidth>;

    LeafSieve(const Corridor& corridor, const ObjectView& object);

    /// For each lane, a distance along the corridor before which the sphere cannot touch its
    /// triangle. Infinite if it never can, and for an empty lane.
    Distances earliestTouches(const Leaf& leaf) const;

private:
    /// The model's linear map into the corridor's frame, scaled so that no row is longer than 1.
    Mat3 turn_;

    /// Of the frame, in world units. It makes `turn_` right for the BVH's own coordinates.
    double unit_;

    /// In the frame: the origin of the BVH's coordinates, and the corridor's radius.
    Vec3 bvh_origin_;
    double radius_;
};

}  // namespace kouten::detail
