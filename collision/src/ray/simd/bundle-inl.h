// Up to 64 rays from one origin, through the tree as one narrow pyramid.
//
// Nodes are tested once for the whole pyramid. At the leaves the lanes run across the rays, whose
// edge functions differ only by a linear term. Every ray ends up with a proved nearest triangle, a
// proved miss, or a doubt, and the few in doubt are cast again on their own.

#if defined(KOUTEN_BUNDLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_BUNDLE_INL
#undef KOUTEN_BUNDLE_INL
#else
#define KOUTEN_BUNDLE_INL
#endif

#include <algorithm>
#include <span>

#include "collision/src/ray/kernels.h"
#include "collision/src/ray/simd/leaf_step-inl.h"
#include "collision/src/ray/simd/measure-inl.h"
#include "collision/src/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// Everything here is seen from the origin, with the axes in the order of the middle ray. A ray is
/// x = slope_x * depth, y = slope_y * depth, where depth = z * heading.
class Bundle {
public:
    explicit Bundle(const CastSetting& setting) : setting_(setting), tree_(setting.model.tree) {}

    /// Returns false, having done nothing, if the rays do not make a bundle.
    bool aim(const LocalRays& rays);

    /// Returns false if the pyramid holds so many triangles that single rays are cheaper.
    bool walk();

    std::uint32_t nearestTriangle(std::size_t ray) const { return winners_[ray]; }

    /// A bit for each ray whose nearest triangle is not proved.
    std::uint64_t raysInDoubt() const;

private:
    /// The most that a ray's slope may differ from the middle one.
    static constexpr float kWidestSpread = 0.125F;

    /// From farther away, the edge functions could overflow float.
    static constexpr double kFarthestOrigin = 0x1p12 * TreeFrame::kReach;

    /// A leaf costs a bundle about as much as a whole walk costs one ray.
    static constexpr int kMostLeaves = 2 * kBundleSize;

    static constexpr std::size_t kRows = kBundleSize / kLanes;

    struct alignas(32) RayValues : std::array<float, kBundleSize> {};

    /// A leaf's triangles, a lane each, in its cells. For a ray whose slopes exceed the middle ones
    /// by (dx, dy), an edge function is constant + dx * per_x + dy * per_y.
    struct Projection {
        std::array<LaneValues, 3> constant;
        std::array<LaneValues, 3> per_x;
        std::array<LaneValues, 3> per_y;
        std::array<LaneValues, 3> depths;
        LaneValues error;
        LaneValues nearest_depth;
        LaneValues depth_error;
    };

    bool measureSlopes(std::span<const Ray> rays);
    void takeRanges(const LocalRays& rays);
    std::uint32_t testBoxes(const Node& node, LaneValues& depths) const;
    std::uint32_t project(const Leaf& leaf, Projection& projection) const;
    void cover(const Projection& projection, int lane, std::uint32_t triangle);
    void offer(std::size_t first, FloatMask inside, const Meeting& meeting, Floats depth_error,
               std::uint32_t triangle);

    const CastSetting& setting_;
    const Tree& tree_;

    Vec3 origin_;

    /// The origin with the same allowance for rounding as a lone ray has; see FilterRay.
    FloatBox padded_origin_;
    AxisOrder axes_;
    std::uint32_t octant_;
    double heading_;
    std::array<double, 2> middle_slopes_;
    std::array<float, 2> spreads_;

    /// The greatest of `fars_`.
    float far_;

    std::array<RayValues, 2> slope_offsets_;
    RayValues nears_;
    RayValues fars_;
    RayValues winner_nears_;
    RayValues doubt_nears_;
    alignas(32) std::array<std::uint32_t, kBundleSize> winners_;
};

HWY_INLINE float greatestAmong(const float* values, std::size_t count) {
    Floats most = load(values);
    for (std::size_t first = kLanes; first < count; first += kLanes) {
        most = hn::Max(most, load(values + first));
    }
    return hn::GetLane(hn::MaxOfLanes(kFloats, most));
}

inline bool Bundle::aim(const LocalRays& rays) {
    const Ray& first = rays.local.front();
    const Ray& last = rays.local.back();
    if (rays.size() != kBundleSize || first.origin != last.origin || !isValidRay(first)) {
        return false;
    }

    origin_ = tree_.frame.toTree(first.origin);
    axes_ = axisOrderOf(first.direction);
    heading_ = first.direction[axes_[2]] < 0 ? -1 : 1;
    octant_ = (first.direction.x < 0 ? 1 : 0) | (first.direction.y < 0 ? 2 : 0) |
              (first.direction.z < 0 ? 4 : 0);
    for (int side = 0; side < 2; ++side) {
        const auto slope = [&](const Ray& ray) {
            return ray.direction[axes_[side]] / std::abs(ray.direction[axes_[2]]);
        };
        middle_slopes_[side] = roundedToFloat((slope(first) + slope(last)) / 2);
    }
    if (largestMagnitude(origin_) > kFarthestOrigin || !measureSlopes(rays.local)) {
        return false;
    }

    const Float4 padding = Node::kPadding * magnitudes(toFloats(origin_));
    padded_origin_ = {toFloats(origin_) - padding, toFloats(origin_) + padding};
    takeRanges(rays);
    winner_nears_ = fars_;
    doubt_nears_.fill(kFloatInfinity);
    winners_.fill(kNoTriangle);
    far_ = greatestAmong(fars_.data(), kBundleSize);
    return true;
}

