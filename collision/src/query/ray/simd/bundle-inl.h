// 64 rays from one origin, through the tree as one narrow pyramid.
//
// Nodes are tested once for the whole pyramid, and at the leaves the lanes run across the rays.
// Every ray ends up with a proved nearest triangle, a proved miss, or a doubt, and the few in doubt
// are cast again on their own.

#if defined(KOUTEN_BUNDLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_BUNDLE_INL
#undef KOUTEN_BUNDLE_INL
#else
#define KOUTEN_BUNDLE_INL
#endif

#include <bit>

#include "collision/src/query/ray/simd/projection-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

class Bundle {
public:
    explicit Bundle(const CastSetting& setting) : setting_(setting) {}

    /// Returns false if the rays do not make a bundle, or if its pyramid holds so many triangles
    /// that single rays are cheaper.
    bool cast(const LocalRays& rays);

    std::uint32_t nearestTriangle(std::size_t ray) const { return winners_[ray]; }

    /// A bit for each ray whose nearest triangle is not proved.
    std::uint64_t raysInDoubt() const;

private:
    /// A leaf costs a bundle about as much as half a walk costs one ray.
    static constexpr int kMostLeaves = 2 * kBundleSize;

    /// A triangle of a leaf, and a block of rays.
    struct Pairing {
        std::uint32_t index;

        std::size_t lane() const { return index % kWidth; }

        std::size_t firstRay() const { return index - lane(); }
    };

    void takeRanges(const LocalRays& rays);
    void boundBlocks();
    bool walk();
    void visitLeaf(const Leaf& leaf);
    std::uint64_t overlappingPairs(const Leaf& leaf, const Projection& projection) const;
    std::array<Floats, 3> weightsOf(const Projection& projection, std::size_t lane,
                                    std::size_t first) const;
    void offer(const Projection& projection, std::size_t lane, std::size_t first,
               std::uint32_t triangle);

    const CastSetting& setting_;
    Pyramid pyramid_;

    /// The range of each block's slope offsets, on either side axis.
    std::array<LaneValues, 2> block_lows_;
    std::array<LaneValues, 2> block_highs_;

    /// The greatest of `fars_`.
    float far_;

    // What NearestSearch keeps for one ray, and the least depth at which a triangle left a doubt.
    RayValues nears_;
    RayValues fars_;
    RayValues winner_nears_;
    RayValues doubt_nears_;
    alignas(32) std::array<std::uint32_t, kBundleSize> winners_;
};

inline bool Bundle::cast(const LocalRays& rays) {
    if (!pyramid_.fit(setting_.model.tree.frame, rays)) {
        return false;
    }

    for (std::size_t first = 0; first < kBundleSize; first += kLanes) {
        store(all(0), &nears_[first]);
        store(all(kFloatInfinity), &fars_[first]);
        store(all(kFloatInfinity), &winner_nears_[first]);
        store(all(kFloatInfinity), &doubt_nears_[first]);
        hn::StoreU(hn::Set(kWords, kNoTriangle), kWords, &winners_[first]);
    }
    takeRanges(rays);
    return walk();
}

HWY_INLINE void Bundle::takeRanges(const LocalRays& rays) {
    far_ = kFloatInfinity;
    if (rays.fan_out && !hasRange(rays.world[0])) {
        return;
    }

    for (std::size_t index = 0; index < kBundleSize; ++index) {
        if (hasRange(rays.world[index])) {
            checkRay(rays.world[index]);

            // A ray's own depths are measured along its own main axis, which may be another.
            const Vec3& direction = rays.local[index].direction;
            const auto share = static_cast<float>(std::abs(direction[pyramid_.axes[2]]) /
                                                  largestMagnitude(direction));
            const DepthRange range = depthRangeOf(rays[index], setting_.model.tree.frame, 0);
            nears_[index] = range.near * share;
            fars_[index] = winner_nears_[index] = range.far * share;
        }
    }
    far_ = greatestAmong(fars_.data(), kBundleSize);
}

HWY_INLINE void Bundle::boundBlocks() {
    for (int side = 0; side < 2; ++side) {
        for (std::size_t block = 0; block < kBlocks; ++block) {
            const float* offsets = &pyramid_.slope_offsets[side][block * kWidth];
            block_lows_[side][block] = leastAmong(offsets, kWidth);
            block_highs_[side][block] = greatestAmong(offsets, kWidth);
        }
    }
}

HWY_INLINE bool Bundle::walk() {
    const Records records = setting_.model.tree.records();
    WalkStack stack;
    std::size_t size = stack.reset();
    int leaves = 0;

    for (Link link = Tree::root(); !link.isEnd(); link = {stack.links[--size]}) {
        if (link.isNode()) {
            const Node& node = records.node(link);
            LaneValues depths;
            const std::uint32_t met = pyramid_.testBoxes(node, far_, depths);
            size = pushChosen(&node.children[0].bits, depths.data(), met, pyramid_.octant, stack,
                              size);
            continue;
        }

        if (++leaves > kMostLeaves) {
            return false;
        }
        if (leaves == 1) {
            boundBlocks();
        }
        records.prefetch({stack.links[size - 1]});
        visitLeaf(records.leaf(link));
        far_ = greatestAmong(fars_.data(), kBundleSize);
        size = dropBeyond(far_, stack, size);
    }
    return true;
}

