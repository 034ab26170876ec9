#include "collision/src/query/ray/filter_ray.h"

namespace kouten::detail {

double depthPerDistance(const LocalRay& ray, const BvhFrame& frame) {
    return frame.scale / glm::length(ray.world->direction / largestMagnitude(ray.local->direction));
}

DepthRange depthRangeOf(const LocalRay& ray, const BvhFrame& frame, double skipped) {
    const double depth_per_distance = depthPerDistance(ray, frame);
    const double near = std::max(ray.world->min_distance * depth_per_distance - skipped, 0.0);
    const double far = ray.world->max_distance * depth_per_distance - skipped;

    // Adding zero turns -0 into 0, as the box test compares bits.
    return {static_cast<float>(near) + 0.0F, static_cast<float>(far) + 0.0F};
}

double FilterRay::aimWithCare(const BvhFrame& frame, const LocalRay& ray, Float4 thickness) {
    // Limits that keep float from overflowing. A ray that starts this far to the side misses the
    // BVH, and one whose error is that large may meet any of it, with or without them.
    constexpr float kFarthestStart = 32 * BvhFrame::kReach;
    constexpr float kLargestError = 128 * BvhFrame::kReach;

    // Float errors grow with the origin's distance, so a far one is first advanced, in double, to
    // where the BVH's frame begins on the main axis.
    const Vec3 heading = ray.local->direction / largestMagnitude(ray.local->direction);
    const Vec3 start = frame.toBvh(ray.local->origin);
    const int main = axisOrderOf(heading)[2];
    const double gap = heading[main] * -start[main] - BvhFrame::kReach;
    const double skipped = std::max(gap - thickness[main], 0.0);
    const Float4 limit = kFarthestStart + 4 * (thickness + thickness[main]);

    // Advancing costs a few double roundings of the old origin.
    const auto error = static_cast<float>(16 * kRoundoff * largestMagnitude(start));
    set(lesser(greater(toFloats(start + skipped * heading), -limit), limit), toFloats(heading),
        std::min(error, kLargestError) + kMinError, thickness);

    // An error beyond the limit is missing from the padding, so depths then prove nothing.
    if (error > kLargestError) {
        range = {0, kFloatInfinity};
        return -kInfinity;
    }
    range = depthRangeOf(ray, frame, skipped);
    return skipped;
}

}  // namespace kouten::detail
