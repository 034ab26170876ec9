#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/target.h>

#include "collision/src/query/ray/questions.h"
#include "collision/src/query/ray/tree_walk.h"

namespace kouten::detail {

/// Takes a valid ray into an object's coordinates, and ends it at `horizon`. The fields are written
/// one by one, as copying a half-written ray whole would stall the processor.
inline void carry(const Ray& ray, const ObjectView& object, double horizon, Ray& world,
                  Ray& local) {
    // No placement can make a moderate direction overflow, and a power of two changes no answer.
    const double speed = largestMagnitude(ray.direction);
    const bool is_moderate = speed > 0x1p-64 && speed < 0x1p64;
    const Vec3 direction = is_moderate ? ray.direction : withUnitExponent(ray.direction);

    world.origin = ray.origin;
    world.direction = direction;
    world.min_distance = ray.min_distance;
    world.max_distance = std::min(ray.max_distance, horizon);
    local.origin = object.toLocal(ray.origin);
    local.direction = object.directionToLocal(direction);
}

/// Asks a question of a collider, a scene or a world. One thread uses one caster, which keeps its
/// buffers from call to call.
template <typename Question>
class Caster {
public:
    using Answer = typename Question::Answer;

    /// `fan_out` promises that the rays of each call differ in nothing but their directions.
    Caster(TargetView target, const QueryOptions& options, bool fan_out = false)
        : collider_(Access::loneModelOf(target)),
          scene_(collider_ == nullptr ? SceneView(target, options.mask) : SceneView()),
          options_(options),
          fan_out_(fan_out) {}

    /// Takes at most kMaxKernelRays rays.
    void cast(std::span<const Ray> rays, AnswerPlaces<Answer> answers) {
        if (collider_ != nullptr) {
            castAtObject({*collider_}, rays, answers);
        } else if (scene_.entries().size() == 1 && scene_.sees(0) && scene_.convex(0) == nullptr) {
            castAtObject(scene_.collider(0), rays, answers);
        } else {
            for (std::size_t first = 0; first < rays.size(); first += kRaysPerWave) {
                const std::size_t count = std::min(kRaysPerWave, rays.size() - first);
                castWave(rays.subspan(first, count), answers.from(first));
            }
        }
    }

    /// One ray, without any buffer.
    Answer cast(const Ray& ray) const {
        if (collider_ != nullptr) {
            return Question::ask(settingOf(*collider_), LocalRay{&ray, &ray});
        }

        TreeWalk walk;
        startWalk(walk, ray);
        Answer so_far{};
        for (Link leaf = nextCollider(walk, ray, so_far); leaf.isLeaf();
             leaf = nextCollider(walk, ray, so_far)) {
            const ObjectView object = scene_.collider(leaf.index());
            Ray world;
            Ray local;
            carry(ray, object, Question::horizon(so_far), world, local);
            Answer answer = Question::ask(settingOf(object.model), LocalRay{&local, &world});
            Question::finish(object, answer);
            Question::merge(so_far, answer);
        }
        return so_far;
    }

private:
    /// Each ray of a wave holds a paused walk of the scene's tree.
    static constexpr std::size_t kRaysPerWave = 4 * kBundleSize;

    /// A ray of the wave, and the object that it is to be cast at next.
    struct Visit {
        /// From the top: some bits of the model's address, the object and the ray. That sorts the
        /// copies of a model together, and where two models share those bits only speed is lost.
        std::uint64_t order;

        static Visit of(const ObjectView& object, std::size_t ray) {
            const std::uint64_t model = std::bit_cast<std::uintptr_t>(&object.model) / kCacheLine;
            return {(model * (Link::kMaxIndex + 1) + object.index) * kRaysPerWave + ray};
        }

        std::uint32_t object() const { return order / kRaysPerWave % (Link::kMaxIndex + 1); }

        std::size_t ray() const { return order % kRaysPerWave; }
    };

    CastSetting settingOf(const ColliderData& model) const {
        return {model, options_.cull_back_faces};
    }

    void startWalk(TreeWalk& walk, const Ray& ray) const {
        walk.start(scene_.tree(), ray);
        walk.keepTo(scene_.mask());
    }

