#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>

#include <kouten/core/geometry.h>

namespace kouten {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The largest relative error of one operation in double.
inline constexpr double kRoundoff = 0x1p-53;

inline bool isFinite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// Like glm::abs, but without its branches.
inline Vec3 magnitudesOf(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

inline double largestMagnitude(const Vec3& v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

inline double lengthSquared(const Vec3& v) {
    return glm::dot(v, v);
}

/// Orders points by x, then y, then z, so that work on them can be done the same way round.
inline bool isPointBefore(const Vec3& a, const Vec3& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
}

inline bool arePointsBefore(std::span<const Vec3> a, std::span<const Vec3> b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), isPointBefore);
}

/// Scales a finite vector other than zero by a power of two, to a largest magnitude in [1, 2).
inline Vec3 withUnitExponent(const Vec3& v) {
    const int shift = -std::ilogb(largestMagnitude(v));
    return {std::ldexp(v.x, shift), std::ldexp(v.y, shift), std::ldexp(v.z, shift)};
}

/// The direction of a finite vector other than zero, however long or short it is.
inline Vec3 unitVector(const Vec3& v) {
    const Vec3 moderate = v / largestMagnitude(v);
    return moderate / glm::length(moderate) + 0.0;  // Adding zero turns -0 into 0.
}

}  // namespace kouten
