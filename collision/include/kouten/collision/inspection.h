#pragma once

// A look inside the BVHs, for tools that draw them. Boxes are in a collider's own coordinates.
// Like all of kouten::detail, it may change in any release.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/collision/scene.h>
#include <kouten/collision/target.h>

namespace kouten::detail {

/// The depth of the deepest leaf. The root is at 0.
int bvhDepth(const Collider& collider);

/// The boxes at a depth, and those of the leaves above it, so that they cover the whole model.
std::vector<Aabb> bvhBoxes(const Collider& collider, int depth);

struct EnteredBox {
    Aabb box;
    std::uint32_t object = 0;
    int depth = 0;
    bool is_leaf = false;
};

/// The work of finding a ray's nearest hit.
struct TraversalRecord {
    /// In the order in which they were opened.
    std::vector<EnteredBox> boxes;

    std::size_t box_tests = 0;
    std::size_t triangle_tests = 0;

    /// The triangles of all the objects that the query sees.
    std::size_t brute_force_tests = 0;
};

/// Traverses the objects' BVHs nearest box first, skipping what lies beyond the best hit so far.
/// The kernels traverse the same BVHs in nearly this order, but keep no record. Throws Error for a
/// ray that is not valid.
TraversalRecord recordTraversal(const Scene& scene, const Ray& ray,
                                const QueryOptions& options = {});

}  // namespace kouten::detail
