// Numbers of twice double's precision, each the unevaluated sum of two doubles (Dekker, 1971).
// V is a vector of doubles. Fused multiply-add is used only where it is exact, so every instruction
// set computes the same bits.

#if defined(KOUTEN_DOUBLE_DOUBLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_DOUBLE_DOUBLE_INL
#undef KOUTEN_DOUBLE_DOUBLE_INL
#else
#define KOUTEN_DOUBLE_DOUBLE_INL
#endif

#include <array>

#include "collision/src/query/ray/simd/lanes-inl.h"
#include "core/src/geometry/vectors.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// `low` is a few roundings of the operands at most, but is not kept below one of `high`.
template <typename V>
struct DoubleDouble {
    V high;
    V low;
};

template <typename V>
HWY_INLINE V constant(double value) {
    return hn::Set(hn::DFromV<V>(), value);
}

template <typename V>
HWY_INLINE DoubleDouble<V> exactSum(V a, V b) {
    const V sum = a + b;
    const V b_part = sum - a;
    return {sum, (a - (sum - b_part)) + (b - b_part)};
}

template <typename V>
HWY_INLINE DoubleDouble<V> exactDifference(V a, V b) {
    const V difference = a - b;
    const V b_part = a - difference;
    return {difference, (a - (difference + b_part)) + (b_part - b)};
}

template <typename V>
HWY_INLINE DoubleDouble<V> exactProduct(V a, V b) {
    const V product = a * b;
#if HWY_NATIVE_FMA
    return {product, hn::MulSub(a, b, product)};
#else
    // Halves of 26 bits multiply without rounding.
    const auto halves = [](V value) HWY_ATTR {
        const V spread = value * constant<V>(0x1p27 + 1);
        const V high = spread - (spread - value);
        return DoubleDouble<V>{high, value - high};
    };
    const DoubleDouble<V> p = halves(a);
    const DoubleDouble<V> q = halves(b);
    return {product,
            (((p.high * q.high - product) + p.high * q.low) + p.low * q.high) + p.low * q.low};
#endif
}

template <typename V>
HWY_INLINE DoubleDouble<V> plus(const DoubleDouble<V>& a, const DoubleDouble<V>& b) {
    const DoubleDouble<V> sum = exactSum(a.high, b.high);
    return {sum.high, sum.low + (a.low + b.low)};
}

template <typename V>
HWY_INLINE DoubleDouble<V> minus(const DoubleDouble<V>& a, const DoubleDouble<V>& b) {
    const DoubleDouble<V> difference = exactDifference(a.high, b.high);
    return {difference.high, difference.low + (a.low - b.low)};
}

template <typename V>
HWY_INLINE DoubleDouble<V> times(const DoubleDouble<V>& a, const DoubleDouble<V>& b) {
    const DoubleDouble<V> product = exactProduct(a.high, b.high);
    return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

template <typename V>
HWY_INLINE DoubleDouble<V> times(const DoubleDouble<V>& a, V b) {
    const DoubleDouble<V> product = exactProduct(a.high, b);
    return {product.high, product.low + a.low * b};
}

/// Makes `high` the rounded value. It must be the larger part already.
template <typename V>
HWY_INLINE DoubleDouble<V> renormalized(const DoubleDouble<V>& a) {
    const V sum = a.high + a.low;
    return {sum, a.low - (sum - a.high)};
}

/// The operands must be tidy.
template <typename V>
HWY_INLINE DoubleDouble<V> over(const DoubleDouble<V>& a, const DoubleDouble<V>& b) {
    const V inverse = constant<V>(1) / b.high;
    const V first = a.high * inverse;
    const DoubleDouble<V> taken = times(b, first);
    return {first, ((a.high - taken.high) + (a.low - taken.low)) * inverse};
}

/// One Newton step from the root in double. `a` must be positive.
template <typename V>
HWY_INLINE DoubleDouble<V> root(const DoubleDouble<V>& a) {
    const V first = hn::Sqrt(a.high);
    const DoubleDouble<V> square = exactProduct(first, first);
    return {first, ((a.high - square.high) + (a.low - square.low)) / (first + first)};
}

/// The nearest double, after rounding `low` to about 2^-72 of `scale`. That wipes out the noise of
/// the computation, so a result that is exactly zero, or exactly halfway, comes out as it should.
template <typename V>
HWY_INLINE V rounded(const DoubleDouble<V>& a, V scale) {
    // The sum with 1.5 times a power of two stays below the next, so it is rounded to one grid.
    const V power_of_two = hn::And(scale, constant<V>(kInfinity));
    const V coarse = power_of_two * constant<V>(0x1.8p-20);
    return a.high + ((a.low + coarse) - coarse);
}

template <typename V, typename Number>
HWY_INLINE DoubleDouble<V> dot(const Triple<DoubleDouble<V>>& a, const Triple<Number>& b) {
    return plus(plus(times(a[0], b[0]), times(a[1], b[1])), times(a[2], b[2]));
}

template <typename V>
HWY_INLINE DoubleDouble<V> lengthOf(const Triple<V>& a) {
    return root(
        plus(plus(exactProduct(a[0], a[0]), exactProduct(a[1], a[1])), exactProduct(a[2], a[2])));
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
