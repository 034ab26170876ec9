// Packet traversal: 64 rays from one origin, through the BVH as one narrow frustum.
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

class PacketTraversal {
public:
    explicit PacketTraversal(const CastContext& context) : context_(context) {}

    /// `max_distances`, if given, shortens each ray. Returns false if the rays make no narrow
    /// frustum, or if it holds so many triangles that single rays are cheaper.
    bool cast(const LocalPacket& rays, const PerRay<double>* max_distances);

    /// Unless it has, every ray has missed, and the two below must not be called.
    bool hasMetLeaf() const { return leaves_ > 0; }

    const PerRay<std::uint32_t>& nearestTriangles() const { return nearest_; }

    /// A bit for each ray whose nearest triangle is not proved.
    std::uint64_t uncertainRays() const;

private:
    /// A leaf costs a packet about as much as half a traversal costs one ray.
    static constexpr int kMaxLeaves = 2 * kPacketSize;

    /// The rays are taken in blocks of neighbours, each at least a vector wide.
    static constexpr std::size_t kBlockSize = std::max(kWidth, kRayLanes);
    static constexpr std::size_t kBlocks = kPacketSize / kBlockSize;

    /// A triangle of a leaf, and a block of rays.
    struct Pairing {
        std::uint32_t index;

        std::size_t lane() const { return index % kWidth; }

        std::size_t firstRay() const { return index / kWidth * kBlockSize; }
    };

    void startRays();
    void takeRanges(const LocalPacket& rays, const PerRay<double>* max_distances);
    void visitLeaf(const Leaf& leaf);
    std::uint64_t overlappingPairs(const Leaf& leaf, const Projection& projection) const;
    Triple<RayFloats> edgeFunctions(const Projection& projection, std::size_t lane,
                                    std::size_t first) const;
    void offer(const Projection& projection, std::size_t lane, std::size_t first,
               std::uint32_t triangle);

    CastContext context_;
    Frustum frustum_;
    int leaves_ = 0;

    /// The range of each block's slope offsets, on either side axis.
    std::array<std::array<float, kBlocks>, 2> block_lows_;
    std::array<std::array<float, kBlocks>, 2> block_highs_;

    /// The greatest of `fars_`.
    float far_;

    // What NearestHitCollector keeps for one ray, and the least depth at which a triangle was
    // uncertain.
    PerRay<float> nears_;
    PerRay<float> fars_;
    PerRay<float> nearest_nears_;
    PerRay<float> uncertain_nears_;
    PerRay<std::uint32_t> nearest_;
};

inline bool PacketTraversal::cast(const LocalPacket& rays, const PerRay<double>* max_distances) {
    const Bvh& bvh = context_.model.bvh;
    if (!frustum_.fit(bvh.frame, rays.origin, rays.directions)) {
        return false;
    }
    takeRanges(rays, max_distances);

    const Records records = bvh.records();
    TraversalStack stack;
    std::size_t size = stack.reset();
    for (Link link = Bvh::root(); !link.isEnd(); link = {stack.links[--size]}) {
        if (link.isNode()) {
            size = frustum_.pushChildren(records.node(link), far_, stack, size);
            continue;
        }

        if (++leaves_ > kMaxLeaves) {
            return false;
        }
        if (leaves_ == 1) {
            startRays();
        }
        records.prefetch({stack.links[size - 1]});
        visitLeaf(records.leaf(link));
        far_ = greatestOfRays(fars_.data(), kPacketSize);
        size = dropBeyond(far_, stack, size);
    }
    return true;
}

HWY_INLINE void PacketTraversal::takeRanges(const LocalPacket& rays,
                                            const PerRay<double>* max_distances) {
    const Ray& shared = rays.world.shared;
    if (max_distances == nullptr && !hasRange(shared)) {
        nears_.fill(0);
        fars_.fill(kFloatInfinity);
        far_ = kFloatInfinity;
        return;
    }

    const ManyDoubles doubles;
    const hn::Rebind<float, ManyDoubles> narrow;
    const Doubles scale = hn::Set(doubles, context_.model.bvh.frame.scale);
    for (std::size_t first = 0; first < kPacketSize; first += kDoubleLanes) {
        const auto [x, y, z] = loadVectors(rays.world.directions, first);
        const Doubles depth_per_distance =
            hn::Abs(hn::LoadU(doubles, &rays.directions[frustum_.axes[2]][first])) /
            hn::Sqrt(x * x + y * y + z * z) * scale;
        Doubles far = hn::Set(doubles, shared.max_distance);
        if (max_distances != nullptr) {
            far = hn::Min(far, hn::LoadU(doubles, &(*max_distances)[first]));
        }
        const Doubles near = hn::Set(doubles, shared.min_distance);
        hn::StoreU(hn::DemoteTo(narrow, near * depth_per_distance), narrow, &nears_[first]);
        hn::StoreU(hn::DemoteTo(narrow, far * depth_per_distance), narrow, &fars_[first]);
    }
    far_ = greatestOfRays(fars_.data(), kPacketSize);
}

