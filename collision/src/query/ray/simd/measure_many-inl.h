// Measuring the nearest hits of a batch, as many at a time as a vector has lanes.

#if defined(KOUTEN_MEASURE_MANY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_MEASURE_MANY_INL
#undef KOUTEN_MEASURE_MANY_INL
#else
#define KOUTEN_MEASURE_MANY_INL
#endif

#include <bit>
#include <memory>
#include <span>

#include "collision/src/query/ray/simd/measure-inl.h"
#include "collision/src/query/ray/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// A hit that is known to exist, and where to write it.
struct PendingHit {
    const Triangle* triangle;
    LocalRay ray;
    std::optional<Hit>* result;
    std::uint32_t index;
};

/// One vector's worth of hits, on their way through the stages of measuring.
class HitGroup {
public:
    static constexpr std::size_t kHits = hn::MaxLanes(ManyDoubles());

    HWY_INLINE void findPlanes(const PendingHit* pending) {
        pending_ = pending;
        const auto corner = [&](int index) HWY_ATTR {
            return gather([&](auto i) -> auto& { return (*pending[i].triangle)[index]; });
        };
        spanPlane({corner(0), corner(1), corner(2)}, ofRays(&LocalRay::local, &Ray::origin),
                  crossing_);
    }

    HWY_INLINE void findCrossings() {
        crossPlane(ofRays(&LocalRay::local, &Ray::direction), crossing_);
    }

    HWY_INLINE void describe() {
        describeSurface(crossing_, ofRays(&LocalRay::local, &Ray::direction), lanes_);
    }

    HWY_INLINE void locate() {
        travel(crossing_.t, ofRays(&LocalRay::world, &Ray::origin),
               ofRays(&LocalRay::world, &Ray::direction), lanes_);
    }

    HWY_INLINE void write() const {
        const std::uint32_t fronts =
            bitsOf(ManyDoubles(), crossing_.approach < hn::Zero(ManyDoubles()));
        std::array<Hit*, kHits> hits;
        for (std::size_t lane = 0; lane < kHits; ++lane) {
            hits[lane] = &**std::construct_at(pending_[lane].result, Hit{});
            hits[lane]->triangle = pending_[lane].index;
            hits[lane]->front_face = ((fronts >> lane) & 1) != 0;
        }

        scatter(
            lanes_.distance, [&](auto i) -> auto& { return hits[i]->distance; });
        scatter(
            lanes_.point, [&](auto i) -> auto& { return hits[i]->point; });
        scatter(
            lanes_.normal, [&](auto i) -> auto& { return hits[i]->normal; });
        scatter(
            lanes_.u, [&](auto i) -> auto& { return hits[i]->u; });
        scatter(
            lanes_.v, [&](auto i) -> auto& { return hits[i]->v; });

        constexpr std::uint32_t kEveryHit = (1U << kHits) - 1;
        for (std::uint32_t rest = crossing_.trusted ^ kEveryHit; rest != 0; rest &= rest - 1) {
            const PendingHit& pending = pending_[std::countr_zero(rest)];
            pending.result->emplace(measureExactly(*pending.triangle, pending.ray)).triangle =
                pending.index;
        }
    }

private:
    HWY_INLINE Triple<Doubles> ofRays(const Ray* LocalRay::*frame, Vec3 Ray::*field) const {
        return gather([&](auto i) -> auto& { return pending_[i].ray.*frame->*field; });
    }

    const PendingHit* pending_;
    LineAndPlane<Doubles> crossing_;
    HitLanes<Doubles> lanes_;
};

/// Takes a few groups through one stage before the next. A stage is one long chain of dependent
/// instructions, which the processor can then overlap with the next group's.
HWY_INLINE void measureHits(std::span<const PendingHit> pending) {
    std::array<HitGroup, 4> room;
    while (!pending.empty()) {
        const std::span groups(room.data(),
                               std::min(room.size(), pending.size() / HitGroup::kHits));
        for (HitGroup& group : groups) {
            group.findPlanes(pending.data());
            pending = pending.subspan(HitGroup::kHits);
        }

        // Fetched a few at a time, the next triangles arrive while the arithmetic goes on.
        std::span upcoming = pending;
        for (HitGroup& group : groups) {
            group.findCrossings();
            const std::size_t count = std::min(upcoming.size(), HitGroup::kHits);
            for (const PendingHit& next : upcoming.first(count)) {
                prefetch(*next.triangle);
                prefetch(*next.result);
            }
            upcoming = upcoming.subspan(count);
        }

        for (HitGroup& group : groups) {
            group.describe();
        }
        for (HitGroup& group : groups) {
            group.locate();
        }
        for (const HitGroup& group : groups) {
            group.write();
        }
    }
}

/// Turns each ray's nearest triangle, or kNoTriangle, into its result.
inline void writeHits(const Triangle* triangles, const LocalRays& rays,
                      std::span<const std::uint32_t> nearest_triangles,
                      std::span<std::optional<Hit>> results) {
    std::array<std::uint16_t, kMaxKernelRays + HitGroup::kHits> hitting;
    std::size_t count = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        std::construct_at(&results[ray], std::nullopt);  // Unlike reset(), this need not read.
        hitting[count] = static_cast<std::uint16_t>(ray);
        count += nearest_triangles[ray] != kNoTriangle ? 1 : 0;
    }

    // The last hit is repeated to fill its group.
    for (; count % HitGroup::kHits != 0; ++count) {
        hitting[count] = hitting[count - 1];
    }

    std::array<PendingHit, hitting.size()> pending;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t ray = hitting[i];
        pending[i] = {triangles + nearest_triangles[ray], rays[ray], &results[ray],
                      nearest_triangles[ray]};
    }
    measureHits(std::span(pending).first(count));
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
