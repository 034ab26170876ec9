#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/query/pair/mesh/pair_traversal.h"

namespace kouten::detail {

/// The fans of a mesh: the many triangles round one vertex. All their pairs touch there, so no
/// bounding volume parts them. Seen from that vertex they are arcs, and few of those meet.
class Fans {
public:
    /// The model must outlive it.
    explicit Fans(const ColliderData& model);

    bool areInOneFan(std::uint32_t first, std::uint32_t second) const {
        return fan_of_triangle_[first] != kNoGroup &&
               fan_of_triangle_[first] == fan_of_triangle_[second];
    }

    /// By the index of a link: the fan that has all the triangles under it, or kNoGroup.
    std::span<const std::uint32_t> fanOfSubtree() const { return fan_of_subtree_; }

    /// Visits each pair within a fan that may share more than its vertex, both ways round.
    void visitPairsWithin(const TrianglePairVisitor& visit) const;

private:
    struct Fan {
        Vec3 apex;
        std::vector<std::uint32_t> triangles;
    };

    std::uint32_t labelSubtree(Link link);

    const ColliderData& model_;
    std::vector<Fan> fans_;
    std::vector<std::uint32_t> fan_of_triangle_;
    std::vector<std::uint32_t> fan_of_subtree_;
};

}  // namespace kouten::detail
