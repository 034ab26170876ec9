// 64 rays from one origin, through the BVH as one narrow frustum.
//
// Nodes are tested once for the whole frustum, and at the leaves the lanes run across the rays.
// Every ray ends up with a proved nearest triangle, a proved miss, or neither, and the few
// uncertain ones are cast again on their own.

#if defined(KOUTEN_PACKET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_PACKET_INL
#undef KOUTEN_PACKET_INL
#else
#define KOUTEN_PACKET_INL
#endif

#include <bit>

#include "collision/src/query/ray/simd/projection-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

class Packet {
public:
    explicit Packet(const CastContext& context) : context_(context) {}

    /// Returns false if the rays do not make a packet, or if its frustum holds so many triangles
    /// that single rays are cheaper.
    bool cast(const LocalRays& rays);

    std::uint32_t nearestTriangle(std::size_t ray) const { return nearest_[ray]; }

    /// A bit for each ray whose nearest triangle is not proved.
    std::uint64_t uncertainRays() const;

private:
    /// A leaf costs a packet about as much as half a traversal costs one ray.
    static constexpr int kMaxLeaves = 2 * kPacketSize;

    /// A triangle of a leaf, and a block of rays.
    struct Pairing {
        std::uint32_t index;

        std::size_t lane() const { return index % kWidth; }

        std::size_t firstRay() const { return index - lane(); }
    };

    void takeRanges(const LocalRays& rays);
    void boundBlocks();
    bool traverse();
    void visitLeaf(const Leaf& leaf);
    std::uint64_t overlappingPairs(const Leaf& leaf, const Projection& projection) const;
    std::array<Floats, 3> edgeFunctions(const Projection& projection, std::size_t lane,
                                        std::size_t first) const;
    void offer(const Projection& projection, std::size_t lane, std::size_t first,
               std::uint32_t triangle);

    const CastContext& context_;
    Frustum frustum_;

    /// The range of each block's slope offsets, on either side axis.
    std::array<LaneValues, 2> block_lows_;
    std::array<LaneValues, 2> block_highs_;

    /// The greatest of `fars_`.
    float far_;

    // What NearestHitCollector keeps for one ray, and the least depth at which a triangle was
    // uncertain.
    RayValues nears_;
    RayValues fars_;
    RayValues nearest_nears_;
    RayValues uncertain_nears_;
    alignas(32) std::array<std::uint32_t, kPacketSize> nearest_;
};

inline bool Packet::cast(const LocalRays& rays) {
    if (!frustum_.fit(context_.model.bvh.frame, rays) ||
        (!rays.common_origin && std::ranges::any_of(rays.local, hasSource))) {
        return false;
    }

    for (std::size_t first = 0; first < kPacketSize; first += kLanes) {
        store(all(0), &nears_[first]);
        store(all(kFloatInfinity), &fars_[first]);
        store(all(kFloatInfinity), &nearest_nears_[first]);
        store(all(kFloatInfinity), &uncertain_nears_[first]);
        hn::StoreU(hn::Set(kWords, kNoTriangle), kWords, &nearest_[first]);
    }
    takeRanges(rays);
    return traverse();
}

HWY_INLINE void Packet::takeRanges(const LocalRays& rays) {
    far_ = kFloatInfinity;
    if (rays.common_origin && !hasRange(rays.world[0])) {
        return;
    }

    for (std::size_t index = 0; index < kPacketSize; ++index) {
        if (hasRange(rays.world[index])) {
            checkRay(rays.world[index]);

            // A ray's own depths are measured along its own main axis, which may be another.
            const Vec3& direction = rays.local[index].direction;
            const auto share = static_cast<float>(std::abs(direction[frustum_.axes[2]]) /
                                                  largestMagnitude(direction));
            const DepthRange range = depthRangeOf(rays[index], context_.model.bvh.frame, 0);
            nears_[index] = range.near * share;
            fars_[index] = nearest_nears_[index] = range.far * share;
        }
    }
    far_ = greatestAmong(fars_.data(), kPacketSize);
}

HWY_INLINE void Packet::boundBlocks() {
    for (int side = 0; side < 2; ++side) {
        for (std::size_t block = 0; block < kBlocks; ++block) {
            const float* offsets = &frustum_.slope_offsets[side][block * kWidth];
            block_lows_[side][block] = leastAmong(offsets, kWidth);
            block_highs_[side][block] = greatestAmong(offsets, kWidth);
        }
    }
}

HWY_INLINE bool Packet::traverse() {
    const Records records = context_.model.bvh.records();
    TraversalStack stack;
    std::size_t size = stack.reset();
    int leaves = 0;

    for (Link link = Bvh::root(); !link.isEnd(); link = {stack.links[--size]}) {
        if (link.isNode()) {
            const Node& node = records.node(link);
            LaneValues depths;
            const std::uint32_t met = frustum_.testBoxes(node, far_, depths);
            size = pushChosen(&node.children[0].bits, depths.data(), met, frustum_.octant, stack,
                              size);
            continue;
        }

        if (++leaves > kMaxLeaves) {
            return false;
        }
        if (leaves == 1) {
            boundBlocks();
        }
        records.prefetch({stack.links[size - 1]});
        visitLeaf(records.leaf(link));
        far_ = greatestAmong(fars_.data(), kPacketSize);
        size = dropBeyond(far_, stack, size);
    }
    return true;
}