/// Returns false unless all rays start at one point, and run forward within the widest spread.
HWY_INLINE bool Bundle::measureSlopes(std::span<const Ray> rays) {
    const ManyDoubles doubles;
    const hn::Rebind<float, ManyDoubles> narrow;
    const auto each = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };

    auto fits = hn::FirstN(doubles, hn::Lanes(doubles));
    for (std::size_t first = 0; first < kBundleSize; first += hn::Lanes(doubles)) {
        const auto origin = gather(
            doubles, [&](auto i) -> auto& { return rays[first + i].origin; });
        const auto direction = gather(
            doubles, [&](auto i) -> auto& { return rays[first + i].direction; });
        for (int axis = 0; axis < 3; ++axis) {
            fits = hn::And(fits, origin[axis] == each(rays[0].origin[axis]));
        }

        const auto speed = direction[axes_[2]] * each(heading_);
        fits = hn::And(fits, isModerate(speed));
        for (int side = 0; side < 2; ++side) {
            const auto offset = direction[axes_[side]] / speed - each(middle_slopes_[side]);
            fits = hn::And(fits, hn::Abs(offset) <= each(kWidestSpread));
            hn::StoreU(hn::DemoteTo(narrow, offset), narrow, &slope_offsets_[side][first]);
        }
    }

    for (int side = 0; side < 2; ++side) {
        Floats spread = all(0);
        for (std::size_t first = 0; first < kBundleSize; first += kLanes) {
            spread = hn::Max(spread, hn::Abs(load(&slope_offsets_[side][first])));
        }
        // Widened for the roundings of the offsets, and of sums with the middle slope.
        spreads_[side] = hn::GetLane(hn::MaxOfLanes(kFloats, spread)) + 4 * kFloatRoundoff;
    }
    return hn::AllTrue(doubles, fits);
}

HWY_INLINE void Bundle::takeRanges(const LocalRays& rays) {
    nears_.fill(0);
    fars_.fill(kFloatInfinity);
    for (std::size_t index = 0; index < kBundleSize; ++index) {
        const Ray& world = rays.world[index];
        if (hasRange(world)) {
            checkRay(world);
            // A ray's own depths are measured along its own main axis, which may be another.
            const Vec3& direction = rays.local[index].direction;
            const auto share =
                static_cast<float>(std::abs(direction[axes_[2]]) / largestMagnitude(direction));
            const DepthRange range = depthRangeOf(rays[index], tree_.frame, 0);
            nears_[index] = range.near * share;
            fars_[index] = range.far * share;
        }
    }
}

/// A bit for each child whose box the pyramid may meet. `depths` gets where it begins.
HWY_INLINE std::uint32_t Bundle::testBoxes(const Node& node, LaneValues& depths) const {
    std::uint32_t met = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        const auto slab = [&](std::size_t axis) HWY_ATTR {
            return SlabDepths{
                load(&node.planes[2 * axis][first]) - all(padded_origin_.max[axis]),
                load(&node.planes[2 * axis + 1][first]) - all(padded_origin_.min[axis])};
        };

        const SlabDepths z = slab(axes_[2]);
        const Floats near = hn::Max(heading_ > 0 ? z.near : hn::Neg(z.far), all(0));
        const Floats far = hn::Min(heading_ > 0 ? z.far : hn::Neg(z.near), all(far_));

        // Between those depths, the pyramid's sides must reach the box from either side.
        FloatMask meets = near <= far;
        for (int side = 0; side < 2; ++side) {
            const SlabDepths box = slab(axes_[side]);
            const Floats lowest = all(static_cast<float>(middle_slopes_[side]) - spreads_[side]);
            const Floats highest = all(static_cast<float>(middle_slopes_[side]) + spreads_[side]);
            meets = hn::And(meets, hn::Min(lowest * near, lowest * far) <= box.far);
            meets = hn::And(meets, hn::Max(highest * near, highest * far) >= box.near);
        }
        store(near, &depths[first]);
        met |= bitsOf(meets) << first;
    }
    return met & node.occupied;
}

