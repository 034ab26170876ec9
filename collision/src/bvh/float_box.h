#pragma once

#include <cstdint>
#include <limits>

#include <kouten/core/geometry.h>

#include "core/src/platform/short_vectors.h"

namespace kouten::detail {

// A Float4 holds x, y, z and a spare lane.

inline constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();

/// The largest relative error of one operation in float: the u of the error bounds.
inline constexpr float kFloatRoundoff = 0x1p-24F;

/// Rounds to float, for a value that will be widened again. GCC 12 otherwise drops the rounding
/// when it vectorises two such round trips together.
inline float roundedToFloat(double value) {
    const volatile auto rounded = static_cast<float>(value);
    return rounded;
}

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 lesser(Float4 a, Float4 b) {
    return a < b ? a : b;
}

inline Float4 greater(Float4 a, Float4 b) {
    return a > b ? a : b;
}

inline Float4 magnitudes(Float4 v) {
    return reinterpret_cast<Float4>(reinterpret_cast<Int4>(v) & 0x7fffffff);
}

/// The greatest of x, y and z, in all three lanes.
inline Float4 greatestOf(Float4 v) {
    return greater(greater(v, Float4{v[1], v[2], v[0], v[0]}), Float4{v[2], v[0], v[1], v[1]});
}

/// x + y + z.
template <typename Vector>
auto sumOf(Vector v) {
    return (v + Vector{v[1], v[2], v[0], v[0]} + Vector{v[2], v[0], v[1], v[1]})[0];
}

inline Float4 toFloats(const Vec3& v) {
    return narrowLanes(Double2{v.x, v.y}, Double2{v.z, 0});
}

/// A box in a BVH's frame. It starts out empty.
struct FloatBox {
    Float4 min = splat(kFloatInfinity);
    Float4 max = splat(-kFloatInfinity);

    /// A box that contains the given one, even if that is itself off by a few double roundings.
    static FloatBox around(const Vec3& low, const Vec3& high) {
        constexpr float kMarginForZero = 0x1p-18F;
        const auto margin = [](Float4 v) {
            return 4 * kFloatRoundoff * magnitudes(v) + kMarginForZero;
        };
        return {toFloats(low) - margin(toFloats(low)), toFloats(high) + margin(toFloats(high))};
    }

    void include(const FloatBox& other) {
        min = lesser(min, other.min);
        max = greater(max, other.max);
    }

    FloatBox unitedWith(const FloatBox& other) const {
        return {lesser(min, other.min), greater(max, other.max)};
    }

    FloatBox clippedTo(const FloatBox& other) const {
        return {greater(min, other.min), lesser(max, other.max)};
    }

    bool isEmpty() const { return min[0] > max[0] || min[1] > max[1] || min[2] > max[2]; }

    /// Twice the centre, which orders boxes just as well.
    Float4 middle() const { return min + max; }

    /// Half the surface, in proportion to the chance that a ray meets the box. Zero if it is empty.
    float area() const {
        const Float4 size = greater(max - min, splat(0));
        return size[0] * size[1] + size[2] * (size[0] + size[1]);
    }
};

}  // namespace kouten::detail
