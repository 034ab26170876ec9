#pragma once

#include <kouten/collision/primitives.h>

#include "collision/src/bvh/float_box.h"
#include "core/src/platform/short_vectors.h"

namespace kouten::detail::broad {

/// The first and the last step that a box reaches, along each axis.
struct QuantizedBox {
    Int4 first;
    Int4 last;
};

/// Quantises a range into equal steps along each axis. What lies outside goes to the step at that
/// end.
///
/// However each operation rounds, a greater coordinate never gets a lesser step. So boxes that meet
/// always share a step, and no margin is needed.
class Quantizer {
public:
    Quantizer() = default;

    /// An axis along which the range is empty or inside out gets one step.
    Quantizer(const Aabb& range, Int4 steps)
        : origin_(range.min), last_step_(convertLanes<Float4>(steps - 1)) {
        for (int axis = 0; axis < 3; ++axis) {
            const double width = range.max[axis] - range.min[axis];
            steps_per_length_[axis] = width >= kMinWidth ? steps[axis] / width : 0;
        }
    }

    QuantizedBox quantize(const Aabb& box) const {
        // Two at a time, as GCC passes wider vectors of doubles through memory.
        const Double2 min_xy = measure(Double2{box.min.x, box.min.y}, 0, 1);
        const Double2 max_xy = measure(Double2{box.max.x, box.max.y}, 0, 1);
        const Double2 z = measure(Double2{box.min.z, box.max.z}, 2, 2);
        return {wholeSteps(min_xy, z), wholeSteps(max_xy, Double2{z[1], z[1]})};
    }

    /// Where a step other than the first begins.
    double startOf(int axis, int step) const {
        return origin_[axis] + step / steps_per_length_[axis];
    }

    /// The shortest range that is divided. In a shorter one, the steps per length might overflow.
    static constexpr double kMinWidth = 1e-300;

private:
    /// Two coordinates, along the axes `a` and `b`, in steps from the origin.
    Double2 measure(Double2 coordinates, int a, int b) const {
        return (coordinates - Double2{origin_[a], origin_[b]}) *
               Double2{steps_per_length_[a], steps_per_length_[b]};
    }

    Int4 wholeSteps(Double2 xy, Double2 z) const {
        return convertLanes<Int4>(lesser(greater(narrowLanes(xy, z), first_step_), last_step_));
    }

    Vec3 origin_{0};
    Vec3 steps_per_length_{0};

    /// Zero. With a constant, GCC clamps by comparing and masking, which is slower.
    Float4 first_step_{};
    Float4 last_step_{};
};

}  // namespace kouten::detail::broad