/// Shears a leaf along the middle ray. Returns a bit for each triangle that may be in the pyramid.
HWY_INLINE std::uint32_t Bundle::project(const Leaf& leaf, Projection& projection) const {
    // The leaf's offset is taken in double, so its distance from the origin costs no precision.
    const auto offset = [&](int axis) {
        return (leaf.origin[axis] - origin_[axis]) * leaf.cells_per_unit;
    };
    const double depth_offset = offset(axes_[2]) * heading_;
    const std::array<float, 2> side_offsets{
        static_cast<float>(offset(axes_[0]) - middle_slopes_[0] * depth_offset),
        static_cast<float>(offset(axes_[1]) - middle_slopes_[1] * depth_offset)};

    // Half a cell on two axes, the second times a slope of at most 1.25; then the float shear, and
    // the double roundings of the origin, the slopes and the offset.
    const double reach = largestMagnitude(origin_) * leaf.cells_per_unit + std::abs(depth_offset);
    const Floats coordinate_error = all(static_cast<float>(1.25 + 16 * kRoundoff * reach));
    const Floats cell = all(1 / leaf.cells_per_unit);

    std::uint32_t visible = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        std::array<ShearedCorner, 3> corners;
        std::array<Floats, 3> depths;
        for (int corner = 0; corner < 3; ++corner) {
            const Floats z =
                widen(&leaf.corners[axes_[2]][corner][first]) * all(static_cast<float>(heading_));
            const auto sheared = [&](int side) HWY_ATTR {
                return hn::NegMulAdd(all(static_cast<float>(middle_slopes_[side])), z,
                                     widen(&leaf.corners[axes_[side]][corner][first])) +
                       all(side_offsets[side]);
            };
            corners[corner] = {sheared(0), sheared(1)};
            depths[corner] = z + all(static_cast<float>(depth_offset));
            store(depths[corner] * cell, &projection.depths[corner][first]);
        }
        const auto& [a, b, c] = corners;
        const Floats nearest = least(depths[0], depths[1], depths[2]);
        const Floats farthest = greatest(depths[0], depths[1], depths[2]);
        const Floats deepest = hn::Max(hn::Neg(nearest), farthest) + coordinate_error;

        // No ray of the bundle sees coordinates larger than this. All that is rounded on the way
        // to an edge function is a product of two of its parts, fewer than 16 times over.
        const Floats size = hn::MulAdd(all(3 * (spreads_[0] + spreads_[1])), deepest,
                                       sizeOf(a) + sizeOf(b) + sizeOf(c));
        store(edgeErrorBound(size, coordinate_error, 16 * kFloatRoundoff),
              &projection.error[first]);

        for (int corner = 0; corner < 3; ++corner) {
            const int from = (corner + 1) % 3;
            const int to = (corner + 2) % 3;
            store(edgeFunction(corners[from], corners[to]), &projection.constant[corner][first]);
            store(edgeFunction({corners[from].y, depths[from]}, {corners[to].y, depths[to]}),
                  &projection.per_x[corner][first]);
            store(edgeFunction({depths[from], corners[from].x}, {depths[to], corners[to].x}),
                  &projection.per_y[corner][first]);
        }

        const Floats depth_error = hn::MulAdd(deepest, all(16 * kFloatRoundoff), coordinate_error);
        const Floats nearest_depth = (nearest - depth_error) * cell;
        store(depth_error * cell, &projection.depth_error[first]);
        store(nearest_depth, &projection.nearest_depth[first]);

        // A triangle is out if it is beyond every hit, or wholly to one side of the pyramid.
        const Floats slack = hn::MulAdd(size, all(16 * kFloatRoundoff), coordinate_error);
        const Floats beside_x = hn::Max(least(a.x, b.x, c.x), hn::Neg(greatest(a.x, b.x, c.x)));
        const Floats beside_y = hn::Max(least(a.y, b.y, c.y), hn::Neg(greatest(a.y, b.y, c.y)));
        const FloatMask within = hn::And(beside_x <= hn::MulAdd(all(spreads_[0]), deepest, slack),
                                         beside_y <= hn::MulAdd(all(spreads_[1]), deepest, slack));
        const FloatMask is_visible = hn::And(within, nearest_depth <= all(far_));
        visible |= (bitsOf(is_visible) & filledLanes(leaf, first)) << first;
    }
    return visible;
}