    /// The leaf of the next collider along a ray that could change its answer, or the end link.
    /// Convex objects gain nothing from a batch, so they are answered on the way.
    Link nextCollider(TreeWalk& walk, const Ray& ray, Answer& so_far) const {
        while (Question::horizon(so_far) >= 0) {
            walk.shortenTo(Question::horizon(so_far));
            const Link leaf = walk.nextLeaf();
            if (!leaf.isLeaf()) {
                break;
            }
            if (!scene_.sees(leaf.index())) {
                continue;
            }
            const Shape* convex = scene_.convex(leaf.index());
            if (convex == nullptr) {
                return leaf;
            }
            const ConvexCast cast{*convex, leaf.index(), options_.cull_back_faces};
            Question::merge(so_far, Question::askConvex(cast, ray));
        }
        return Link::end();
    }

    /// Room for this many carried rays.
    LocalRays carriedRays(std::size_t count, bool fan_out) {
        world_rays_.resize(std::max(world_rays_.size(), count));
        local_rays_.resize(world_rays_.size());
        return LocalRays{local_rays_, world_rays_, fan_out}.slice(0, count);
    }

    void castAtObject(const ObjectView& object, std::span<const Ray> rays,
                      AnswerPlaces<Answer> answers) {
        if (object.placement == nullptr) {
            Question::ask(settingOf(object.model), {rays, rays, fan_out_}, answers);
            return;
        }

        const LocalRays carried = carriedRays(rays.size(), fan_out_);
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            checkRay(rays[ray]);
            carry(rays[ray], object, kInfinity, world_rays_[ray], local_rays_[ray]);
        }
        Question::ask(settingOf(object.model), carried, answers);
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            Question::finish(object, answers[ray]);
        }
    }

    /// In each round every ray names its next object, and each model takes its rays as one batch.
    void castWave(std::span<const Ray> rays, AnswerPlaces<Answer> answers) {
        walks_.resize(std::max(walks_.size(), rays.size()));
        visits_.resize(rays.size());
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            startWalk(walks_[ray], rays[ray]);
            Question::clear(answers[ray]);
            visits_[ray].order = ray;
        }

        while (planVisits(rays, answers)) {
            for (auto first = visits_.begin(); first != visits_.end();) {
                const auto end = std::find_if(first, visits_.end(), [&](const Visit& visit) {
                    return !shareBatch(visit.object(), first->object());
                });
                visitModel({first, end}, rays, answers);
                first = end;
            }
        }
    }

    /// Moves each ray on to its next collider. Returns false if none has one.
    bool planVisits(std::span<const Ray> rays, AnswerPlaces<Answer> answers) {
        std::size_t count = 0;
        for (const Visit& visit : visits_) {
            const std::size_t ray = visit.ray();
            const Link leaf = nextCollider(walks_[ray], rays[ray], answers[ray]);
            if (leaf.isLeaf()) {
                visits_[count++] = Visit::of(scene_.collider(leaf.index()), ray);
            }
        }
        visits_.resize(count);

        const auto in_order = [](const Visit& a, const Visit& b) { return a.order < b.order; };
        if (!std::is_sorted(visits_.begin(), visits_.end(), in_order)) {
            std::sort(visits_.begin(), visits_.end(), in_order);
        }
        return count > 0;
    }

    /// Copies of a model share a batch, unless that would break up a camera's bundles.
    bool shareBatch(std::uint32_t a, std::uint32_t b) const {
        return a == b || (!fan_out_ && scene_.entries()[a].model == scene_.entries()[b].model);
    }

    void visitModel(std::span<const Visit> visits, std::span<const Ray> rays,
                    AnswerPlaces<Answer> answers) {
        const LocalRays carried = carriedRays(visits.size(), false);
        for (std::size_t i = 0; i < visits.size(); ++i) {
            const std::size_t ray = visits[i].ray();
            carry(rays[ray], scene_.collider(visits[i].object()), Question::horizon(answers[ray]),
                  world_rays_[i], local_rays_[i]);
        }

        model_answers_.resize(std::max(model_answers_.size(), visits.size()));
        Question::ask(settingOf(scene_.collider(visits[0].object()).model), carried,
                      {model_answers_.data()});
        for (std::size_t i = 0; i < visits.size(); ++i) {
            Question::finish(scene_.collider(visits[i].object()), model_answers_[i]);
        }
        for (std::size_t i = 0; i < visits.size(); ++i) {
            Question::merge(answers[visits[i].ray()], model_answers_[i]);
        }
    }

    const ColliderData* collider_;
    SceneView scene_;
    QueryOptions options_;
    bool fan_out_;

    std::vector<TreeWalk> walks_;
    std::vector<Visit> visits_;
    std::vector<Ray> world_rays_;
    std::vector<Ray> local_rays_;
    std::vector<Answer> model_answers_;
};

}  // namespace kouten::detail
