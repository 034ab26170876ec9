// Moving doubles between records, one to a lane, and vectors, one to a field.

#if defined(KOUTEN_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_TRANSPOSE_INL
#undef KOUTEN_TRANSPOSE_INL
#else
#define KOUTEN_TRANSPOSE_INL
#endif

#include <array>

#include "collision/src/ray/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// Loads one vector from each lane's own place.
template <typename Tag, typename Source>
HWY_INLINE Triple<hn::Vec<Tag>> gather(Tag tag, const Source& vector_of_lane) {
    Triple<hn::Vec<Tag>> gathered;
#if HWY_CAP_GE256
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        // Overlapping pairs (x, y) and (y, z), transposed; a gather instruction is slower.
        const hn::Half<Tag> half;
        const auto pairs = [&](std::size_t lane, int axis) HWY_ATTR {
            return hn::Combine(tag, hn::LoadU(half, &vector_of_lane(lane + 2).x + axis),
                               hn::LoadU(half, &vector_of_lane(lane).x + axis));
        };
        return {hn::InterleaveLower(tag, pairs(0, 0), pairs(1, 0)),
                hn::InterleaveUpper(tag, pairs(0, 0), pairs(1, 0)),
                hn::InterleaveUpper(tag, pairs(0, 1), pairs(1, 1))};
    }
#endif
    for (int axis = 0; axis < 3; ++axis) {
        std::array<double, hn::MaxLanes(Tag())> values;
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            values[lane] = vector_of_lane(lane)[axis];
        }
        gathered[axis] = hn::LoadU(tag, values.data());
    }
    return gathered;
}

/// Stores four vectors, so that each lane's four values lie together at the place it names.
template <typename Tag, typename Place>
HWY_INLINE void scatter(Tag tag, const std::array<hn::Vec<Tag>, 4>& fields,
                        const Place& place_of_lane) {
#if HWY_CAP_GE256
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        const hn::Half<Tag> half;
        for (std::size_t field = 0; field < 4; field += 2) {
            const auto even = hn::InterleaveLower(tag, fields[field], fields[field + 1]);
            const auto odd = hn::InterleaveUpper(tag, fields[field], fields[field + 1]);
            hn::StoreU(hn::LowerHalf(half, even), half, place_of_lane(0) + field);
            hn::StoreU(hn::LowerHalf(half, odd), half, place_of_lane(1) + field);
            hn::StoreU(hn::UpperHalf(half, even), half, place_of_lane(2) + field);
            hn::StoreU(hn::UpperHalf(half, odd), half, place_of_lane(3) + field);
        }
        return;
    }
#endif
    for (std::size_t field = 0; field < 4; ++field) {
        std::array<double, hn::MaxLanes(Tag())> values;
        hn::StoreU(fields[field], tag, values.data());
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            place_of_lane(lane)[field] = values[lane];
        }
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
