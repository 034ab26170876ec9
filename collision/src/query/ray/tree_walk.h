#pragma once

#include <algorithm>

#include <kouten/collision/target.h>

#include "collision/src/query/ray/kernels.h"

namespace kouten::detail {

/// Yields the leaves whose boxes a ray meets, roughly nearest first, pausing after each.
/// It finds a scene's objects along a ray and, given a thickness, what a moving sphere may touch.
class TreeWalk {
public:
    /// Leaves the stack unset, which `= default` would clear in a container.
    TreeWalk() {}  // NOLINT(modernize-use-equals-default)

    /// Throws Error if the ray is not valid.
    void start(const Tree& tree, const Ray& ray) {
        skipped_ = filter_.aim(tree.frame, {&ray, &ray});
        begin(tree, depthPerDistance({&ray, &ray}, tree.frame));
    }

    /// `thickness` is how far the ray reaches along each axis, in the ray's own coordinates.
    void start(const Tree& tree, const Ray& ray, const Vec3& thickness) {
        // A thicker ray is taken to meet every box, as it could overflow float.
        constexpr double kThickest = 0x1p30 * TreeFrame::kReach;
        constexpr double kRoundedUp = 1 + 16 * kFloatRoundoff;

        const Vec3 reach = thickness * (tree.frame.scale * kRoundedUp);
        if (largestMagnitude(reach) > kThickest) {
            const Ray central{tree.frame.center, ray.direction};
            skipped_ = filter_.aimWithCare(tree.frame, {&central, &central}, splat(kThickest));
            begin(tree, 0);
        } else {
            skipped_ = filter_.aimWithCare(tree.frame, {&ray, &ray}, toFloats(reach));
            begin(tree, depthPerDistance({&ray, &ray}, tree.frame));
        }
    }

    /// The next leaf, or the end link, after which it must not be called again.
    Link nextLeaf() { return walkToLeaf(*tree_, filter_, mask_, stack_, stack_size_); }

    /// From now until the next start, skips the subtrees of a scene that have none of these groups.
    void keepTo(std::uint32_t mask) { mask_ = mask; }

    /// Skips the leaves that begin beyond a distance.
    void shortenTo(double distance) {
        if (distance < kInfinity) {
            const auto depth = static_cast<float>(distance * depth_per_distance_ - skipped_);
            filter_.range.far = std::min(filter_.range.far, depth);
        }
    }

private:
    void begin(const Tree& tree, double depth_per_distance) {
        tree_ = &tree;
        mask_ = kAllGroups;
        depth_per_distance_ = depth_per_distance;
        stack_size_ = stack_.reset();
        stack_.links[stack_size_] = Tree::root().bits;
        stack_.depths[stack_size_++] = -kFloatInfinity;
    }

    FilterRay filter_;
    const Tree* tree_;
    std::uint32_t mask_;
    double depth_per_distance_;
    double skipped_;
    std::size_t stack_size_;
    WalkStack stack_;
};

}  // namespace kouten::detail
