#include <kouten/collision/inspection.h>

#include <algorithm>
#include <optional>

#include <kouten/collision/ray_queries.h>

#include "collision/src/query/ray/ray_check.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

/// A node or a leaf of a collider's BVH.
struct Subtree {
    Link link;
    Aabb box;
    int depth = 0;
};

Subtree wholeBvhOf(const Collider& collider) {
    return {Bvh::root(), collider.bounds()};
}

std::vector<Subtree> childrenOf(const Collider& collider, const Subtree& parent) {
    std::vector<Subtree> children;
    if (parent.link.isLeaf()) {
        return children;
    }
    const Bvh& bvh = Access::dataOf(collider).bvh;
    const Node& node = bvh.node(parent.link);
    for (std::size_t slot = 0; slot < kWidth; ++slot) {
        if (((node.occupied >> slot) & 1) != 0) {
            const Aabb box = node.boxOfChild(slot);
            children.push_back({node.children[slot],
                                {bvh.frame.fromBvh(box.min), bvh.frame.fromBvh(box.max)},
                                parent.depth + 1});
        }
    }
    return children;
}

/// Calls `visit` for each subtree at a depth, and for each leaf above it.
template <typename Visit>
void visitLevel(const Collider& collider, const Subtree& subtree, int depth, const Visit& visit) {
    if (subtree.depth >= depth || subtree.link.isLeaf()) {
        visit(subtree);
        return;
    }
    for (const Subtree& child : childrenOf(collider, subtree)) {
        visitLevel(collider, child, depth, visit);
    }
}

class RecordingTraversal {
public:
    RecordingTraversal(const Scene& scene, const Ray& ray, const QueryOptions& options)
        : objects_(scene.objects()), ray_(ray), options_(options) {
        ray_.direction = unitVector(ray.direction);
    }

    TraversalRecord traverse() {
        std::vector<Entry> entries;
        for (std::uint32_t object = 0; object < objects_.size(); ++object) {
            if ((objects_[object].group & options_.mask) != 0) {
                traversal_.brute_force_tests += objects_[object].collider.triangles().size();
                testBox(object, wholeBvhOf(objects_[object].collider), entries);
            }
        }
        openInOrder(entries);
        return traversal_;
    }

private:
    struct Entry {
        double distance;
        std::uint32_t object;
        Subtree subtree;
    };

    /// Its parameter is the distance in the world.
    Ray localRay(std::uint32_t object) const {
        const Placement& placement = objects_[object].placement;
        return {placement.pointToLocal(ray_.origin), placement.directionToLocal(ray_.direction)};
    }

    void testBox(std::uint32_t object, const Subtree& subtree, std::vector<Entry>& entries) {
        ++traversal_.box_tests;
        const Ray local = localRay(object);
        const auto slabs = intersectSlabs(subtree.box, local.origin, 1.0 / local.direction);
        if (!slabs) {
            return;
        }
        const double enters = std::max(slabs->entry, ray_.min_distance);
        if (enters <= std::min(slabs->exit, ray_.max_distance)) {
            entries.push_back({enters, object, subtree});
        }
    }

    void openInOrder(std::vector<Entry>& entries) {
        std::stable_sort(entries.begin(), entries.end(),
                         [](const Entry& a, const Entry& b) { return a.distance < b.distance; });
        for (const Entry& entry : entries) {
            if (entry.distance <= ray_.max_distance) {
                open(entry.object, entry.subtree);
            }
        }
    }

    void open(std::uint32_t object, const Subtree& subtree) {
        traversal_.boxes.push_back({subtree.box, object, subtree.depth, subtree.link.isLeaf()});
        if (subtree.link.isLeaf()) {
            testTriangles(object, subtree.link);
            return;
        }
        std::vector<Entry> entries;
        for (const Subtree& child : childrenOf(objects_[object].collider, subtree)) {
            testBox(object, child, entries);
        }
        openInOrder(entries);
    }

    void testTriangles(std::uint32_t object, Link leaf) {
        const ColliderData& model = Access::dataOf(objects_[object].collider);
        const Ray local = localRay(object);
        for (const std::int32_t triangle : model.bvh.leaf(leaf).filledTriangles()) {
            ++traversal_.triangle_tests;
            const Triangle& corners = model.triangles[static_cast<std::size_t>(triangle)];
            if (const std::optional<Hit> hit = getPolygonIntersection(corners, local, options_)) {
                const double distance = hit->distance / glm::length(local.direction);
                if (isInRange(ray_, distance)) {
                    ray_.max_distance = distance;
                }
            }
        }
    }

    std::span<const SceneObject> objects_;

    /// Of unit length. It ends at the best hit so far.
    Ray ray_;

    QueryOptions options_;
    TraversalRecord traversal_;
};

}  // namespace

int bvhDepth(const Collider& collider) {
    int deepest = 0;
    visitLevel(collider, wholeBvhOf(collider), kMaxDepth + 1,
               [&](const Subtree& leaf) { deepest = std::max(deepest, leaf.depth); });
    return deepest;
}

std::vector<Aabb> bvhBoxes(const Collider& collider, int depth) {
    std::vector<Aabb> boxes;
    visitLevel(collider, wholeBvhOf(collider), depth,
               [&](const Subtree& subtree) { boxes.push_back(subtree.box); });
    return boxes;
}

TraversalRecord recordTraversal(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    checkRay(ray);
    return RecordingTraversal(scene, ray, options).traverse();
}

}  // namespace kouten::detail
