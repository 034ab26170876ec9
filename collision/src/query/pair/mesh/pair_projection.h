#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "collision/src/query/pair/mesh/pair_goal.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// Every triangle and subtree of two meshes, projected on one axis in double. Along the normal of
/// faces that are flush or parallel, this settles at once what no box in float can. It takes a few
/// passes over the meshes, so a traversal makes one only when it has run for longer than that.
class PairProjection {
public:
    /// The axis is chosen to suit these two triangles and the faces that they are part of.
    PairProjection(const PlacedMesh& a, const PlacedMesh& b, std::uint32_t in_a, std::uint32_t in_b,
                   PairGoal goal);

    const Vec3& axis() const { return axis_; }

    /// Whether the axis is the normal of a face that has more pairs than the meshes have triangles.
    bool fitsLargeFace() const { return fits_large_face_; }

    /// Whether the goal needs no pair of triangles from two subtrees.
    bool rulesOut(Link a, Link b, double max_distance) const {
        return rulesOut(subtrees_[0][a.index()], subtrees_[1][b.index()], max_distance);
    }

    bool rulesOut(std::uint32_t in_a, std::uint32_t in_b, double max_distance) const {
        return rulesOut(triangles_[0][in_a], triangles_[1][in_b], max_distance);
    }

private:
    struct Interval {
        double low = kInfinity;
        double high = -kInfinity;

        /// The least and the greatest over the triangles of: 1 if it faces out of a solid along
        /// the axis, -1 if against it, and 0 if it bounds none.
        int least_facing = 1;
        int greatest_facing = -1;

        void include(const Interval& other);
    };

    void projectTriangles(const PlacedMesh& mesh, std::size_t side);
    Interval projectSubtree(const Bvh& bvh, Link link, std::size_t side);
    bool rulesOut(const Interval& a, const Interval& b, double max_distance) const;

    PairGoal goal_;
    Vec3 origin_;
    Vec3 axis_;
    bool fits_large_face_ = false;

    /// How far a gap must exceed the maximum distance.
    double margin_;

    std::array<std::vector<Interval>, 2> triangles_;
    std::array<std::vector<Interval>, 2> subtrees_;
};

}  // namespace kouten::detail
