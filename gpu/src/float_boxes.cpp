#include "gpu/src/float_boxes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include <glm/common.hpp>

#include "core/src/geometry/vectors.h"

namespace kouten::detail::gpu {
namespace {

constexpr std::uint32_t kSampledBoxes = 256;

/// The unit is this many times the longest side of all but the largest eighth of the boxes. Boxes
/// of like size then share one level, and have only that to search.
constexpr double kUnitInBoxes = 1.25;

using BoxSample = std::array<Aabb, kSampledBoxes>;

/// What so many eighths of the boxes measure at most.
template <typename Measure>
double octileOf(BoxSample& sample, std::size_t eighths, const Measure& measure) {
    const auto chosen = sample.begin() + kSampledBoxes * eighths / 8;
    std::ranges::nth_element(sample, chosen, {}, measure);
    return measure(*chosen);
}

}  // namespace

FloatFrame::FloatFrame(const broad::BoxTable& table, std::span<const broad::Key> keys) {
    BoxSample sample;
    for (std::uint32_t i = 0; i < kSampledBoxes; ++i) {
        sample[i] = table.box(keys[broad::sampleIndex(i, keys.size())]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] =
            octileOf(sample, 4, [=](const Aabb& box) { return box.min[axis] + box.max[axis]; }) / 2;
    }

    // Points have no size, so their spread gives the unit.
    double size =
        octileOf(sample, 7, [](const Aabb& box) { return largestMagnitude(box.max - box.min); });
    if (size == 0) {
        size = octileOf(sample, 7,
                        [&](const Aabb& box) { return largestMagnitude(box.min - origin_); });
    }
    unit_ = size > 0 ? kUnitInBoxes * size : 1;
}

FloatBox FloatFrame::roundedOutward(const Aabb& box, const PairFilter& filter) const {
    const auto narrow = [&](const Vec3& corner, double outward) {
        const Vec3 units = glm::clamp((corner - origin_) / unit_, -kReach, kReach);
        return glm::vec3(units + outward * (kRelativeMargin * glm::abs(units) + kAbsoluteMargin));
    };
    return {narrow(box.min, -1), filter.group, narrow(box.max, 1), filter.mask};
}

/// As levelOf and cellOf in shaders/grid.glsl.
Aabb FloatFrame::cellOf(const Aabb& box) const {
    const FloatBox rounded = roundedOutward(box, {});
    const double width =
        std::ldexp(2.0, std::ilogb(largestMagnitude(rounded.upper - rounded.lower)));
    const Vec3 corner = glm::floor(Vec3(rounded.lower) / width) * width;
    return {origin_ + corner * unit_, origin_ + (corner + width) * unit_};
}

}  // namespace kouten::detail::gpu
