#pragma once

// The three ray questions, for up to kMaxKernelRays rays against one object. Each writes all of its
// answers, and knows how to fold one into the answer that a scene has so far.

#include <optional>
#include <vector>

#include "collision/src/ray/kernels.h"
#include "collision/src/scene_data.h"

namespace kouten::detail {

struct NearestQuestion {
    using Answer = std::optional<Hit>;

    static void ask(const ObjectView& object, bool cull_back_faces, const LocalRays& rays,
                    AnswerPlaces<Answer> answers);

    static void merge(Answer& so_far, const Answer& answer);

    /// Objects beyond this distance cannot change the answer; negative if none can.
    static double horizon(const Answer& so_far) { return so_far ? so_far->distance : kInfinity; }
};

struct AnyQuestion {
    using Answer = std::uint8_t;

    static void ask(const ObjectView& object, bool cull_back_faces, const LocalRays& rays,
                    AnswerPlaces<Answer> answers);

    static void merge(Answer& so_far, Answer answer) { so_far |= answer; }

    static double horizon(Answer so_far) { return so_far != 0 ? -1 : kInfinity; }
};

struct AllQuestion {
    using Answer = std::vector<Hit>;

    static void ask(const ObjectView& object, bool cull_back_faces, const LocalRays& rays,
                    AnswerPlaces<Answer> answers);

    static void merge(Answer& so_far, const Answer& answer);

    static double horizon(const Answer& /*so_far*/) { return kInfinity; }
};

}  // namespace kouten::detail