/// What only a packet that meets a leaf needs.
HWY_INLINE void PacketTraversal::startRays() {
    nearest_nears_ = fars_;
    uncertain_nears_.fill(kFloatInfinity);
    nearest_.fill(kNoTriangle);
    for (int side = 0; side < 2; ++side) {
        for (std::size_t block = 0; block < kBlocks; ++block) {
            const float* offsets = &frustum_.slope_offsets[side][block * kBlockSize];
            block_lows_[side][block] = leastOfRays(offsets, kBlockSize);
            block_highs_[side][block] = greatestOfRays(offsets, kBlockSize);
        }
    }
}

/// Narrows the pairings down in three steps, each dearer and for fewer than the last.
HWY_INLINE void PacketTraversal::visitLeaf(const Leaf& leaf) {
    Projection projection;
    project(leaf, frustum_, projection);

    std::array<Pairing, kBlocks * kWidth + 1> meeting;
    std::size_t count = 0;
    for (std::uint64_t pairs = overlappingPairs(leaf, projection); pairs != 0; pairs &= pairs - 1) {
        const Pairing pairing{static_cast<std::uint32_t>(std::countr_zero(pairs))};
        const std::size_t lane = pairing.lane();

        bool meets = false;
        for (std::size_t first = 0; first < kBlockSize; first += kRayLanes) {
            const std::size_t ray = pairing.firstRay() + first;
            const auto is_inside =
                mayBeInside(edgeFunctions(projection, lane, ray), everyRay(projection.error[lane]));
            const auto is_unhidden =
                everyRay(projection.nearest_depth[lane]) <= loadRays(fars_, ray);
            meets |= !hn::AllFalse(kRayFloats, hn::And(is_inside, is_unhidden));
        }
        meeting[count] = pairing;
        count += meets ? 1 : 0;
    }

    for (const Pairing& pairing : std::span(meeting).first(count)) {
        const auto triangle = static_cast<std::uint32_t>(leaf.triangles[pairing.lane()]);
        prefetch(context_.model.triangles[triangle]);  // It will most likely be measured.
        for (std::size_t first = 0; first < kBlockSize; first += kRayLanes) {
            offer(projection, pairing.lane(), pairing.firstRay() + first, triangle);
        }
    }
}

/// A bit for each pairing whose ranges of slope offsets overlap.
HWY_INLINE std::uint64_t PacketTraversal::overlappingPairs(const Leaf& leaf,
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
HWY_INLINE Triple<RayFloats> PacketTraversal::edgeFunctions(const Projection& projection,
                                                            std::size_t lane,
                                                            std::size_t first) const {
    const auto function = [&](int edge) HWY_ATTR {
        const RayFloats part = hn::MulAdd(loadRays(frustum_.slope_offsets[0], first),
                                          everyRay(projection.per_x[edge][lane]),
                                          everyRay(projection.constant[edge][lane]));
        return hn::MulAdd(loadRays(frustum_.slope_offsets[1], first),
                          everyRay(projection.per_y[edge][lane]), part);
    };
    return {function(0), function(1), function(2)};
}

/// What NearestHitCollector does for one ray, for those from `first` on. An uncertain triangle is
/// only noted, with its depth, as a nearer hit may yet make it moot.
HWY_INLINE void PacketTraversal::offer(const Projection& projection, std::size_t lane,
                                       std::size_t first, std::uint32_t triangle) {
    const hn::RebindToUnsigned<decltype(kRayFloats)> words;
    const Triple<RayFloats> weights = edgeFunctions(projection, lane, first);
    const RayFloats error = everyRay(projection.error[lane]);
    const auto& depths = projection.depths;
    const DepthInterval<RayFloats> hit = boundHitDepth(
        weights, error,
        {everyRay(depths[0][lane]), everyRay(depths[1][lane]), everyRay(depths[2][lane])});
    const RayFloats near = hit.low - everyRay(projection.depth_error[lane]);
    const RayFloats far = hit.high + everyRay(projection.depth_error[lane]);

    const RayFloats range_near = loadRays(nears_, first);
    const RayFloats range_far = loadRays(fars_, first);
    const RayFloats nearest_near = loadRays(nearest_nears_, first);
    const RayFloats uncertain_near = loadRays(uncertain_nears_, first);
    const auto nearest = hn::LoadU(words, &nearest_[first]);

    auto possible =
        hn::And(mayBeInside(weights, error), hn::And(near <= range_far, far >= range_near));
    possible =
        hn::AndNot(hn::RebindMask(kRayFloats, nearest == hn::Set(words, triangle)), possible);
    if (context_.cull_back_faces) {
        possible = hn::AndNot(frustum_.heading > 0 ? hit.anticlockwise : hit.clockwise, possible);
    }
    const auto line_meets = hn::Or(hit.anticlockwise, hit.clockwise);
    const auto wins =
        hn::And(hn::And(possible, line_meets), hn::And(near > range_near, far < nearest_near));

    hn::StoreU(hn::IfThenElse(wins, near, nearest_near), kRayFloats, &nearest_nears_[first]);
    hn::StoreU(hn::IfThenElse(wins, far, range_far), kRayFloats, &fars_[first]);
    hn::StoreU(
        hn::IfThenElse(hn::AndNot(wins, possible), hn::Min(uncertain_near, near), uncertain_near),
        kRayFloats, &uncertain_nears_[first]);
    hn::StoreU(hn::IfThenElse(hn::RebindMask(words, wins), hn::Set(words, triangle), nearest),
               words, &nearest_[first]);
}

inline std::uint64_t PacketTraversal::uncertainRays() const {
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
