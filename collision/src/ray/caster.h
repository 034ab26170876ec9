#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/target.h>

#include "collision/src/ray/object_casts.h"
#include "collision/src/ray/tree_walk.h"

namespace kouten::detail {

/// The ray with a direction that no placement can make overflow or vanish. Scaling by a power of
/// two changes no answer.
inline Ray withModerateDirection(Ray ray) {
    const double speed = largestMagnitude(ray.direction);
    if (speed < 0x1p-64 || speed > 0x1p64) {
        ray.direction = withUnitExponent(ray.direction);
    }
    return ray;
}

inline Ray toLocal(const Placement& placement, const Ray& ray) {
    return {placement.pointToLocal(ray.origin), placement.directionToLocal(ray.direction)};
}

/// Asks a question of a collider or a scene. One thread uses one caster, which keeps its buffers
/// from call to call.
template <typename Question>
class Caster {
public:
    using Answer = typename Question::Answer;

    /// `fan_out` promises that the rays of each call differ in nothing but their directions.
    Caster(Target target, const QueryOptions& options, bool fan_out = false)
        : target_(target), options_(options), fan_out_(fan_out) {}

    /// Takes at most kMaxKernelRays rays.
    void cast(std::span<const Ray> rays, AnswerPlaces<Answer> answers) {
        if (target_.collider() != nullptr) {
            askObject({*target_.collider()}, rays, fan_out_, answers);
        } else if (target_.scene()->objects.size() == 1 &&
                   isSeen(*target_.scene(), 0, options_.mask)) {
            askObject(viewOf(*target_.scene(), 0), rays, fan_out_, answers);
        } else {
            for (std::size_t first = 0; first < rays.size(); first += kRaysPerWave) {
                const std::size_t count = std::min(kRaysPerWave, rays.size() - first);
                castWave(rays.subspan(first, count), answers.from(first));
            }
        }
    }

    /// One ray against a scene, without any buffer.
    Answer castAtScene(const Ray& given) const {
        checkRay(given);
        const Ray ray = withModerateDirection(given);
        TreeWalk walk;
        walk.start(target_.scene()->tree, ray);

        Answer so_far{};
        while (const std::optional<std::uint32_t> index = nextObject(walk, so_far)) {
            const ObjectView object = viewOf(*target_.scene(), *index);
            const Ray world = shortened(ray, so_far);
            const Ray local = object.placement != nullptr ? toLocal(*object.placement, ray) : ray;

            Answer answer{};
            Question::ask(object, options_.cull_back_faces, {{&local, 1}, {&world, 1}}, {&answer});
            Question::merge(so_far, answer);
        }
        return so_far;
    }

private:
    /// Each ray of a wave holds a paused walk of the scene's tree.
    static constexpr std::size_t kRaysPerWave = 4 * kBundleSize;

    struct Visit {
        std::uint32_t object;
        std::uint32_t ray;

        auto operator<=>(const Visit&) const = default;
    };

    static Ray shortened(Ray ray, const Answer& so_far) {
        ray.max_distance = std::min(ray.max_distance, Question::horizon(so_far));
        return ray;
    }

    /// The next object along a ray that could change its answer.
    std::optional<std::uint32_t> nextObject(TreeWalk& walk, const Answer& so_far) const {
        const double horizon = Question::horizon(so_far);
        if (horizon < 0) {
            return std::nullopt;
        }
        if (horizon < kInfinity) {
            walk.shortenTo(horizon);
        }
        while (const std::optional<Link> leaf = walk.nextLeaf()) {
            if (isSeen(*target_.scene(), leaf->index(), options_.mask)) {
                return leaf->index();
            }
        }
        return std::nullopt;
    }

    void askObject(const ObjectView& object, std::span<const Ray> rays, bool fan_out,
                   AnswerPlaces<Answer> answers) {
        if (object.placement == nullptr) {
            Question::ask(object, options_.cull_back_faces, {rays, rays, fan_out}, answers);
            return;
        }

        world_rays_.clear();
        local_rays_.clear();
        for (const Ray& ray : rays) {
            checkRay(ray);
            world_rays_.push_back(withModerateDirection(ray));
            local_rays_.push_back(toLocal(*object.placement, world_rays_.back()));
        }
        Question::ask(object, options_.cull_back_faces, {local_rays_, world_rays_, fan_out},
                      answers);
    }

    /// In each round every ray names its next object, and each object takes its rays as one batch.
    void castWave(std::span<const Ray> rays, AnswerPlaces<Answer> answers) {
        walks_.resize(std::max(walks_.size(), rays.size()));
        std::vector<Visit> visits;
        for (std::uint32_t ray = 0; ray < rays.size(); ++ray) {
            checkRay(rays[ray]);
            walks_[ray].start(target_.scene()->tree, rays[ray]);
            answers[ray] = {};
            visits.push_back({0, ray});
        }

        while (!visits.empty()) {
            std::size_t active = 0;
            for (const Visit visit : visits) {
                if (const auto object = nextObject(walks_[visit.ray], answers[visit.ray])) {
                    visits[active++] = {*object, visit.ray};
                }
            }
            visits.resize(active);
            std::sort(visits.begin(), visits.end());

            for (auto first = visits.begin(); first != visits.end();) {
                const auto end = std::find_if(first, visits.end(), [&](const Visit& visit) {
                    return visit.object != first->object;
                });
                visitObject({first, end}, rays, answers);
                first = end;
            }
        }
    }

    void visitObject(std::span<const Visit> visits, std::span<const Ray> rays,
                     AnswerPlaces<Answer> answers) {
        visiting_rays_.clear();
        for (const Visit& visit : visits) {
            visiting_rays_.push_back(shortened(rays[visit.ray], answers[visit.ray]));
        }
        object_answers_.resize(std::max(object_answers_.size(), visits.size()));
        askObject(viewOf(*target_.scene(), visits[0].object), visiting_rays_, false,
                  {object_answers_.data()});

        for (std::size_t i = 0; i < visits.size(); ++i) {
            Question::merge(answers[visits[i].ray], object_answers_[i]);
        }
    }

    Target target_;
    QueryOptions options_;
    bool fan_out_;
    std::vector<TreeWalk> walks_;
    std::vector<Ray> visiting_rays_;
    std::vector<Ray> world_rays_;
    std::vector<Ray> local_rays_;
    std::vector<Answer> object_answers_;
};

}  // namespace kouten::detail
