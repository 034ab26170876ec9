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
        const Float4 padding = toFloats(meets_all_ ? Vec3(kThickest) : reach);
        skipped_ = filter_.aimWithCare(tree.frame, {&ray_, &ray_}, padding);

        stack_size_ = stack_.reset();
        stack_.links[stack_size_] = Tree::root().bits;
        stack_.depths[stack_size_++] = -kFloatInfinity;
    }

    /// Must not be called again once it has returned nothing.
    std::optional<Link> nextLeaf() {
        const Link link = walkToLeaf(*tree_, filter_, stack_, stack_size_);
        return link.isEnd() ? std::nullopt : std::optional(link);
    }

    /// Skips the leaves that begin beyond a distance.
    void shortenTo(double distance) {
        if (!meets_all_) {
            ray_.max_distance = distance;
            filter_.range.far = depthRangeOf({&ray_, &ray_}, tree_->frame, skipped_).far;
        }
    }

private:
    const Tree* tree_;
    Ray ray_;
    bool meets_all_;
    double skipped_;
    FilterRay filter_;
    std::size_t stack_size_;
    WalkStack stack_;
};

}  // namespace kouten::detail
