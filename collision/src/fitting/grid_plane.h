#pragma once

#include <cmath>
#include <cstdint>

#include "core/src/geometry/vectors.h"
#include "core/src/platform/compiler.h"

namespace kouten::detail {

/// A grid point's coordinates are whole numbers of magnitude at most 2 to this power. Their
/// differences are exact in double, and a product of two differences fits in 128 bits.
inline constexpr int kHullGridBits = 52;

/// The plane through three grid points. Unlike sideOfPlane(), it stays quick for points in the
/// plane, and on a model with flat faces most points are.
class GridPlane {
public:
    GridPlane(const Vec3& a, const Vec3& b, const Vec3& c)
        : origin_(a), first_(b - a), second_(c - a), normal_(glm::cross(first_, second_)) {
        // Each of a height's six terms meets at most 5 roundings: 2 products and 3 sums.
        const Vec3 p = magnitudesOf(first_);
        const Vec3 q = magnitudesOf(second_);
        error_ = 6 * kRoundoff *
                 Vec3(p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x);
    }

    /// How far a grid point is in front, times twice the triangle's area. The sign is exact.
    double scaledHeight(const Vec3& point) const {
        const Vec3 offset = point - origin_;
        const double height = glm::dot(normal_, offset);
        const bool is_certain = std::abs(height) > glm::dot(error_, magnitudesOf(offset));
        return is_certain ? height : exactHeight(offset);
    }

    /// Right to a few roundings, however thin the triangle is. It must have an area.
    Vec3 unitNormal() const {
        constexpr double kMaxRelativeError = 16 * kRoundoff;
        if (largestMagnitude(error_) < kMaxRelativeError * largestMagnitude(normal_)) {
            return glm::normalize(normal_);
        }
        return glm::normalize(Vec3(exactNormal(0), exactNormal(1), exactNormal(2)));
    }

private:
    static Int128 widened(double whole) { return static_cast<std::int64_t>(whole); }

    Int128 exactNormal(int axis) const {
        const int x = (axis + 1) % 3;
        const int y = (axis + 2) % 3;
        return widened(first_[x]) * widened(second_[y]) - widened(first_[y]) * widened(second_[x]);
    }

    /// The sum needs 162 bits, so it is kept as two digits of base 2^53.
    double exactHeight(const Vec3& offset) const {
        constexpr int kDigitBits = 53;
        constexpr Int128 kDigitMask = (Int128{1} << kDigitBits) - 1;

        Int128 high = 0;
        Int128 low = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const Int128 normal = exactNormal(axis);
            high += (normal >> kDigitBits) * widened(offset[axis]);
            low += (normal & kDigitMask) * widened(offset[axis]);
        }
        high += low >> kDigitBits;
        return static_cast<double>(high) * 0x1p53 + static_cast<double>(low & kDigitMask);
    }

    Vec3 origin_;
    Vec3 first_;
    Vec3 second_;
    Vec3 normal_;

    /// Bounds the error of a height, for each unit of the point's offset along each axis.
    Vec3 error_;
};

}  // namespace kouten::detail
