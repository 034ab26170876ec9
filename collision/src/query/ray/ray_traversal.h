#pragma once

#include <algorithm>

#include <kouten/collision/target.h>

#include "collision/src/query/ray/kernels.h"

namespace kouten::detail {

/// Yields the leaves whose boxes a ray meets, roughly nearest first, pausing after each.
/// It finds a scene's objects along a ray and, given a thickness, what a moving sphere may touch.
class RayTraversal {
public:
    /// Leaves the stack unset, which `= default` would clear in a container.
    RayTraversal() {}  // NOLINT(modernize-use-equals-default)

    /// Throws Error if the ray is not valid.
    void start(const Bvh& bvh, const Ray& ray) {
        skipped_ = filter_.aim(bvh.frame, {&ray, &ray});
        begin(bvh, depthPerDistance({&ray, &ray}, bvh.frame));
    }

    /// `thickness` is how far the ray reaches along each axis, in the ray's own coordinates.
    void start(const Bvh& bvh, const Ray& ray, const Vec3& thickness) {
        // A thicker ray is taken to meet every box, as it could overflow float.
        constexpr double kThickest = 0x1p30 * BvhFrame::kReach;
        constexpr double kRoundedUp = 1 + 16 * kFloatRoundoff;

        const Vec3 reach = thickness * (bvh.frame.scale * kRoundedUp);
        if (largestMagnitude(reach) > kThickest) {
            const Ray central{bvh.frame.center, ray.direction};
            skipped_ = filter_.aimWithCare(bvh.frame, {&central, &central}, splat(kThickest));
            begin(bvh, 0);
        } else {
            skipped_ = filter_.aimWithCare(bvh.frame, {&ray, &ray}, toFloats(reach));
            begin(bvh, depthPerDistance({&ray, &ray}, bvh.frame));
        }
    }

    /// The next leaf, or the end link, after which it must not be called again.
    Link nextLeaf() { return traverseToLeaf(*bvh_, filter_, mask_, stack_, stack_size_); }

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
    void begin(const Bvh& bvh, double depth_per_distance) {
        bvh_ = &bvh;
        mask_ = kAllGroups;
        depth_per_distance_ = depth_per_distance;
        stack_size_ = stack_.reset();
        stack_.links[stack_size_] = Bvh::root().bits;
        stack_.depths[stack_size_++] = -kFloatInfinity;
    }

    FilterRay filter_;
    const Bvh* bvh_;
    std::uint32_t mask_;
    double depth_per_distance_;
    double skipped_;
    std::size_t stack_size_;
    TraversalStack stack_;
};

}  // namespace kouten::detail
