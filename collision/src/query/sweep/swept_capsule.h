#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "collision/src/query/ray/ray_traversal.h"
#include "collision/src/query/sweep/trajectory.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// A segment and a radius round it that bound a moving sphere between two times, in world space.
struct SweptCapsule {
    SweptCapsule(const Trajectory& path, double begin_time, double end_time);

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

/// Yields the leaves of a BVH whose boxes a capsule meets, roughly in order.
class CapsuleTraversal {
public:
    /// For a BVH in world space.
    CapsuleTraversal(const SweptCapsule& capsule, const Bvh& bvh);

    CapsuleTraversal(const SweptCapsule& capsule, const ObjectView& object);

    void keepTo(std::uint32_t mask) { traversal_.keepTo(mask); }

    /// The next leaf that the sphere may touch within a distance along the capsule.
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

/// A leaf filter. It tells from a leaf's 16-bit corners which of its triangles a capsule cannot
/// meet, and how soon it can meet the others. It takes the box round each in a frame that runs
/// along the capsule.
class CapsuleLeafFilter {
public:
    using Distances = std::array<double, kWidth>;

    CapsuleLeafFilter(const SweptCapsule& capsule, const ObjectView& object);

    /// For each lane, a distance along the capsule before which the sphere cannot touch its
    /// triangle. Infinite if it never can, and for an empty lane.
    Distances earliestTouches(const Leaf& leaf) const;

private:
    /// The model's linear map into the capsule's frame, scaled so that no row is longer than 1.
    Mat3 to_frame_;

    /// Of the frame, in world units. It makes `to_frame_` right for the BVH's own coordinates.
    double unit_;

    /// In the frame: the origin of the BVH's coordinates, and the capsule's radius.
    Vec3 bvh_origin_;
    double radius_;
};

}  // namespace kouten::detail
