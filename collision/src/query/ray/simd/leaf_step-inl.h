// A ray against a leaf's eight triangles.
//
// The corners are sheared so that the ray becomes the z axis, and three edge functions tell on
// which side of each edge the origin lies (Woop, Benthin and Wald, 2013). Here each comes with a
// bound on its error, and its sign is believed only beyond that. Lengths are in the leaf's cells.

#if defined(KOUTEN_LEAF_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_LEAF_STEP_INL
#undef KOUTEN_LEAF_STEP_INL
#else
#define KOUTEN_LEAF_STEP_INL
#endif

#include <algorithm>
#include <bit>
#include <cmath>

#include "collision/src/query/ray/collectors.h"
#include "collision/src/query/ray/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// One corner of each triangle, seen along the ray.
struct ShearedCorner {
    Floats x;
    Floats y;
};

/// Twice the signed area that an edge spans with the ray.
HWY_INLINE Floats edgeFunction(const ShearedCorner& from, const ShearedCorner& to) {
    return hn::MulSub(from.x, to.y, from.y * to.x);
}

HWY_INLINE Floats sizeOf(const ShearedCorner& corner) {
    return hn::Abs(corner.x) + hn::Abs(corner.y);
}

/// The most that an edge function can be off, if the six coordinates of its triangle have the total
/// size s and each is off by at most d. A product pq is then off by d(|p| + |q|) + d^2, which makes
/// ds + 2d^2 for both. Errors in proportion to the coordinates add at most `relative` * s^2.
HWY_INLINE Floats edgeErrorBound(Floats size, Floats coordinate_error, float relative) {
    const Floats squares = all(2) * coordinate_error * coordinate_error;
    return hn::MulAdd(size, hn::MulAdd(size, all(relative), coordinate_error), squares);
}

/// Whether no two edges surely have the ray on opposite sides.
template <typename V>
HWY_INLINE auto mayBeInside(const Triple<V>& weights, V error) {
    const V lowest = least(weights[0], weights[1], weights[2]);
    const V highest = greatest(weights[0], weights[1], weights[2]);
    return hn::Min(hn::Neg(lowest), highest) <= error;
}

/// What the filter knows of where a line meets each triangle.
template <typename V>
struct DepthInterval {
    /// Bounds on the main coordinate of the hit point, if there is one.
    V low;
    V high;

    /// Whether the line is surely inside, seeing the corners run anticlockwise or clockwise.
    hn::Mask<hn::DFromV<V>> anticlockwise;
    hn::Mask<hn::DFromV<V>> clockwise;
};

/// Interpolates the corners' main coordinates with the edge functions as weights.
///
/// The computed z is the one for which the weighted offsets z_i - z sum to zero. With the true
/// weights that sum is at most 3 * error * span, so z is off by that over the true total, which is
/// at least |total| - 3 * error. Where the total is too small to tell, the whole span remains.
template <typename V>
HWY_INLINE DepthInterval<V> boundHitDepth(const Triple<V>& weights, V error, const Triple<V>& z) {
    const V one = hn::Set(hn::DFromV<V>(), 1);
    const V six = hn::Set(hn::DFromV<V>(), 6);
    const V lowest = least(z[0], z[1], z[2]);
    const V highest = greatest(z[0], z[1], z[2]);
    const V total = weights[0] + weights[1] + weights[2];
    const auto is_sharp = hn::Abs(total) > six * error;

    // In sharp lanes the true total is at least half of this one, which gives the factor 6.
    const V inverse = one / hn::IfThenElse(is_sharp, total, one);
    const V rise = hn::MulAdd(weights[1], z[1] - z[0], weights[2] * (z[2] - z[0]));
    const V middle = hn::MulAdd(rise, inverse, z[0]);
    const V uncertainty = six * error * (highest - lowest) * hn::Abs(inverse);
    return {
        hn::IfThenElse(is_sharp, hn::Max(middle - uncertainty, lowest), lowest),
        hn::IfThenElse(is_sharp, hn::Min(middle + uncertainty, highest), highest),
        least(weights[0], weights[1], weights[2]) > error,
        greatest(weights[0], weights[1], weights[2]) < hn::Neg(error),
    };
}

/// A bit for each lane that holds a triangle.
HWY_INLINE std::uint32_t filledLanes(const Leaf& leaf, std::size_t first) {
    return bitsOf(kInts,
                  hn::LoadU(kInts, &leaf.triangles[first]) > hn::Set(kInts, Leaf::kEmptyLane));
}

/// The outcome of the edge tests, kept for the few leaves that have a candidate.
struct LeafTest {
    std::array<LaneValues, 3> weights;
    LaneValues error;

    /// The main coordinate of the leaf's origin, seen from the ray's, and the error of a
    /// coordinate.
    float z_offset;
    float coordinate_error;

    /// A bit for each triangle that the ray's line may meet.
    std::uint32_t candidates;
};

