#pragma once

// The three ray questions. Each has the same members:
//   ask        answers one ray, or up to kMaxKernelRays, against a model in its own coordinates;
//   finish     makes that the answer for a placed object;
//   askConvex  answers one ray for a convex object of a world;
//   clear      gives the answer for a ray that has met nothing;
//   merge      folds an object's answer into the one that a scene has so far;
//   horizon    is the distance beyond which no object can change that; negative if none can.

#include <optional>
#include <tuple>
#include <vector>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

inline bool isNearer(const Hit& a, const Hit& b) {
    return std::tie(a.distance, a.object) < std::tie(b.distance, b.object);
}

inline void placeHit(const ObjectView& object, Hit& hit) {
    hit.object = object.index;
    hit.normal = object.normalToWorld(hit.normal);
}

struct ConvexCast {
    const Shape& shape;
    std::uint32_t object;
    bool cull_back_faces;
};

struct NearestQuestion {
    using Answer = std::optional<Hit>;

    static Answer ask(const CastSetting& setting, const LocalRay& ray) {
        return castNearest(setting, ray);
    }

    static void ask(const CastSetting& setting, const LocalRays& rays,
                    AnswerPlaces<Answer> answers) {
        findNearest(setting, rays, answers);
    }

    static void finish(const ObjectView& object, Answer& answer) {
        if (answer) {
            placeHit(object, *answer);
        }
    }

    static Answer askConvex(const ConvexCast& cast, const Ray& ray);

    static void clear(Answer& answer) { answer.reset(); }

    static void merge(Answer& so_far, const Answer& answer) {
        if (answer && (!so_far || isNearer(*answer, *so_far))) {
            so_far = answer;
        }
    }

    static double horizon(const Answer& so_far) {
        if (so_far) {
            return so_far->distance;
        }
        return kInfinity;
    }
};

struct AnyQuestion {
    using Answer = std::uint8_t;

    static Answer ask(const CastSetting& setting, const LocalRay& ray);
    static void ask(const CastSetting& setting, const LocalRays& rays,
                    AnswerPlaces<Answer> answers);

    static void finish(const ObjectView& /*object*/, Answer& /*answer*/) {}

    static Answer askConvex(const ConvexCast& cast, const Ray& ray);

    static void clear(Answer& answer) { answer = 0; }

    static void merge(Answer& so_far, Answer answer) { so_far |= answer; }

    static double horizon(Answer so_far) { return so_far != 0 ? -1 : kInfinity; }
};

struct AllQuestion {
    using Answer = std::vector<Hit>;

    static Answer ask(const CastSetting& setting, const LocalRay& ray);
    static void ask(const CastSetting& setting, const LocalRays& rays,
                    AnswerPlaces<Answer> answers);
    static void finish(const ObjectView& object, Answer& answer);

    static Answer askConvex(const ConvexCast& cast, const Ray& ray);

    static void clear(Answer& answer) { answer.clear(); }

    static void merge(Answer& so_far, const Answer& answer);

    static double horizon(const Answer& /*so_far*/) { return kInfinity; }
};

}  // namespace kouten::detail
