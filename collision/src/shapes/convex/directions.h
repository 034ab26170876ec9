#pragma once

// Near contact, shapes are far closer than they are wide, and a direction taken as the difference
// of two points is mostly rounding. These give directions to a few roundings however they cancel.

#include <cmath>

#include "core/src/geometry/vectors.h"

namespace kouten::detail::convex {

/// The unit vector along `v`, or zero for zero.
inline Vec3 directionOf(const Vec3& v) {
    const double square = lengthSquared(v);
    if (square > 0x1p-900 && square < 0x1p900) {
        return v / std::sqrt(square);
    }
    return v == Vec3(0) ? v : unitVector(v);
}

/// Some unit vector perpendicular to `v`, which may be zero.
inline Vec3 anyPerpendicular(const Vec3& v) {
    const Vec3 across = std::abs(v.x) > std::abs(v.z) ? Vec3(-v.y, v.x, 0) : Vec3(0, v.z, -v.y);
    return across == Vec3(0) ? Vec3(1, 0, 0) : directionOf(across);
}

/// The part of `v` that is perpendicular to a unit vector.
inline Vec3 perpendicularPart(const Vec3& v, const Vec3& direction) {
    return v - direction * glm::dot(v, direction);
}

/// a * b - c * d to two roundings, by Kahan's method.
inline double differenceOfProducts(double a, double b, double c, double d) {
    const double rounded = c * d;
    return std::fma(a, b, -rounded) - std::fma(c, d, -rounded);
}

inline Vec3 compensatedCross(const Vec3& a, const Vec3& b) {
    return {differenceOfProducts(a.y, b.z, a.z, b.y), differenceOfProducts(a.z, b.x, a.x, b.z),
            differenceOfProducts(a.x, b.y, a.y, b.x)};
}

/// Whether the cross product of `a` and `b` lost at most two bits by cancelling.
inline bool isAccurateCross(const Vec3& product, const Vec3& a, const Vec3& b) {
    return 16 * lengthSquared(product) > lengthSquared(a) * lengthSquared(b);
}

/// a x b, also for vectors that are nearly parallel.
inline Vec3 accurateCross(const Vec3& a, const Vec3& b) {
    const Vec3 plain = glm::cross(a, b);
    return isAccurateCross(plain, a, b) ? plain : compensatedCross(a, b);
}

/// from x to, for the ends of an edge, also if its line passes close to the origin.
inline Vec3 momentOf(const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    const Vec3 plain = glm::cross(from, edge);
    return isAccurateCross(plain, from, edge) ? plain : compensatedCross(from, to);
}

/// The direction from the origin to the nearest point of a line. Zero if that is the origin.
inline Vec3 directionToLine(const Vec3& from, const Vec3& to) {
    return directionOf(glm::cross(to - from, momentOf(from, to)));
}

/// How far along a segment its nearest point to the origin lies, from 0 to 1.
inline double fractionNearOrigin(const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    const double before = -glm::dot(from, edge);
    const double after = glm::dot(to, edge);
    if (before <= 0 || after <= 0) {
        return before <= 0 ? 0 : 1;
    }
    return before / (before + after);
}

/// The point at a fraction of a segment. It is exact at both ends, and in coordinates they share.
inline Vec3 pointAlong(const Vec3& from, const Vec3& to, double fraction) {
    return fraction < 1 ? from + (to - from) * fraction : to;
}

}  // namespace kouten::detail::convex
