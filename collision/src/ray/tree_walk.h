#pragma once

#include <optional>

#include "collision/src/ray/kernels.h"

namespace kouten::detail {

/// Yields the leaves whose boxes a ray meets, roughly nearest first, pausing after each.
/// It finds a scene's objects along a ray and, given a thickness, what a moving sphere may touch.
class TreeWalk {
public:
    /// Leaves the stack unset, which `= default` would clear in a container.
    TreeWalk() {}  // NOLINT(modernize-use-equals-default)

    /// `thickness` is how far the ray reaches along each axis, in the ray's own coordinates.
    void start(const Tree& tree, const Ray& ray, const Vec3& thickness = Vec3(0)) {
        // A thicker ray meets every box anyway, and could overflow float.
        constexpr double kThickest = 0x1p30 * TreeFrame::kReach;
        constexpr double kRoundedUp = 1 + 16 * kFloatRoundoff;

        const Vec3 reach = thickness * (tree.frame.scale * kRoundedUp);
        tree_ = &tree;
        ray_ = ray;
        meets_all_ = largestMagnitude(reach) > kThickest;
        if (meets_all_) {
            ray_ = {tree.frame.center, ray.direction};
        }
        filter_.aim(tree, {&ray_, &ray_}, toFloats(meets_all_ ? Vec3(kThickest) : reach));

        stack_.reset();
        stack_.entries.links[stack_.size] = Tree::root().bits;
        stack_.entries.depths[stack_.size++] = -kFloatInfinity;
    }

    /// Must not be called again once it has returned nothing.
    std::optional<Link> nextLeaf() {
        const Link link = walkToLeaf(*tree_, filter_, stack_);
        return link.isEnd() ? std::nullopt : std::optional(link);
    }

    /// Skips the leaves that begin beyond a distance.
    void shortenTo(double distance) {
        if (!meets_all_) {
            ray_.max_distance = distance;
            const double speed = largestMagnitude(ray_.direction);
            filter_.range.far = depthRangeOf(ray_, tree_->frame, speed, filter_.skipped).far;
        }
    }

private:
    const Tree* tree_;
    Ray ray_;
    bool meets_all_;
    FilterRay filter_;
    WalkStack stack_;
};

}  // namespace kouten::detail
