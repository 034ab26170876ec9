#pragma once

#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/query/pair/penetration/configuration_space.h"

namespace kouten::detail {

/// The configuration space of two meshes, which must outlive it.
class MeshPairSpace : public ConfigurationSpace {
public:
    MeshPairSpace(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                  bool may_give_up = false)
        : a_(a), b_(b), tolerance_(tolerance), may_give_up_(may_give_up) {}

    /// Fans of slivers that are flush but for a file's rounding touch in the product of their
    /// sizes, and no plane parts them. If it may, the space gives up on those, and from then on
    /// calls every move free.
    bool hasGivenUp() const;

    std::vector<PenetratingPair> pairsAt(const Vec3& move, std::size_t max_count) const override;
    bool isEnclosedAt(const Vec3& move) const override;
    bool penetrates(const PenetratingPair& pair, const Vec3& move) const override;
    Exit exitOf(const PenetratingPair& pair, const Vec3& from,
                const Vec3& direction) const override;
    std::vector<HalfSpace> separatingPlanes(const PenetratingPair& pair,
                                            const Vec3& near) const override;

private:
    std::size_t triangleCount() const;

    const PlacedMesh& a_;
    const PlacedMesh& b_;
    double tolerance_;
    bool may_give_up_;
    mutable std::size_t excess_pairs_ = 0;
};

}  // namespace kouten::detail