/// Tests every ray against one triangle: first which rows of rays may meet it, then their depths.
HWY_INLINE void Bundle::cover(const Projection& projection, int lane, std::uint32_t triangle) {
    const auto of_triangle = [&](const std::array<LaneValues, 3>& values) HWY_ATTR {
        return std::array{all(values[0][lane]), all(values[1][lane]), all(values[2][lane])};
    };
    const std::array<Floats, 3> constant = of_triangle(projection.constant);
    const std::array<Floats, 3> per_x = of_triangle(projection.per_x);
    const std::array<Floats, 3> per_y = of_triangle(projection.per_y);
    const Floats error = all(projection.error[lane]);

    const auto weights_of = [&](std::size_t first) HWY_ATTR {
        std::array<Floats, 3> weights;
        for (int edge = 0; edge < 3; ++edge) {
            const Floats part =
                hn::MulAdd(load(&slope_offsets_[0][first]), per_x[edge], constant[edge]);
            weights[edge] = hn::MulAdd(load(&slope_offsets_[1][first]), per_y[edge], part);
        }
        return weights;
    };

    std::uint64_t rows = 0;
    for (std::size_t row = 0; row < kRows; ++row) {
        const FloatMask unhidden =
            all(projection.nearest_depth[lane]) <= load(&fars_[row * kLanes]);
        const FloatMask inside = mayBeInside(weights_of(row * kLanes), error);
        rows |= std::uint64_t{!hn::AllFalse(kFloats, hn::And(inside, unhidden))} << row;
    }

    for (; rows != 0; rows &= rows - 1) {
        const std::size_t first = std::countr_zero(rows) * kLanes;
        const std::array<Floats, 3> weights = weights_of(first);
        offer(first, mayBeInside(weights, error),
              locateMeeting(weights, error, of_triangle(projection.depths)),
              all(projection.depth_error[lane]), triangle);
    }
}

/// What NearestSearch does for one ray, for a row of them. A doubt is only noted, with its depth,
/// as a nearer hit may yet make it moot.
HWY_INLINE void Bundle::offer(std::size_t first, FloatMask inside, const Meeting& meeting,
                              Floats depth_error, std::uint32_t triangle) {
    const Floats near = meeting.low - depth_error;
    const Floats far = meeting.high + depth_error;
    const Floats range_near = load(&nears_[first]);
    const Floats range_far = load(&fars_[first]);
    const Floats winner_near = load(&winner_nears_[first]);
    const auto winner = hn::LoadU(kWords, &winners_[first]);

    FloatMask possible = hn::And(inside, hn::And(near <= range_far, far >= range_near));
    possible = hn::AndNot(hn::RebindMask(kFloats, winner == hn::Set(kWords, triangle)), possible);
    if (setting_.cull_back_faces) {
        possible = hn::AndNot(heading_ > 0 ? meeting.anticlockwise : meeting.clockwise, possible);
    }

    const FloatMask line_meets = hn::Or(meeting.anticlockwise, meeting.clockwise);
    const FloatMask wins =
        hn::And(hn::And(possible, line_meets), hn::And(near > range_near, far < winner_near));
    const Floats doubt_near = load(&doubt_nears_[first]);

    store(hn::IfThenElse(wins, near, winner_near), &winner_nears_[first]);
    store(hn::IfThenElse(wins, far, range_far), &fars_[first]);
    store(hn::IfThenElse(hn::AndNot(wins, possible), hn::Min(doubt_near, near), doubt_near),
          &doubt_nears_[first]);
    hn::StoreU(hn::IfThenElse(hn::RebindMask(kWords, wins), hn::Set(kWords, triangle), winner),
               kWords, &winners_[first]);
}

inline bool Bundle::walk() {
    WalkStack stack;
    std::size_t size = stack.reset();
    int leaves = 0;

    for (Link link = Tree::root(); !link.isEnd(); link = {stack.links[--size]}) {
        if (link.isNode()) {
            const Node& node = tree_.node(link);
            LaneValues depths;
            const std::uint32_t met = testBoxes(node, depths);
            size = pushChosen(&node.children[0].bits, depths.data(), met, octant_, stack, size);
            continue;
        }
        if (++leaves > kMostLeaves) {
            return false;
        }

        const Leaf& leaf = tree_.leaf(link);
        Projection projection;
        for (std::uint32_t lanes = project(leaf, projection); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            cover(projection, lane, static_cast<std::uint32_t>(leaf.triangles[lane]));
        }
        far_ = greatestAmong(fars_.data(), kBundleSize);
        size = dropBeyond(far_, stack, size);
    }
    return true;
}

inline std::uint64_t Bundle::raysInDoubt() const {
    std::uint64_t in_doubt = 0;
    for (std::size_t first = 0; first < kBundleSize; first += kLanes) {
        const Floats doubt_near = load(&doubt_nears_[first]);
        const FloatMask matters =
            hn::And(doubt_near <= load(&fars_[first]), doubt_near < all(kFloatInfinity));
        in_doubt |= std::uint64_t{bitsOf(matters)} << first;
    }
    return in_doubt;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