/// Narrows the 64 pairings down in three steps, each dearer and for fewer than the last.
HWY_INLINE void Bundle::visitLeaf(const Leaf& leaf) {
    Projection projection;
    project(leaf, pyramid_, projection);

    std::array<Pairing, kBundleSize + 1> meeting;
    std::size_t count = 0;
    for (std::uint64_t pairs = overlappingPairs(leaf, projection); pairs != 0; pairs &= pairs - 1) {
        const Pairing pairing{static_cast<std::uint32_t>(std::countr_zero(pairs))};
        const std::size_t lane = pairing.lane();

        std::uint32_t rays = 0;
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            const std::size_t ray = pairing.firstRay() + first;
            const FloatMask inside =
                mayBeInside(weightsOf(projection, lane, ray), all(projection.error[lane]));
            rays |=
                bitsOf(hn::And(inside, all(projection.nearest_depth[lane]) <= load(&fars_[ray])));
        }
        meeting[count] = pairing;
        count += std::min(rays, 1U);
    }

    for (const Pairing& pairing : std::span(meeting).first(count)) {
        const auto triangle = static_cast<std::uint32_t>(leaf.triangles[pairing.lane()]);
        prefetch(setting_.model.triangles[triangle]);  // It will most likely be measured.
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            offer(projection, pairing.lane(), pairing.firstRay() + first, triangle);
        }
    }
}

/// A bit for each pairing whose ranges of slope offsets overlap.
HWY_INLINE std::uint64_t Bundle::overlappingPairs(const Leaf& leaf,
                                                  const Projection& projection) const {
    constexpr std::uint64_t kInEveryBlock = 0x0101010101010101;

    std::uint64_t pairs = 0;
    std::uint64_t visible = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        const FloatMask is_unhidden = load(&projection.nearest_depth[first]) <= all(far_);
        visible |= (bitsOf(is_unhidden) & filledLanes(leaf, first)) << first;

        for (std::size_t block = 0; block < kBlocks; ++block) {
            const auto overlaps = [&](int side) HWY_ATTR {
                return hn::And(
                    load(&projection.lowest_offsets[side][first]) <= all(block_highs_[side][block]),
                    load(&projection.highest_offsets[side][first]) >=
                        all(block_lows_[side][block]));
            };
            pairs |= std::uint64_t{bitsOf(hn::And(overlaps(0), overlaps(1)))}
                     << (block * kWidth + first);
        }
    }
    return pairs & (visible * kInEveryBlock);
}

/// One triangle's edge functions, for the rays from `first` on.
HWY_INLINE std::array<Floats, 3> Bundle::weightsOf(const Projection& projection, std::size_t lane,
                                                   std::size_t first) const {
    const auto weight = [&](int edge) HWY_ATTR {
        const Floats part =
            hn::MulAdd(load(&pyramid_.slope_offsets[0][first]), all(projection.per_x[edge][lane]),
                       all(projection.constant[edge][lane]));
        return hn::MulAdd(load(&pyramid_.slope_offsets[1][first]),
                          all(projection.per_y[edge][lane]), part);
    };
    return {weight(0), weight(1), weight(2)};
}

/// What NearestSearch does for one ray, for those from `first` on. A doubt is only noted, with its
/// depth, as a nearer hit may yet make it moot.
HWY_INLINE void Bundle::offer(const Projection& projection, std::size_t lane, std::size_t first,
                              std::uint32_t triangle) {
    const std::array<Floats, 3> weights = weightsOf(projection, lane, first);
    const Floats error = all(projection.error[lane]);
    const auto& depths = projection.depths;
    const Meeting meeting = locateMeeting(
        weights, error, {all(depths[0][lane]), all(depths[1][lane]), all(depths[2][lane])});
    const Floats near = meeting.low - all(projection.depth_error[lane]);
    const Floats far = meeting.high + all(projection.depth_error[lane]);

    const Floats range_near = load(&nears_[first]);
    const Floats range_far = load(&fars_[first]);
    const Floats winner_near = load(&winner_nears_[first]);
    const Floats doubt_near = load(&doubt_nears_[first]);
    const auto winner = hn::LoadU(kWords, &winners_[first]);

    FloatMask possible =
        hn::And(mayBeInside(weights, error), hn::And(near <= range_far, far >= range_near));
    possible = hn::AndNot(hn::RebindMask(kFloats, winner == hn::Set(kWords, triangle)), possible);
    if (setting_.cull_back_faces) {
        possible =
            hn::AndNot(pyramid_.heading > 0 ? meeting.anticlockwise : meeting.clockwise, possible);
    }
    const FloatMask line_meets = hn::Or(meeting.anticlockwise, meeting.clockwise);
    const FloatMask wins =
        hn::And(hn::And(possible, line_meets), hn::And(near > range_near, far < winner_near));

    store(hn::IfThenElse(wins, near, winner_near), &winner_nears_[first]);
    store(hn::IfThenElse(wins, far, range_far), &fars_[first]);
    store(hn::IfThenElse(hn::AndNot(wins, possible), hn::Min(doubt_near, near), doubt_near),
          &doubt_nears_[first]);
    hn::StoreU(hn::IfThenElse(hn::RebindMask(kWords, wins), hn::Set(kWords, triangle), winner),
               kWords, &winners_[first]);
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
