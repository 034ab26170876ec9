#pragma once

#include <algorithm>
#include <array>

#include "collision/src/shapes/hull_data.h"

namespace kouten::detail {

/// A hull's box in some frame, by its first two or three axes.
struct BoxChords {
    /// For each axis, from the lowest vertex along it to the highest.
    Mat3 chords{0};

    /// The product of their lengths along the axes: an area or a volume.
    double size = 1;
};

/// Rotating calipers: they measure a hull in one frame after another. Each search starts from the
/// last one's result, so frames that differ little are measured quickly.
class Calipers {
public:
    /// The box is exact if its size is below `size_to_beat`. Otherwise its chords may fall short:
    /// quick hill climbing mostly shows that a frame loses, and then no more is done.
    BoxChords measure(const HullData& hull, const Mat3& frame, int dimensions,
                      double size_to_beat) {
        const BoxChords quick = measureBy(&HullData::farAlong, hull, frame, dimensions);
        return quick.size < size_to_beat ? measureBy(&HullData::support, hull, frame, dimensions)
                                         : quick;
    }

private:
    using Support = std::uint32_t (HullData::*)(const Vec3&, std::uint32_t) const;

    BoxChords measureBy(Support support, const HullData& hull, const Mat3& frame, int dimensions) {
        BoxChords box;
        for (int axis = 0; axis < dimensions; ++axis) {
            low_[axis] = (hull.*support)(-frame[axis], low_[axis]);
            high_[axis] = (hull.*support)(frame[axis], high_[axis]);
            box.chords[axis] = hull.vertices[high_[axis]] - hull.vertices[low_[axis]];
            box.size *= std::max(glm::dot(box.chords[axis], frame[axis]), 0.0);
        }
        return box;
    }

    std::array<std::uint32_t, 3> low_{};
    std::array<std::uint32_t, 3> high_{};
};

/// A frame must beat another by this share of its box to replace it. Less is rounding, and would
/// only trade a tidy frame for an untidy one.
inline constexpr double kMinFrameGain = 1e-13;

/// The axes of a box round a solid hull whose volume is within 1% of the least. `start` is kept
/// unless it is beaten. The search is quickest if `start` follows the hull's length and breadth.
Mat3 tightestFrame(const HullData& hull, const Mat3& start);

}  // namespace kouten::detail
