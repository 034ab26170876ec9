#pragma once

// How two placed BVHs see each other. Pair space is the world, moved so that its origin is at the
// first BVH's centre.

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// One of the two BVHs.
struct PairSide {
    Records records;

    /// A node whose first slot holds the root, so that the root is a child like any other.
    Node above_root;

    /// A point t of the BVH is at to_pair * t + origin.
    Mat3 to_pair;
    Vec3 origin;

    /// The same point is at to_other * t + origin_in_other in the other BVH.
    Mat3 to_other;
    Vec3 origin_in_other;

    /// The magnitudes of to_other, which take a box's half size to that of its image's AABB.
    Mat3 abs_to_other;

    /// The dot product of two of the BVH's vectors in the world is u . (metric * v).
    Mat3 metric;

    /// In the world, a vector is at least as long as when its components are multiplied by these.
    Vec3 weights;

    /// The length in the world of a unit step along each axis.
    Vec3 steps;

    PairSide(const PlacedMesh& own, const PlacedMesh& other, const PlacedMesh& first);
};

}  // namespace kouten::detail
