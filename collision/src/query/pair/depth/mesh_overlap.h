#pragma once

#include "collision/src/query/pair/depth/overlap.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// The overlap of two meshes, which must outlive it.
class MeshOverlap : public Overlap {
public:
    MeshOverlap(const PlacedMesh& a, const PlacedMesh& b, double tolerance)
        : a_(a), b_(b), tolerance_(tolerance) {}

    std::vector<Blocker> blockersAt(const Vec3& move, std::size_t most) const override;
    bool isBuriedAt(const Vec3& move) const override;
    bool blocks(const Blocker& blocker, const Vec3& move) const override;
    Exit exitOf(const Blocker& blocker, const Vec3& from, const Vec3& direction) const override;
    std::vector<HalfSpace> waysOut(const Blocker& blocker, const Vec3& near) const override;

private:
    const PlacedMesh& a_;
    const PlacedMesh& b_;
    double tolerance_;
};

}  // namespace kouten::detail
