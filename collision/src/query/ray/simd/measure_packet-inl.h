// Measuring the nearest hits of a packet, a ray to a lane.

#if defined(KOUTEN_MEASURE_PACKET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_MEASURE_PACKET_INL
#undef KOUTEN_MEASURE_PACKET_INL
#else
#define KOUTEN_MEASURE_PACKET_INL
#endif

#include <bit>

#include "collision/src/query/ray/simd/frustum-inl.h"
#include "collision/src/query/ray/simd/measure-inl.h"
#include "collision/src/scene/scene_data.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

HWY_INLINE Triple<Doubles> inEveryLane(const Vec3& v) {
    return {constant<Doubles>(v.x), constant<Doubles>(v.y), constant<Doubles>(v.z)};
}

/// One vector's worth of a packet's rays, of which some have hit.
struct RayGroup {
    std::size_t first;
    std::uint32_t hitting;
    LineAndPlane<Doubles> crossing;
};

/// Writes the hits of a group's rays over those of other objects. Each was proved to be nearer by
/// far more than a distance is rounded.
template <bool kMeasuresSurfaces>
HWY_INLINE void writeGroup(const RayGroup& group, const ObjectView& object, const LocalPacket& rays,
                           const PerRay<std::uint32_t>& triangles, PacketHits& hits) {
    const std::size_t first = group.first;
    const std::array<std::uint8_t, 8> mask_bits{static_cast<std::uint8_t>(group.hitting)};
    const auto is_hit = hn::LoadMaskBits(ManyDoubles(), mask_bits.data());
    const auto write = [&](Doubles values, PerRay<double>& field) HWY_ATTR {
        hn::BlendedStore(values, is_hit, ManyDoubles(), &field[first]);
    };

    HitLanes<Doubles> lanes;
    travel(group.crossing.t, inEveryLane(rays.world.shared.origin),
           loadVectors(rays.world.directions, first), lanes);
    write(lanes.distance, hits.distances);
    for (std::size_t lane = 0; lane < kDoubleLanes; ++lane) {
        const bool has_hit = triangles[first + lane] != kNoTriangle;
        hits.objects[first + lane] = has_hit ? object.index : hits.objects[first + lane];
        hits.triangles[first + lane] =
            has_hit ? triangles[first + lane] : hits.triangles[first + lane];
    }

    if constexpr (kMeasuresSurfaces) {
        describeSurface(group.crossing, loadVectors(rays.directions, first), lanes);
        for (int axis = 0; axis < 3; ++axis) {
            write(lanes.point[axis], hits.points[axis]);
            write(lanes.normal[axis], hits.normals[axis]);
        }
        write(lanes.u, hits.u);
        write(lanes.v, hits.v);

        const std::uint32_t fronts =
            bitsOf(ManyDoubles(), group.crossing.approach < hn::Zero(ManyDoubles()));
        for (std::uint32_t rest = group.hitting; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            hits.front_faces[first + lane] = (fronts >> lane) & 1;
            if (object.placement != nullptr) {
                hits.normals.set(first + lane,
                                 object.normalToWorld(hits.normals.get(first + lane)));
            }
        }
    }
}

/// Returns a bit for each ray whose hit double-double precision cannot measure. Like measureHits,
/// it takes all groups through one stage before the next.
HWY_INLINE std::uint64_t measurePacket(const ObjectView& object, const LocalPacket& rays,
                                       const PerRay<std::uint32_t>& triangles,
                                       bool measures_surfaces, PacketHits& hits) {
    const hn::Rebind<std::uint32_t, ManyDoubles> words;
    std::array<RayGroup, kPacketSize / kDoubleLanes> room;
    std::size_t count = 0;
    for (std::size_t first = 0; first < kPacketSize; first += kDoubleLanes) {
        const std::uint32_t hitting =
            bitsOf(words, hn::LoadU(words, &triangles[first]) != hn::Set(words, kNoTriangle));
        room[count].first = first;
        room[count].hitting = hitting;
        count += hitting != 0 ? 1 : 0;
    }
    const std::span groups(room.data(), count);

    for (RayGroup& group : groups) {
        // A ray that has missed measures a neighbour's triangle, to no effect.
        const std::uint32_t stand_in = triangles[group.first + std::countr_zero(group.hitting)];
        std::array<const Triangle*, kDoubleLanes> corners;
        for (std::size_t lane = 0; lane < kDoubleLanes; ++lane) {
            const std::uint32_t own = triangles[group.first + lane];
            corners[lane] = &object.model.triangles[own != kNoTriangle ? own : stand_in];
        }
        const auto corner = [&](int index) HWY_ATTR {
            return gather([&](auto lane) -> auto& { return (*corners[lane])[index]; });
        };
        spanPlane({corner(0), corner(1), corner(2)}, inEveryLane(rays.origin), group.crossing);
    }

    std::uint64_t untrusted = 0;
    for (RayGroup& group : groups) {
        crossPlane(loadVectors(rays.directions, group.first), group.crossing);
        untrusted |= std::uint64_t{group.hitting & ~group.crossing.trusted} << group.first;
        group.hitting &= group.crossing.trusted;
    }
    for (const RayGroup& group : groups) {
        if (measures_surfaces) {
            writeGroup<true>(group, object, rays, triangles, hits);
        } else {
            writeGroup<false>(group, object, rays, triangles, hits);
        }
    }
    return untrusted;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
