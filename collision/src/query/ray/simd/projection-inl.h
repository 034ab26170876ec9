// A leaf's triangles as a frustum of rays sees them.
//
// The corners are sheared along the middle ray. For a ray whose slopes exceed the middle ones by
// (dx, dy) they move by -(dx, dy) * depth, which makes each edge function linear in dx and dy.

#if defined(KOUTEN_PROJECTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_PROJECTION_INL
#undef KOUTEN_PROJECTION_INL
#else
#define KOUTEN_PROJECTION_INL
#endif

#include "collision/src/query/ray/simd/frustum-inl.h"
#include "collision/src/query/ray/simd/leaf_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// A lane for each triangle. Edge functions are in the leaf's cells, and depths in the BVH's
/// units.
struct Projection {
    /// An edge function is constant + dx * per_x + dy * per_y, give or take `error`.
    std::array<LaneValues, 3> constant;
    std::array<LaneValues, 3> per_x;
    std::array<LaneValues, 3> per_y;
    LaneValues error;

    std::array<LaneValues, 3> depths;
    LaneValues depth_error;
    LaneValues nearest_depth;

    /// Only rays whose dx and dy lie between these can meet the triangle.
    std::array<LaneValues, 2> lowest_offsets;
    std::array<LaneValues, 2> highest_offsets;
};

/// Where a leaf's quantisation grid begins, sheared, in cells. It is found in double, so the leaf's
/// distance from the origin costs no precision.
struct GridOffset {
    std::array<float, 2> sides;
    float depth;

    /// How far a sheared coordinate can be off, apart from errors in proportion to it.
    float coordinate_error;
};

HWY_INLINE GridOffset gridOffsetOf(const Leaf& leaf, const Frustum& frustum) {
    const auto offset = [&](int axis) {
        return (leaf.origin[axis] - frustum.origin[axis]) * leaf.cells_per_unit;
    };
    const double depth = offset(frustum.axes[2]) * frustum.heading;
    const auto side = [&](int index) {
        return static_cast<float>(offset(frustum.axes[index]) -
                                  frustum.middle_slopes[index] * depth);
    };

    // Half a cell on two axes, the second times a slope of at most 1.25; then the float shear, and
    // the double roundings of the origin, the slopes and the offset.
    const double reach = largestMagnitude(frustum.origin) * leaf.cells_per_unit + std::abs(depth);
    return {{side(0), side(1)},
            static_cast<float>(depth),
            static_cast<float>(1.25 + 16 * kRoundoff * reach)};
}

/// A ray that meets a triangle has corners on both sides of it, to within `slack`. For corners in
/// front of the origin, that puts its offset between their quotients x / depth.
HWY_INLINE void boundOffsets(const std::array<ShearedCorner, 3>& corners,
                             const std::array<Floats, 3>& depths, Floats slack, std::size_t first,
                             Projection& projection) {
    const FloatMask is_in_front = least(depths[0], depths[1], depths[2]) > all(1);
    const auto inverse = [&](int corner)
                             HWY_ATTR { return all(1) / hn::Max(depths[corner], all(1)); };
    const std::array inverses{inverse(0), inverse(1), inverse(2)};
    const Floats margin = hn::IfThenElse(
        is_in_front, slack * greatest(inverses[0], inverses[1], inverses[2]), all(kFloatInfinity));

    const auto bound = [&](int side, Floats a, Floats b, Floats c) HWY_ATTR {
        const std::array quotients{a * inverses[0], b * inverses[1], c * inverses[2]};
        store(least(quotients[0], quotients[1], quotients[2]) - margin,
              &projection.lowest_offsets[side][first]);
        store(greatest(quotients[0], quotients[1], quotients[2]) + margin,
              &projection.highest_offsets[side][first]);
    };
    bound(0, corners[0].x, corners[1].x, corners[2].x);
    bound(1, corners[0].y, corners[1].y, corners[2].y);
}

HWY_INLINE void project(const Leaf& leaf, const Frustum& frustum, Projection& projection) {
    // All that is rounded on the way to an edge function is a product of two parts of `size`, and
    // all on the way to a depth is a part of `deepest`; each fewer than 16 times over.
    constexpr float kRelativeError = 16 * kFloatRoundoff;

    const GridOffset offset = gridOffsetOf(leaf, frustum);
    const Floats coordinate_error = all(offset.coordinate_error);
    const Floats cell = all(1 / leaf.cells_per_unit);

    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        std::array<ShearedCorner, 3> corners;
        std::array<Floats, 3> depths;
        for (int corner = 0; corner < 3; ++corner) {
            const auto along = [&](int index) HWY_ATTR {
                return widen(&leaf.corners[frustum.axes[index]][corner][first]);
            };
            const Floats z = along(2) * all(frustum.heading);
            const auto sheared = [&](int side) HWY_ATTR {
                return hn::NegMulAdd(all(frustum.middle_slopes[side]), z, along(side)) +
                       all(offset.sides[side]);
            };
            corners[corner] = {sheared(0), sheared(1)};
            depths[corner] = z + all(offset.depth);
            store(depths[corner] * cell, &projection.depths[corner][first]);
        }

        for (int corner = 0; corner < 3; ++corner) {
            const int from = (corner + 1) % 3;
            const int to = (corner + 2) % 3;
            store(edgeFunction(corners[from], corners[to]), &projection.constant[corner][first]);
            store(edgeFunction({corners[from].y, depths[from]}, {corners[to].y, depths[to]}),
                  &projection.per_x[corner][first]);
            store(edgeFunction({depths[from], corners[from].x}, {depths[to], corners[to].x}),
                  &projection.per_y[corner][first]);
        }

        const Floats nearest = least(depths[0], depths[1], depths[2]);
        const Floats deepest =
            hn::Max(hn::Neg(nearest), greatest(depths[0], depths[1], depths[2])) + coordinate_error;
        const Floats depth_error = hn::MulAdd(deepest, all(kRelativeError), coordinate_error);
        store(depth_error * cell, &projection.depth_error[first]);
        store((nearest - depth_error) * cell, &projection.nearest_depth[first]);

        // No ray of the frustum sees six coordinates that add up to more than this.
        const Floats size =
            hn::MulAdd(all(3 * (frustum.spreads[0] + frustum.spreads[1])), deepest,
                       sizeOf(corners[0]) + sizeOf(corners[1]) + sizeOf(corners[2]));
        store(edgeErrorBound(size, coordinate_error, kRelativeError), &projection.error[first]);
        boundOffsets(corners, depths, hn::MulAdd(size, all(kRelativeError), coordinate_error),
                     first, projection);
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