HWY_INLINE void testLeaf(const Leaf& leaf, const FilterRay& ray, LeafTest& test) {
    const auto [x_axis, y_axis, z_axis] = ray.axes;
    const Floats x_slope = all(ray.slopes[x_axis]);
    const Floats y_slope = all(ray.slopes[y_axis]);

    // The spare lane takes the field after the origin, which makes the four one load.
    const float cells_per_unit = leaf.cells_per_unit;
    const Float4 origin{leaf.origin[0], leaf.origin[1], leaf.origin[2], cells_per_unit};
    const Float4 offset = (origin - ray.origin) * cells_per_unit;
    const Floats z_offset = all(offset[z_axis]);
    const Floats x_offset = hn::NegMulAdd(x_slope, z_offset, all(offset[x_axis]));
    const Floats y_offset = hn::NegMulAdd(y_slope, z_offset, all(offset[y_axis]));

    // A sheared coordinate mixes two axes, so the grid's half cell and the ray's own error count
    // twice. The slopes and offsets add 8 roundings of z_offset, and the shear less than 1/16 cell.
    // What is left, 4u of the coordinate and 2u of each product, stays within 4u * size^2.
    const Floats coordinate_error =
        hn::MulAdd(hn::Abs(z_offset), all(9 * kFloatRoundoff),
                   hn::MulAdd(all(2 * ray.position_error), all(cells_per_unit), all(1.0625F)));
    test.z_offset = hn::GetLane(z_offset);
    test.coordinate_error = hn::GetLane(coordinate_error);

    test.candidates = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        std::array<ShearedCorner, 3> corners;
        for (int corner = 0; corner < 3; ++corner) {
            const Floats x = widen(&leaf.corners[x_axis][corner][first]);
            const Floats y = widen(&leaf.corners[y_axis][corner][first]);
            const Floats z = widen(&leaf.corners[z_axis][corner][first]);
            corners[corner] = {hn::NegMulAdd(x_slope, z, x) + x_offset,
                               hn::NegMulAdd(y_slope, z, y) + y_offset};
        }

        const auto& [a, b, c] = corners;
        const std::array weights{edgeFunction(b, c), edgeFunction(c, a), edgeFunction(a, b)};
        const Floats error =
            edgeErrorBound(sizeOf(a) + sizeOf(b) + sizeOf(c), coordinate_error, 4 * kFloatRoundoff);
        for (int corner = 0; corner < 3; ++corner) {
            store(weights[corner], &test.weights[corner][first]);
        }
        store(error, &test.error[first]);
        test.candidates |= (bitsOf(mayBeInside(weights, error)) & filledLanes(leaf, first))
                           << first;
    }
}

/// Bounds the depth of each candidate of a leaf, and offers those within range to the collector.
template <typename Collector>
HWY_INLINE void offerCandidates(const CastContext& context, const Leaf& leaf, const LeafTest& test,
                                const LocalRay& ray, FilterRay& filter, Collector& collector) {
    const int z_axis = filter.axes[2];
    const float heading = filter.inverse[z_axis];
    const float depth_per_cell = heading / leaf.cells_per_unit;

    // The depth has the errors of a coordinate, and as much again for converting it and the range.
    const float margin = 2 * test.coordinate_error;

    LaneValues nears;
    LaneValues fars;
    std::uint32_t anticlockwise = 0;
    std::uint32_t clockwise = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        const auto& z = leaf.corners[z_axis];
        const DepthInterval<Floats> hit =
            boundHitDepth<Floats>({load(&test.weights[0][first]), load(&test.weights[1][first]),
                                   load(&test.weights[2][first])},
                                  load(&test.error[first]),
                                  {widen(&z[0][first]), widen(&z[1][first]), widen(&z[2][first])});
        const Floats low = (hit.low + all(test.z_offset - margin)) * all(depth_per_cell);
        const Floats high = (hit.high + all(test.z_offset + margin)) * all(depth_per_cell);
        store(hn::Min(low, high), &nears[first]);
        store(hn::Max(low, high), &fars[first]);
        anticlockwise |= bitsOf(hit.anticlockwise) << first;
        clockwise |= bitsOf(hit.clockwise) << first;
    }

    // Corners that run anticlockwise round +z face a ray that runs down z.
    const std::uint32_t backs = heading < 0 ? clockwise : anticlockwise;
    const std::uint32_t culled = context.cull_back_faces ? backs : 0;

    for (std::uint32_t lanes = test.candidates & ~culled; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        if (nears[lane] <= filter.range.far && fars[lane] >= filter.range.near) {
            const bool line_meets = (((anticlockwise | clockwise) >> lane) & 1) != 0;
            const auto triangle = static_cast<std::uint32_t>(leaf.triangles[lane]);
            collector.offer(context, ray, {triangle, nears[lane], fars[lane], line_meets},
                            filter.range);
        }
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
