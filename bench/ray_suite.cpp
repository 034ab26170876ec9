#include "bench/ray_suite.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/embree_scene.h"
#include "bench/leak_count.h"

namespace kouten::bench {
namespace {

constexpr QueryOptions kOneThread{.threads = 1};

/// Embree answers for a mesh and rays rounded to float, so it may differ for the few rays that
/// graze an outline. Distances agree to this share of themselves for all but that share of rays.
constexpr double kAgreement = 1e-3;
constexpr double kMostDisagreement = 1e-4;

double millions(std::size_t count) {
    return static_cast<double>(count) / 1e6;
}

void checkAgreement(std::size_t count, const std::function<bool(std::size_t)>& agrees) {
    std::size_t differing = 0;
    for (std::size_t ray = 0; ray < count; ++ray) {
        differing += agrees(ray) ? 0 : 1;
    }
    if (millions(differing) > kMostDisagreement * millions(count)) {
        throw Error(fmt::format("the answers differ for {} of {} rays", differing, count));
    }
}

/// One mesh in both libraries, and the contests that can be held on it.
class RayContests {
public:
    RayContests(const Benchmark& benchmark, std::string name, Workload mesh, TreeQuality quality)
        : benchmark_(benchmark),
          name_(std::move(name)),
          mesh_(std::move(mesh)),
          float_mesh_(mesh_),
          options_{.quality = quality, .threads = 1},
          collider_(mesh_.positions, mesh_.triangles, options_),
          peer_name_(quality == TreeQuality::High ? "Embree, high-quality build" : "Embree robust"),
          embree_(std::in_place, float_mesh_,
                  quality == TreeQuality::High ? EmbreeScene::Mode::HighQuality
                                               : EmbreeScene::Mode::Robust),
          rays_(chords(mesh_, benchmark.quick() ? 400'000 : 1'000'000)),
          float_rays_(toFloat(rays_)),
          hits_(rays_.size()),
          embree_hits_(rays_.size()) {}

    void single() {
        againstEmbree("single", [&] {
            for (std::size_t ray = 0; ray < rays_.size(); ++ray) {
                hits_[ray] = getModelIntersection(collider_, rays_[ray]);
            }
        });
    }

    void batch() {
        againstEmbree("batch", [&] { getModelIntersection(collider_, rays_, hits_, kOneThread); });
    }

    void any() {
        std::vector<std::uint8_t> ours(rays_.size());
        std::vector<std::uint8_t> theirs(rays_.size());
        benchmark_.run({
            "any." + name_,
            peer_name_,
            millions(rays_.size()),
            "Mray/s",
            [&] { hasIntersection(collider_, rays_, ours, kOneThread); },
            [&] { embree_->castAny(float_rays_, theirs); },
            [&] {
                checkAgreement(ours.size(), [&](auto ray) { return ours[ray] == theirs[ray]; });
            },
        });
    }

    /// Kouten's time includes making the rays. Embree is handed them ready.
    void camera() {
        const PinholeCamera view = cameraOn(mesh_);
        const RayGrid grid(view);
        std::vector<Ray> rays;
        for (int row = 0; row < grid.height(); ++row) {
            for (int column = 0; column < grid.width(); ++column) {
                rays.push_back(
                    {view.viewpoint.from, glm::normalize(grid.ray(column, row).direction)});
            }
        }

        const std::vector<FloatRay> float_rays = toFloat(rays);
        std::vector<std::optional<Hit>> ours(grid.size());
        std::vector<EmbreeHit> theirs(grid.size());
        benchmark_.run({
            "camera." + name_,
            peer_name_ + ", packets of 8",
            millions(grid.size()),
            "Mray/s",
            [&] { getModelIntersection(collider_, RayGrid(view), ours, kOneThread); },
            [&] { embree_->castPackets(float_rays, grid.width(), theirs); },
            [&] { checkHits(ours, theirs); },
        });
    }

    void build() {
        benchmark_.run({
            "build." + name_,
            peer_name_,
            millions(mesh_.triangles.size()),
            "Mtri/s",
            [&] { collider_ = Collider(mesh_.positions, mesh_.triangles, options_); },
            [&] { embree_->rebuild(); },
            [&] {
                getModelIntersection(collider_, rays_, hits_, kOneThread);
                embree_->castNearest(float_rays_, embree_hits_);
                checkHits(hits_, embree_hits_);
            },
        });
    }

    /// Comes last: while Embree is held to one thread, so is oneTBB in the whole process.
    void threads() {
        embree_.reset();
        std::vector<std::optional<Hit>> shared(rays_.size());
        benchmark_.run({
            "threads." + name_,
            "Kouten on one thread",
            millions(rays_.size()),
            "Mray/s",
            [&] { getModelIntersection(collider_, rays_, shared, {.threads = 2}); },
            [&] { getModelIntersection(collider_, rays_, hits_, kOneThread); },
            [&] {
                if (shared != hits_) {
                    throw Error("two threads gave other hits than one");
                }
            },
        });
    }

    void noteMemory() const {
        benchmark_.note(fmt::format("memory.{}: {} triangles, {} bytes each", name_,
                                    mesh_.triangles.size(),
                                    collider_.memoryBytes() / mesh_.triangles.size()));
    }

private:
    static void checkHits(std::span<const std::optional<Hit>> ours,
                          std::span<const EmbreeHit> theirs) {
        checkAgreement(ours.size(), [&](std::size_t ray) {
            const double distance = theirs[ray].distance;
            return ours[ray] ? std::abs(ours[ray]->distance - distance) <=
                                   kAgreement * ours[ray]->distance
                             : std::isinf(distance);
        });
    }

    void againstEmbree(const std::string& kind, const std::function<void()>& ours) {
        benchmark_.run({
            kind + "." + name_,
            peer_name_,
            millions(rays_.size()),
            "Mray/s",
            ours,
            [&] { embree_->castNearest(float_rays_, embree_hits_); },
            [&] { checkHits(hits_, embree_hits_); },
        });
    }

    const Benchmark& benchmark_;
    std::string name_;
    Workload mesh_;
    FloatMesh float_mesh_;
    ColliderOptions options_;
    Collider collider_;
    std::string peer_name_;
    std::optional<EmbreeScene> embree_;
    std::vector<Ray> rays_;
    std::vector<FloatRay> float_rays_;
    std::vector<std::optional<Hit>> hits_;
    std::vector<EmbreeHit> embree_hits_;
};

bool wantsMesh(const Benchmark& benchmark, const std::string& mesh) {
    const std::array kinds{"single.", "batch.", "any.", "camera.", "build.", "threads."};
    return std::any_of(kinds.begin(), kinds.end(),
                       [&](const char* kind) { return benchmark.wants(kind + mesh); });
}

void castEveryWay(RayContests& contests) {
    contests.single();
    contests.batch();
    contests.any();
    contests.camera();
}

}  // namespace

void runRaySuite(const Benchmark& benchmark) {
    if (wantsMesh(benchmark, "bunny")) {
        RayContests contests(benchmark, "bunny", bunny(), TreeQuality::Standard);
        castEveryWay(contests);
        contests.noteMemory();
    }
    if (wantsMesh(benchmark, "big")) {
        RayContests contests(benchmark, "big", big(), TreeQuality::Standard);
        castEveryWay(contests);
        contests.build();
        contests.threads();
        contests.noteMemory();
    }
    if (benchmark.wants("batch.house")) {
        RayContests contests(benchmark, "house", house(), TreeQuality::High);
        contests.batch();
        contests.noteMemory();
    }
    if (benchmark.wants("leaks")) {
        countLeaks(benchmark);
    }
}

void runGrowthSuite(const Benchmark& benchmark) {
    for (const auto& [name, cuts] :
         {std::pair("1M", 4), std::pair("3M", 7), std::pair("10M", 12)}) {
        if (wantsMesh(benchmark, name) && !(benchmark.quick() && cuts > 7)) {
            RayContests contests(benchmark, name, subdivided(bunny(), cuts), TreeQuality::Standard);
            contests.single();
            contests.batch();
            contests.build();
            contests.noteMemory();
        }
    }
}

}  // namespace kouten::bench
