#pragma once

#include "collision/src/bounds/hull_data.h"

namespace kouten::detail {

/// Finds the two vertices that lie farthest apart along each axis of a frame. Each search starts
/// from the last one's answer, so frames that differ little are measured quickly.
class Calipers {
public:
    /// From the lowest vertex along the frame's axis to the highest.
    Vec3 chord(const HullData& hull, const Mat3& frame, int axis) {
        low_[axis] = hull.farthestAlong(-frame[axis], low_[axis]);
        high_[axis] = hull.farthestAlong(frame[axis], high_[axis]);
        return hull.vertices[high_[axis]] - hull.vertices[low_[axis]];
    }

    double width(const HullData& hull, const Mat3& frame, int axis) {
        return glm::dot(chord(hull, frame, axis), frame[axis]);
    }

private:
    std::array<std::uint32_t, 3> low_{};
    std::array<std::uint32_t, 3> high_{};
};

/// A frame must beat another by this share of its box to replace it. Less is rounding, and would
/// only trade a tidy frame for an untidy one.
inline constexpr double kLeastFrameGain = 1e-13;

/// The axes of a box round a solid hull whose volume is within 1% of the least. `start` is kept
/// unless it is beaten. The search is quickest if `start` follows the hull's length and breadth.
Mat3 tightestFrame(const HullData& hull, const Mat3& start);

}  // namespace kouten::detail
