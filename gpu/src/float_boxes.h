#pragma once

#include <cstdint>
#include <span>

#include <glm/ext/vector_float3.hpp>

#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::gpu {

/// As `Box` in shaders/grid.glsl.
struct FloatBox {
    glm::vec3 lower;
    std::uint32_t group;
    glm::vec3 upper;
    std::uint32_t mask;
};

/// The coordinates in which the card sees boxes. The origin is among the boxes, where float is
/// finest, and the unit is a cell that most of them just fit.
///
/// However each operation rounds, a greater coordinate never becomes a lesser one here. So boxes
/// that meet still do, and boxes whose overlap here is longer than 0 are sure to meet.
class FloatFrame {
public:
    /// Each coordinate x moves outward by kRelativeMargin |x| + kAbsoluteMargin. Narrowing it to
    /// float then moves it by less than that again, either way.
    static constexpr double kRelativeMargin = 0x1p-23;
    static constexpr double kAbsoluteMargin = 0x1p-24;

    /// Coordinates are clamped to this. With the margins, it keeps a box's sides between 2^-24 and
    /// 2^38, which fits the grid's 64 levels, and keeps every number on the card normal.
    static constexpr double kReach = 0x1p36;
    static constexpr int kFinestExponent = -24;

    FloatFrame() = default;

    /// Judged from a sample of the boxes. There must be at least one.
    FloatFrame(const broad::BoxTable& table, std::span<const broad::Key> keys);

    FloatBox roundedOutward(const Aabb& box, const PairFilter& filter) const;

    /// The cell that holds a box, in the box's own coordinates.
    Aabb cellOf(const Aabb& box) const;

private:
    Vec3 origin_{0};
    double unit_ = 1;
};

}  // namespace kouten::detail::gpu
