#pragma once

// What a traversal does with the triangles that pass the filter. Each collector is offered
// candidates, and narrows the depth range as it learns. The inline parts handle what the filter has
// proved, and the rest settles the uncertain cases exactly.

#include <cstdint>
#include <vector>

#include "collision/src/query/ray/filter_ray.h"
#include "collision/src/scene/collider_data.h"

namespace kouten::detail {

/// The model that a ray is cast at, and the rules of the cast.
struct CastContext {
    const ColliderData& model;
    bool cull_back_faces;
};

/// A triangle that the ray may meet.
struct Candidate {
    std::uint32_t triangle;

    /// If the ray's line meets it, then between these depths.
    float near;
    float far;

    /// Whether the filter has proved that the line meets it, on a side that counts.
    bool line_meets;
};

/// The depth beyond which the filter's word is enough for a hit. It cannot tell which triangles a
/// ray with a source starts on.
inline float clearDepth(const LocalRay& ray, const DepthRange& range) {
    return hasSource(*ray.local) ? +kFloatInfinity : range.near;
}

/// Whether a hit, as measureHit gives it, is on the surface that the ray starts from.
bool isAtSource(const Triangle& corners, const LocalRay& ray, const Hit& hit);

/// Whether the candidate is a hit within the ray's range, decided exactly.
bool provesHit(const CastContext& context, const LocalRay& ray, std::uint32_t triangle);

/// Whether the ray meets `challenger` before `holder`, or at the same point with a lower index.
bool comesFirst(const CastContext& context, const LocalRay& ray, std::uint32_t challenger,
                std::uint32_t holder);

class NearestHitCollector {
public:
    using Result = std::uint32_t;

    static constexpr bool kNarrows = true;

    void start(Result& result, const LocalRay& ray, const DepthRange& range) {
        clear_from_ = clearDepth(ray, range);
        nearest_ = &result;
        result = kNoTriangle;
        nearest_near_ = range.far;
    }

    void offer(const CastContext& context, const LocalRay& ray, const Candidate& candidate,
               DepthRange& range) {
        const bool surely_wins =
            candidate.line_meets && candidate.near > clear_from_ && candidate.far < nearest_near_;
        if (surely_wins || wins(context, ray, candidate)) [[likely]] {
            *nearest_ = candidate.triangle;
            nearest_near_ = candidate.near;
            range.far = std::min(range.far, candidate.far);
        }
    }

    bool isFinished() const { return false; }

private:
    bool wins(const CastContext& context, const LocalRay& ray, const Candidate& candidate) const;

    Result* nearest_;
    float clear_from_;

    /// The nearest hit so far lies beyond this depth. Until there is one, this is the end of the
    /// range.
    float nearest_near_;
};

class AnyHitCollector {
public:
    using Result = std::uint8_t;

    static constexpr bool kNarrows = false;

    void start(Result& result, const LocalRay& ray, const DepthRange& range) {
        clear_from_ = clearDepth(ray, range);
        found_ = &result;
        result = 0;
    }

    void offer(const CastContext& context, const LocalRay& ray, const Candidate& candidate,
               const DepthRange& range) {
        const bool surely_hits =
            candidate.line_meets && candidate.near > clear_from_ && candidate.far < range.far;
        if (surely_hits || provesHit(context, ray, candidate.triangle)) [[likely]] {
            *found_ = 1;
        }
    }

    bool isFinished() const { return *found_ != 0; }

private:
    Result* found_;
    float clear_from_;
};

/// Only gathers candidates, in no order, and some more than once.
class CandidateCollector {
public:
    using Result = std::vector<std::uint32_t>;

    static constexpr bool kNarrows = false;

    void start(Result& result, const LocalRay& /*ray*/, const DepthRange& /*range*/) {
        triangles_ = &result;
        result.clear();
    }

    void offer(const CastContext& context, const LocalRay& /*ray*/, const Candidate& candidate,
               const DepthRange& /*range*/) {
        triangles_->push_back(candidate.triangle);
        prefetch(context.model.triangles[candidate.triangle]);
    }

    bool isFinished() const { return false; }

private:
    Result* triangles_;
};

}  // namespace kouten::detail
