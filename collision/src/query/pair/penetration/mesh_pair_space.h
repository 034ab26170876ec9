#pragma once

#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/query/pair/penetration/configuration_space.h"

namespace kouten::detail {

/// The configuration space of two meshes, which must outlive it.
class MeshPairSpace : public ConfigurationSpace {
public:
    MeshPairSpace(const PlacedMesh& a, const PlacedMesh& b, double tolerance)
        : a_(a), b_(b), tolerance_(tolerance) {}

    std::vector<PenetratingPair> pairsAt(const Vec3& move, std::size_t max_count) const override;
    bool isEnclosedAt(const Vec3& move) const override;
    bool penetrates(const PenetratingPair& pair, const Vec3& move) const override;
    Exit exitOf(const PenetratingPair& pair, const Vec3& from,
                const Vec3& direction) const override;
    std::vector<HalfSpace> separatingPlanes(const PenetratingPair& pair,
                                            const Vec3& near) const override;

private:
    const PlacedMesh& a_;
    const PlacedMesh& b_;
    double tolerance_;
};

}  // namespace kouten::detail
