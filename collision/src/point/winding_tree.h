#pragma once

// The generalised winding number: the solid angle that a surface subtends at a point, in whole
// spheres. Distant patches are summed from their moments (Barill and others, 2018).

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include <glm/ext/matrix_float3x3.hpp>

#include <kouten/core/placement.h>

#include "collision/src/tree/tree.h"

namespace kouten::detail {

class WindingTree {
public:
    WindingTree() = default;

    /// Both arguments must outlive it.
    WindingTree(const Tree& tree, std::span<const Triangle> triangles);

    /// The winding number of the model under a linear map, at a point in the model's own
    /// coordinates; nothing if the point lies on the surface. A patch is taken whole when it is
    /// more than `remoteness` times its radius away, with an error that falls as the square of
    /// that.
    std::optional<double> windingNumber(const Vec3& point, const Mat3& linear,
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

/// Builds a WindingTree on first use, safely from any thread.
class LazyWindingTree {
public:
    const WindingTree& get(const Tree& tree, std::span<const Triangle> triangles) const {
        if (!is_built_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(building_);
            if (!is_built_.load(std::memory_order_relaxed)) {
                tree_ = WindingTree(tree, triangles);
                is_built_.store(true, std::memory_order_release);
            }
        }
        return tree_;
    }

    std::size_t bytes() const { return is_built_ ? tree_.bytes() : 0; }

private:
    mutable std::mutex building_;
    mutable std::atomic<bool> is_built_ = false;
    mutable WindingTree tree_;
};

}  // namespace kouten::detail
