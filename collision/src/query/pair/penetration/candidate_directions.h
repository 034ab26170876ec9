#pragma once

#include <cstdint>
#include <vector>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// Gathers the normals of the faces that overlap, and suggests directions that may free B.
class CandidateDirections {
public:
    /// A unit vector along which B would leave one place.
    void add(const Vec3& normal) { forward_.add(normal); }

    /// A triangle of A with a `sign` of 1, or of B with -1. A sheet can be left by either side, but
    /// more likely by the one that `other_center` is on.
    void addFace(const PlacedMesh& mesh, std::uint32_t triangle, const Vec3& other_center,
                 double sign);

    /// For want of any face, the axes of a model.
    void addAxes(const Placement& placement);

    /// Appends those that are not there yet.
    void suggest(std::vector<Vec3>& directions) const;

private:
    class Clusters {
    public:
        void add(const Vec3& normal);

        /// Their mean, the commonest, and the bisectors of the corners that those make.
        void suggest(std::vector<Vec3>& directions) const;

    private:
        struct Cluster {
            Vec3 first;
            Vec3 sum;
        };

        std::vector<Cluster> clusters_;
        Vec3 sum_{0};
    };

    Clusters forward_;
    Clusters through_sheets_;
};

}  // namespace kouten::detail
