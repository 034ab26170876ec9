// Compiles the packet routines of simd/ once for each instruction set, and chooses among them at
// run time. Their lanes run across rays, so these alone gain from AVX-512.

#include "collision/src/query/ray/packet_kernels.h"

#include "collision/src/scene/scene_data.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/ray/packet_kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/ray/simd/measure_packet-inl.h"
#include "collision/src/query/ray/simd/packet-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

class PacketCaster {
public:
    PacketCaster(const PacketCast& cast, const RayPacket& rays, PacketHits& hits)
        : cast_(cast), rays_(rays), hits_(hits) {
        hits.distances.fill(kInfinity);
    }

    std::uint64_t cast() {
        if (const ColliderData* model = Access::loneModelOf(cast_.target)) {
            castAtObject({*model});
        } else {
            castAtScene(SceneView(cast_.target, cast_.options.mask));
        }
        return unresolved_;
    }

private:
    /// A frustum that holds more than this is left to single rays.
    static constexpr std::size_t kMaxWaitingSubtrees = 128;

    /// Objects that are taken nearest first hide more of the later ones.
    static void sortByDepth(TraversalStack& stack, std::size_t sorted, std::size_t size) {
        for (std::size_t next = sorted; next < size; ++next) {
            for (std::size_t at = next; at > 1 && stack.depths[at - 1] < stack.depths[at]; --at) {
                std::swap(stack.depths[at - 1], stack.depths[at]);
                std::swap(stack.links[at - 1], stack.links[at]);
            }
        }
    }

    void castAtScene(const SceneView& scene) {
        const Bvh& bvh = scene.bvh();
        Frustum frustum;
        if (!frustum.fit(bvh.frame, rays_.shared.origin, rays_.directions)) {
            unresolved_ = kEveryRay;
            return;
        }

        // No ray gains more depth than distance.
        const auto depth_within = [&](double distance) {
            return static_cast<float>(distance * bvh.frame.scale);
        };
        float far = depth_within(rays_.shared.max_distance);
        TraversalStack stack;
        std::size_t size = stack.reset();
        for (Link link = Bvh::root(); !link.isEnd() && unresolved_ != kEveryRay;
             link = {stack.links[--size]}) {
            const bool is_seen_object = !link.isNode() && scene.sees(link.index());
            if (size > kMaxWaitingSubtrees ||
                (is_seen_object && scene.convex(link.index()) != nullptr)) {
                unresolved_ = kEveryRay;
            } else if (link.isNode()) {
                if (const Node& node = bvh.node(link); (node.groups & scene.mask()) != 0) {
                    const std::size_t sorted = size;
                    size = frustum.pushChildren(node, far, nullptr, stack, size);
                    sortByDepth(stack, sorted, size);
                }
            } else if (is_seen_object) {
                castAtObject(scene.collider(link.index()));
                far = std::min(far, depth_within(std::ranges::max(hits_.distances)));
                size = dropBeyond(far, stack, size);
            }
        }
    }

    void castAtObject(const ObjectView& object) {
        PacketVectors placed;
        if (object.placement != nullptr) {
            const Placement placement = *object.placement;
            for (std::size_t ray = 0; ray < kPacketSize; ++ray) {
                placed.set(ray, placement.directionToLocal(rays_.directions.get(ray)));
            }
        }
        const LocalPacket local{object.toLocal(rays_.shared.origin),
                                object.placement != nullptr ? placed : rays_.directions, rays_};

        PacketTraversal traversal({object.model, cast_.options.cull_back_faces});
        if (!traversal.cast(local, has_hits_ ? &hits_.distances : nullptr)) {
            unresolved_ = kEveryRay;
        } else if (traversal.hasMetLeaf()) {
            unresolved_ |= traversal.uncertainRays();
            unresolved_ |= measurePacket(object, local, traversal.nearestTriangles(),
                                         cast_.measures_surfaces, hits_);
            has_hits_ = true;
        }
    }

    const PacketCast& cast_;
    const RayPacket& rays_;
    PacketHits& hits_;
    std::uint64_t unresolved_ = 0;
    bool has_hits_ = false;
};

std::uint64_t castPacket(const PacketCast& cast, const RayPacket& rays, PacketHits& hits) {
    return PacketCaster(cast, rays, hits).cast();
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(castPacket);

std::uint64_t castPacket(const PacketCast& cast, const RayPacket& rays, PacketHits& hits) {
    return HWY_DYNAMIC_DISPATCH(castPacket)(cast, rays, hits);
}

}  // namespace kouten::detail

#endif
