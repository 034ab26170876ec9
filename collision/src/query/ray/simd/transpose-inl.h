// Moving doubles between records, one to a lane, and vectors, one to a field.

#if defined(KOUTEN_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_TRANSPOSE_INL
#undef KOUTEN_TRANSPOSE_INL
#else
#define KOUTEN_TRANSPOSE_INL
#endif

#include <array>

#include "collision/src/query/ray/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

using Doubles = hn::Vec<ManyDoubles>;

inline constexpr std::size_t kDoubleLanes = hn::MaxLanes(ManyDoubles());

#if HWY_CAP_GE256
/// Fills a vector with the two doubles at `pair_of_lane`, for every second lane from `lane` on.
template <typename Tag, typename Source>
HWY_INLINE hn::Vec<Tag> loadPairs(Tag tag, std::size_t lane, const Source& pair_of_lane) {
    if constexpr (hn::MaxLanes(Tag()) <= 2) {
        return hn::LoadU(tag, pair_of_lane(lane));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, loadPairs(half, lane + hn::MaxLanes(half), pair_of_lane),
                           loadPairs(half, lane, pair_of_lane));
    }
}
#endif

/// Loads the Vec3 that `vector_of_lane` names for each lane.
template <typename Source>
HWY_INLINE Triple<Doubles> gather(const Source& vector_of_lane) {
    const ManyDoubles doubles;
#if HWY_CAP_GE256
    // Overlapping pairs (x, y) and (y, z), transposed; a gather instruction is slower.
    const auto pairs = [&](std::size_t lane, int axis) HWY_ATTR {
        return loadPairs(doubles, lane,
                         [&](std::size_t own) { return &vector_of_lane(own).x + axis; });
    };
    return {hn::InterleaveLower(doubles, pairs(0, 0), pairs(1, 0)),
            hn::InterleaveUpper(doubles, pairs(0, 0), pairs(1, 0)),
            hn::InterleaveUpper(doubles, pairs(0, 1), pairs(1, 1))};
#else
    Triple<Doubles> gathered;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<double, kDoubleLanes> values;
        for (std::size_t lane = 0; lane < kDoubleLanes; ++lane) {
            values[lane] = vector_of_lane(lane)[axis];
        }
        gathered[axis] = hn::LoadU(doubles, values.data());
    }
    return gathered;
#endif
}

/// Stores each lane in the double that `place_of_lane` names.
template <typename Place>
HWY_INLINE void scatter(Doubles vector, const Place& place_of_lane) {
    std::array<double, kDoubleLanes> values;
    hn::StoreU(vector, ManyDoubles(), values.data());
    for (std::size_t lane = 0; lane < kDoubleLanes; ++lane) {
        place_of_lane(lane) = values[lane];
    }
}

/// Stores each lane in the Vec3 that `place_of_lane` names.
template <typename Place>
HWY_INLINE void scatter(const Triple<Doubles>& vectors, const Place& place_of_lane) {
    scatter(
        vectors[0], [&](auto lane) -> auto& { return place_of_lane(lane).x; });
    scatter(
        vectors[1], [&](auto lane) -> auto& { return place_of_lane(lane).y; });
    scatter(
        vectors[2], [&](auto lane) -> auto& { return place_of_lane(lane).z; });
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
