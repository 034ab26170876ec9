#pragma once

// The generalised winding number: the solid angle that a surface subtends at a point, in whole
// spheres. Distant patches are summed from their moments (Barill and others, 2018).

#include <cstdint>

#include <optional>
#include <span>
#include <vector>

#include <glm/ext/matrix_float3x3.hpp>

#include <kouten/core/placement.h>

#include "collision/src/tree/tree.h"

namespace kouten::detail {

struct WindingEstimate {
    double value;

    /// About the most that the terms left out could add up to, if all pulled the same way.
    double error;
};

class WindingTree {
public:
    /// Both arguments must outlive it.
    WindingTree(const Tree& tree, std::span<const Triangle> triangles);

    /// The winding number of the model under a linear map, at a point in the model's own
    /// coordinates; nothing if the point lies on the surface. A patch is taken whole when it is
    /// more than `remoteness` times its radius away.
    std::optional<WindingEstimate> windingNumber(const Vec3& point, const Mat3& linear,
                                                 double remoteness) const;

    std::size_t bytes() const;

private:
    /// The triangles below one node or leaf, in the tree's frame. Patches are stored depth first.
    struct Patch {
        glm::vec3 center{0};
        glm::vec3 half_size{0};

        /// The integrals over the patch of its normal n, and of (x - center) n^T.
        glm::vec3 area{0};
        glm::mat3 moment{0};

        /// Its area, with every triangle counted as positive.
        float surface = 0;

        /// The first patch that is not part of this one.
        std::uint32_t next = 0;

        /// A leaf's triangles are those of `order_` from here to the next patch's `first`.
        std::uint32_t first = 0;
    };

    void addPatch(const Tree& tree, Link link, std::vector<bool>& taken);
    void summarise(std::size_t index);

    TreeFrame frame_;
    std::span<const Triangle> triangles_;
    std::vector<Patch> patches_;
    std::vector<std::uint32_t> order_;
};

}  // namespace kouten::detail
