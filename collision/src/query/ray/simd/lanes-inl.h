// The vector types of the kernels. Like every -inl.h file, this is compiled once for each
// instruction set, which is what its unusual include guard allows.

#if defined(KOUTEN_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_LANES_INL
#undef KOUTEN_LANES_INL
#else
#define KOUTEN_LANES_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

#include "collision/src/bvh/bvh.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Eight lanes where the processor has them. Otherwise a node or a leaf takes several rounds.
inline constexpr hn::CappedTag<float, kWidth> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

using Floats = hn::Vec<decltype(kFloats)>;
using FloatMask = hn::Mask<decltype(kFloats)>;

using OneDouble = hn::CappedTag<double, 1>;
using ManyDoubles = hn::CappedTag<double, 8>;

/// Something for each of x, y and z, or for each corner.
template <typename T>
using Triple = std::array<T, 3>;

/// One float for each child of a node or triangle of a leaf.
struct alignas(32) LaneValues : std::array<float, kWidth> {};

HWY_INLINE Floats all(float value) {
    return hn::Set(kFloats, value);
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(kFloats, values);
}

HWY_INLINE void store(Floats vector, float* values) {
    hn::StoreU(vector, kFloats, values);
}

/// Loads 8 or 16-bit integers as floats.
template <typename Narrow>
HWY_INLINE Floats widen(const Narrow* values) {
    const hn::Rebind<Narrow, decltype(kFloats)> narrow;
    return hn::ConvertTo(kFloats, hn::PromoteTo(kInts, hn::LoadU(narrow, values)));
}

/// A bit for each lane of a mask.
template <typename Tag>
HWY_INLINE std::uint32_t bitsOf(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes;
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0];
}

HWY_INLINE std::uint32_t bitsOf(FloatMask mask) {
    return bitsOf(kFloats, mask);
}

template <typename V>
HWY_INLINE V least(V a, V b, V c) {
    return hn::Min(hn::Min(a, b), c);
}

template <typename V>
HWY_INLINE V greatest(V a, V b, V c) {
    return hn::Max(hn::Max(a, b), c);
}

HWY_INLINE float leastOf(const LaneValues& values) {
    Floats fewest = load(values.data());
    for (std::size_t first = kLanes; first < kWidth; first += kLanes) {
        fewest = hn::Min(fewest, load(&values[first]));
    }
    return hn::GetLane(hn::MinOfLanes(kFloats, fewest));
}

/// A bit for each value that is at most `limit`.
HWY_INLINE std::uint32_t lanesUpTo(const LaneValues& values, float limit) {
    std::uint32_t lanes = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        lanes |= bitsOf(load(&values[first]) <= all(limit)) << first;
    }
    return lanes;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
