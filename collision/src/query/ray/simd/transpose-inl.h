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

/// Loads the Vec3 that `vector_of_lane` names for each lane.
template <typename Source>
HWY_INLINE Triple<Doubles> gather(const Source& vector_of_lane) {
    const ManyDoubles doubles;
#if HWY_CAP_GE256
    // Overlapping pairs (x, y) and (y, z), transposed; a gather instruction is slower.
    const auto pairs = [&](std::size_t lane, int axis) HWY_ATTR {
        const hn::Half<ManyDoubles> half;
        return hn::Combine(doubles, hn::LoadU(half, &vector_of_lane(lane + 2).x + axis),
                           hn::LoadU(half, &vector_of_lane(lane).x + axis));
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
