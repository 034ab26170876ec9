#pragma once

// Spatial splits (Stich, Friedrich and Dietrich, 2009) cut triangles at a plane and put a reference
// on each side. A long diagonal triangle then has several tight boxes in place of one empty one.

#include <optional>
#include <span>

#include "collision/src/bvh/bvh.h"
#include "collision/src/bvh/split.h"

namespace kouten::detail {

class SpatialSplitter {
public:
    /// A plane is chosen by about `samples` of the references.
    SpatialSplitter(std::span<const Triangle> triangles, const BvhFrame& frame, std::size_t samples)
        : triangles_(triangles), frame_(frame), samples_(samples) {}

    /// An estimate of the cheapest plane that makes at most `capacity` references.
    Split find(std::span<const PrimRef> refs, const FloatBox& bounds, std::size_t capacity) const;

    /// Cuts the first `count` references of `room`, and leaves the left side at its front with the
    /// right side after it. Changes nothing and returns nothing if a side would stay empty,
    /// or the room would overflow.
    std::optional<Split> apply(std::span<PrimRef> room, std::size_t count,
                               const Split& split) const;

private:
    struct Halves {
        FloatBox below;
        FloatBox above;
    };

    Triangle cornersOf(const PrimRef& ref) const;

    static Halves cut(const Triangle& corners, const FloatBox& box, int axis, float plane);

    std::span<const Triangle> triangles_;
    BvhFrame frame_;
    std::size_t samples_;
};

}  // namespace kouten::detail