/// Narrows the 64 pairings down in three steps, each dearer and for fewer than the last.
HWY_INLINE void Packet::visitLeaf(const Leaf& leaf) {
    Projection projection;
    project(leaf, frustum_, projection);

    std::array<Pairing, kPacketSize + 1> meeting;
    std::size_t count = 0;
    for (std::uint64_t pairs = overlappingPairs(leaf, projection); pairs != 0; pairs &= pairs - 1) {
        const Pairing pairing{static_cast<std::uint32_t>(std::countr_zero(pairs))};
        const std::size_t lane = pairing.lane();

        std::uint32_t rays = 0;
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            const std::size_t ray = pairing.firstRay() + first;
            const FloatMask inside =
                mayBeInside(edgeFunctions(projection, lane, ray), all(projection.error[lane]));
            rays |=
                bitsOf(hn::And(inside, all(projection.nearest_depth[lane]) <= load(&fars_[ray])));
        }
        meeting[count] = pairing;
        count += std::min(rays, 1U);
    }

    for (const Pairing& pairing : std::span(meeting).first(count)) {
        const auto triangle = static_cast<std::uint32_t>(leaf.triangles[pairing.lane()]);
        prefetch(context_.model.triangles[triangle]);  // It will most likely be measured.
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            offer(projection, pairing.lane(), pairing.firstRay() + first, triangle);
        }
    }
}

/// A bit for each pairing whose ranges of slope offsets overlap.
HWY_INLINE std::uint64_t Packet::overlappingPairs(const Leaf& leaf,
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
HWY_INLINE std::array<Floats, 3> Packet::edgeFunctions(const Projection& projection,
                                                       std::size_t lane, std::size_t first) const {
    const auto weight = [&](int edge) HWY_ATTR {
        const Floats part =
            hn::MulAdd(load(&frustum_.slope_offsets[0][first]), all(projection.per_x[edge][lane]),
                       all(projection.constant[edge][lane]));
        return hn::MulAdd(load(&frustum_.slope_offsets[1][first]),
                          all(projection.per_y[edge][lane]), part);
    };
    return {weight(0), weight(1), weight(2)};
}

/// What NearestHitCollector does for one ray, for those from `first` on. An uncertain one is only
/// noted, with its depth, as a nearer hit may yet make it moot.
HWY_INLINE void Packet::offer(const Projection& projection, std::size_t lane, std::size_t first,
                              std::uint32_t triangle) {
    const std::array<Floats, 3> weights = edgeFunctions(projection, lane, first);
    const Floats error = all(projection.error[lane]);
    const auto& depths = projection.depths;
    const DepthInterval meeting = boundHitDepth(
        weights, error, {all(depths[0][lane]), all(depths[1][lane]), all(depths[2][lane])});
    const Floats near = meeting.low - all(projection.depth_error[lane]);
    const Floats far = meeting.high + all(projection.depth_error[lane]);

    const Floats range_near = load(&nears_[first]);
    const Floats range_far = load(&fars_[first]);
    const Floats nearest_near = load(&nearest_nears_[first]);
    const Floats uncertain_near = load(&uncertain_nears_[first]);
    const auto nearest_triangle = hn::LoadU(kWords, &nearest_[first]);

    FloatMask possible =
        hn::And(mayBeInside(weights, error), hn::And(near <= range_far, far >= range_near));
    possible = hn::AndNot(hn::RebindMask(kFloats, nearest_triangle == hn::Set(kWords, triangle)),
                          possible);
    if (context_.cull_back_faces) {
        possible =
            hn::AndNot(frustum_.heading > 0 ? meeting.anticlockwise : meeting.clockwise, possible);
    }
    const FloatMask line_meets = hn::Or(meeting.anticlockwise, meeting.clockwise);
    const FloatMask wins =
        hn::And(hn::And(possible, line_meets), hn::And(near > range_near, far < nearest_near));

    store(hn::IfThenElse(wins, near, nearest_near), &nearest_nears_[first]);
    store(hn::IfThenElse(wins, far, range_far), &fars_[first]);
    store(hn::IfThenElse(hn::AndNot(wins, possible), hn::Min(uncertain_near, near), uncertain_near),
          &uncertain_nears_[first]);
    hn::StoreU(
        hn::IfThenElse(hn::RebindMask(kWords, wins), hn::Set(kWords, triangle), nearest_triangle),
        kWords, &nearest_[first]);
}

inline std::uint64_t Packet::uncertainRays() const {
    std::uint64_t uncertain = 0;
    for (std::size_t first = 0; first < kPacketSize; first += kLanes) {
        const Floats uncertain_near = load(&uncertain_nears_[first]);
        const FloatMask matters =
            hn::And(uncertain_near <= load(&fars_[first]), uncertain_near < all(kFloatInfinity));
        uncertain |= std::uint64_t{bitsOf(matters)} << first;
    }
    return uncertain;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
