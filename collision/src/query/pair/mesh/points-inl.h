// Vectors and boxes with a lane for each child or triangle, in double.

#if defined(KOUTEN_PAIR_POINTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_PAIR_POINTS_INL
#undef KOUTEN_PAIR_POINTS_INL
#else
#define KOUTEN_PAIR_POINTS_INL
#endif

#include "collision/src/query/ray/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

inline constexpr ManyDoubles kDoubles;
inline constexpr std::size_t kDoubleLanes = hn::MaxLanes(kDoubles);

using Doubles = hn::Vec<ManyDoubles>;

/// One double for each child of a node or triangle of a leaf.
struct alignas(32) EightDoubles : std::array<double, kWidth> {};

HWY_INLINE Doubles every(double value) {
    return hn::Set(kDoubles, value);
}

struct Points {
    Doubles x;
    Doubles y;
    Doubles z;
};

HWY_INLINE Points every(const Vec3& v) {
    return {every(v.x), every(v.y), every(v.z)};
}

HWY_INLINE Points operator+(const Points& a, const Points& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Points operator-(const Points& a, const Points& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Points operator*(const Points& a, const Points& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE Points operator*(const Points& a, Doubles factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Points operator*(const Mat3& linear, const Points& p) {
    return every(linear[0]) * p.x + every(linear[1]) * p.y + every(linear[2]) * p.z;
}

HWY_INLINE Doubles dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Points magnitudes(const Points& p) {
    return {hn::Abs(p.x), hn::Abs(p.y), hn::Abs(p.z)};
}

HWY_INLINE Points positivePart(const Points& p) {
    return {hn::Max(p.x, every(0)), hn::Max(p.y, every(0)), hn::Max(p.z, every(0))};
}

/// A smaller square may have lost digits by underflowing.
inline constexpr double kSmallestSquare = 0x1p-1000;

/// The length of a vector, from its square. It errs upward where the square has underflowed.
HWY_INLINE Doubles lengthFrom(Doubles square) {
    return hn::Sqrt(hn::Max(square, every(kSmallestSquare)));
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
