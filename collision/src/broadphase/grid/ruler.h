#pragma once

#include <kouten/collision/primitives.h>

#include "collision/src/tree/float_box.h"

namespace kouten::detail::broad {

/// The first and the last step that a box reaches, along each axis.
struct StepBox {
    Int4 first;
    Int4 last;
};

/// Divides a range into equal steps along each axis. What lies outside goes to the step at that
/// end.
///
/// However each operation rounds, a greater coordinate never gets a lesser step. So boxes that meet
/// always share a step, and no margin is needed.
class Ruler {
public:
    Ruler() = default;

    /// An axis along which the range is empty or inside out gets one step.
    Ruler(const Aabb& range, Int4 steps)
        : origin_(range.min), last_step_(__builtin_convertvector(steps - 1, Float4)) {
        for (int axis = 0; axis < 3; ++axis) {
            const double width = range.max[axis] - range.min[axis];
            steps_per_length_[axis] = width >= kLeastWidth ? steps[axis] / width : 0;
        }
    }

    StepBox stepsOf(const Aabb& box) const { return {stepOf(box.min), stepOf(box.max)}; }

    /// Where a step other than the first begins.
    double startOf(int axis, int step) const {
        return origin_[axis] + step / steps_per_length_[axis];
    }

    /// The shortest range that is divided. In a shorter one, the steps per length might overflow.
    static constexpr double kLeastWidth = 1e-300;

private:
    Int4 stepOf(const Vec3& point) const {
        using Double2 = double __attribute__((vector_size(16)));
        using Float2 = float __attribute__((vector_size(8)));

        // Two at a time, as GCC passes wider vectors of doubles through memory.
        const Double2 xy = (Double2{point.x, point.y} - Double2{origin_.x, origin_.y}) *
                           Double2{steps_per_length_.x, steps_per_length_.y};
        const Double2 z{(point.z - origin_.z) * steps_per_length_.z, 0};
        const Float4 step = __builtin_shufflevector(__builtin_convertvector(xy, Float2),
                                                    __builtin_convertvector(z, Float2), 0, 1, 2, 3);
        return __builtin_convertvector(lesser(greater(step, splat(0)), last_step_), Int4);
    }

    Vec3 origin_{0};
    Vec3 steps_per_length_{0};
    Float4 last_step_{};
};

}  // namespace kouten::detail::broad
