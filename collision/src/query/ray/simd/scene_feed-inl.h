// Feeding rays to an interleaved traversal of a scene's two levels.
//
// Each ray has a slot for the top-level BVH and one for the instance that it is in, and is queued
// with one of them at a time. So the nodes of both levels, and of all models, share the same loops.

#if defined(KOUTEN_SCENE_FEED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_SCENE_FEED_INL
#undef KOUTEN_SCENE_FEED_INL
#else
#define KOUTEN_SCENE_FEED_INL
#endif

#include <cmath>
#include <vector>

#include "collision/src/query/ray/object_space.h"
#include "collision/src/query/ray/query_kinds.h"
#include "collision/src/query/ray/simd/interleaved-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// A ray's nearest triangle in one instance.
struct InstanceHit {
    Ray local;
    std::uint32_t ray;
    std::uint32_t object;
    std::uint32_t triangle;
};

/// The rays have moderate directions. Hits on convex objects, and all of an any-hit query, go into
/// `results` at once. Those on the instances of a nearest-hit query are left to be measured.
template <typename Query, typename Collector>
class SceneFeed {
public:
    using Slot = RaySlot<Collector>;

    static constexpr bool kHasTopLevel = true;

    SceneFeed(const SceneCast& cast, std::span<const Ray> rays,
              std::span<typename Query::Result> results)
        : scene_(cast.scene),
          cull_back_faces_(cast.cull_back_faces),
          rays_(rays),
          results_(results) {
        for (std::uint8_t index = 0; index < kSlots; ++index) {
            State& state = states_[index];
            state.top.owner = state.inner.owner = index;
            state.top.setBvh(scene_.bvh(), nullptr);
            state.top.mask = scene_.mask();
            state.top.leaf_bit = 0;
        }
        hits_.reserve(Collector::kNarrows ? 2 * rays.size() : 0);
    }

    std::span<const InstanceHit> hits() const { return hits_; }

    void start(SlotQueue<Slot>& at_nodes) {
        for (State& state : states_) {
            startRay(state, at_nodes);
        }
    }

    /// Takes the slots that have come to the end of a BVH, or to a leaf of the top level. Entering
    /// an instance is a long chain of dependent instructions, so each stage has a loop of its own.
    HWY_INLINE void resume(std::span<Slot*> idle, SlotQueue<Slot>& at_nodes) {
        SlotQueue<State> entering;
        for (Slot* slot : idle) {
            State& state = states_[slot->owner];
            if (slot == &state.inner) {
                leaveInstance(state);
                state.top.pop();
            }
            if (findInstance(state)) {
                entering.add(&state);
            } else if (state.top.next.isNode()) {
                at_nodes.add(&state.top);
            } else {
                startRay(state, at_nodes);
            }
        }

        for (State* state : entering.all()) {
            toObjectSpace(rays_[state->ray], scene_.collider(state->object), state->local);
        }
        for (State* state : entering.all()) {
            enterInstance(*state);
            at_nodes.add(&state->inner);
        }
    }

private:
    /// Depths along one ray, as a function of its parameter t, which is the same in every frame.
    struct DepthScale {
        double per_t;
        double skipped;

        HWY_INLINE void aim(Slot& slot) {
            skipped = slot.filter.aim(slot.bvh->frame, slot.ray);
            per_t = largestMagnitude(slot.ray.local->direction) * slot.bvh->frame.scale;
        }

        HWY_INLINE void shorten(FilterRay& filter, double t) const {
            filter.range.far = std::min(filter.range.far, static_cast<float>(t * per_t - skipped));
        }
    };

    struct State {
        Slot top;
        Slot inner;
        Ray local;
        DepthScale top_scale;
        DepthScale inner_scale;

        /// No hit beyond this parameter can be the nearest.
        double max_t;

        std::uint32_t ray;
        std::uint32_t object;
        typename Collector::Result found;

        std::array<std::byte, kCacheLine> spacer;
    };

    static_assert(sizeof(State) / kCacheLine % 4 != 0,
                  "states this far apart would compete for the same few sets of the cache");

    /// Covers the rounding of a depth to float, and of the distances by which objects are ranked.
    static constexpr double kRoundedUp = 1 + 16 * double{kFloatRoundoff};

    HWY_INLINE void startRay(State& state, SlotQueue<Slot>& at_nodes) {
        if (next_ray_ == rays_.size()) {
            return;
        }
        state.ray = next_ray_++;
        state.max_t = kInfinity;
        results_[state.ray] = {};
        state.top.ray = {&rays_[state.ray], &rays_[state.ray]};
        state.top_scale.aim(state.top);
        state.top.restart();
        at_nodes.add(&state.top);
    }

    /// Goes on through the top-level leaves that come up, and returns whether one is an instance.
    HWY_INLINE bool findInstance(State& state) {
        for (Slot& top = state.top; top.next.isLeaf(); top.pop()) {
            state.object = top.next.index();
            if (scene_.sees(state.object)) {
                if (scene_.convex(state.object) == nullptr) {
                    return true;
                }
                castAtConvex(state, state.object);
            }
        }
        return false;
    }

    HWY_INLINE void enterInstance(State& state) {
        Slot& inner = state.inner;
        const ColliderData& model = scene_.collider(state.object).model;
        inner.setBvh(model.bvh, &model);
        inner.ray = {&state.local, &rays_[state.ray]};
        state.inner_scale.aim(inner);
        state.inner_scale.shorten(inner.filter, state.max_t);
        inner.collector.start(state.found, inner.ray, inner.filter.range);
        inner.restart();
    }

    HWY_INLINE void leaveInstance(State& state) {
        if constexpr (Collector::kNarrows) {
            if (state.found != kNoTriangle) {
                hits_.push_back({state.local, state.ray, state.object, state.found});
                const auto [per_t, skipped] = state.inner_scale;
                if (std::isfinite(skipped)) {
                    shortenRay(state, (state.inner.filter.range.far + skipped) / per_t);
                }
            }
        } else if (state.found != 0) {
            results_[state.ray] = 1;
            state.top.stack_size = state.top.stack.reset();
        }
    }

    void castAtConvex(State& state, std::uint32_t object) {
        const Ray& ray = rays_[state.ray];
        auto& result = results_[state.ray];
        Query::merge(result,
                     Query::castAtConvex({*scene_.convex(object), object, cull_back_faces_}, ray));
        const double max_distance = Query::maxDistance(result);
        if (max_distance < 0) {
            state.top.stack_size = state.top.stack.reset();
        } else {
            shortenRay(state, max_distance / glm::length(ray.direction));
        }
    }

    HWY_INLINE void shortenRay(State& state, double t) {
        Slot& top = state.top;
        state.max_t = std::min(state.max_t, t * kRoundedUp);
        state.top_scale.shorten(top.filter, state.max_t);
        top.stack_size = dropBeyond(top.filter.range.far, top.stack, top.stack_size);
    }

    const SceneView& scene_;
    bool cull_back_faces_;
    std::span<const Ray> rays_;
    std::span<typename Query::Result> results_;
    std::uint32_t next_ray_ = 0;
    std::vector<InstanceHit> hits_;
    std::array<State, kSlots> states_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
