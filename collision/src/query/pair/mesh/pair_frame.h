#pragma once

// How two placed BVHs see each other. Pair space is the world, moved so that its origin is at the
// first BVH's centre.

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// The coordinates that some boxes of one BVH are given in, beside those of some of the other's.
struct BoxFrame {
    /// A vector t is to_pair * t in pair space.
    Mat3 to_pair;

    /// A point t is at to_other * t + origin_in_other in the other's coordinates.
    Mat3 to_other;
    Vec3 origin_in_other;

    /// The magnitudes of to_other, which take a box's half size to that of its image's AABB.
    Mat3 abs_to_other;

    /// The dot product of two vectors in the world is u . (metric * v).
    Mat3 metric;

    /// In the world, a vector is at least as long as when its components are multiplied by these.
    Vec3 weights;
};

/// One of the two BVHs, in the frame of its axis-aligned boxes.
struct PairSide : BoxFrame {
    const PlacedMesh& mesh;
    Records records;

    /// A node whose first slot holds the root, so that the root is a child like any other.
    Node above_root;

    /// A point t of the BVH is at to_pair * t + origin.
    Vec3 origin;

    /// The length in the world of a unit step along each axis.
    Vec3 steps;

    PairSide(const PlacedMesh& own, const PlacedMesh& other, const PlacedMesh& first);

    /// The frame of its oriented boxes, beside the other's. Null stands for axis-aligned ones. The
    /// two further products double the rounding on a point's way.
    BoxFrame frameOf(const OrientedBoxes* own, const OrientedBoxes* other) const;
};

}  // namespace kouten::detail
