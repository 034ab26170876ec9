#include "bench/ray_suite.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "bench/leak_count.h"
#include "bench/ray_contests.h"

namespace kouten::bench {
namespace {

std::vector<Ray> chordsThrough(const Benchmark& benchmark, const Workload& mesh) {
    return chords(boundingBox(mesh.positions), benchmark.quick() ? 200'000 : 1'000'000);
}

/// One mesh in both libraries.
class MeshInBoth {
public:
    MeshInBoth(const Benchmark& benchmark, std::string name, Workload mesh,
               TreeQuality quality = TreeQuality::Standard)
        : benchmark_(benchmark),
          name_(std::move(name)),
          mesh_(std::move(mesh)),
          float_mesh_(mesh_),
          options_{.quality = quality, .threads = 1},
          collider_(mesh_.positions, mesh_.triangles, options_),
          peer_name_(quality == TreeQuality::High ? "Embree, high-quality build" : "Embree robust"),
          embree_(float_mesh_, quality == TreeQuality::High ? EmbreeScene::Mode::HighQuality
                                                            : EmbreeScene::Mode::Robust),
          contests_(benchmark, collider_, embree_, peer_name_, chordsThrough(benchmark, mesh_)) {}

    RayContests& contests() { return contests_; }

    const Aabb& bounds() const { return collider_.bounds(); }

    void castEveryWay() {
        contests_.single("single." + name_);
        contests_.batch("batch." + name_);
        contests_.any("any." + name_);
        contests_.camera("camera." + name_, RayGrid(cameraOn(bounds())));
        contests_.depth("depth." + name_, RayGrid(cameraOn(bounds())));
    }

    void build() {
        benchmark_.run({
            "build." + name_,
            peer_name_,
            millions(mesh_.triangles.size()),
            "Mtri/s",
            [&] { collider_ = Collider(mesh_.positions, mesh_.triangles, options_); },
            [&] { embree_.rebuild(); },
            [&] { contests_.check(collider_); },
        });
    }

    void noteMemory() const {
        benchmark_.note(fmt::format("memory.{}: {} triangles, {} bytes each", name_,
                                    mesh_.triangles.size(),
                                    collider_.memoryBytes() / mesh_.triangles.size()));
    }

private:
    const Benchmark& benchmark_;
    std::string name_;
    Workload mesh_;
    FloatMesh float_mesh_;
    ColliderOptions options_;
    Collider collider_;
    std::string peer_name_;
    EmbreeScene embree_;
    RayContests contests_;
};

/// No Embree scene may be alive: while that is held to one thread, so is all of oneTBB.
void castOnAllThreads(const Benchmark& benchmark, const Workload& mesh) {
    const Collider collider(mesh.positions, mesh.triangles);
    const std::vector<Ray> rays = chordsThrough(benchmark, mesh);
    std::vector<std::optional<Hit>> alone(rays.size());
    std::vector<std::optional<Hit>> shared(rays.size());
    benchmark.run({
        "threads.big",
        "Kouten on one thread",
        millions(rays.size()),
        "Mray/s",
        [&] { getModelIntersection(collider, rays, shared); },
        [&] { getModelIntersection(collider, rays, alone, kOneThread); },
        [&] {
            if (shared != alone) {
                throw Error("all threads gave other hits than one");
            }
        },
    });
}

bool wantsMesh(const Benchmark& benchmark, const std::string& mesh) {
    const std::array kinds{"single.", "batch.", "any.",     "camera.",
                           "depth.",  "lidar.", "default.", "build."};
    return std::ranges::any_of(kinds,
                               [&](const char* kind) { return benchmark.wants(kind + mesh); });
}

}  // namespace

void runRaySuite(const Benchmark& benchmark) {
    if (wantsMesh(benchmark, "bunny")) {
        MeshInBoth mesh(benchmark, "bunny", bunny());
        mesh.castEveryWay();
        mesh.noteMemory();
    }
    if (wantsMesh(benchmark, "big")) {
        MeshInBoth mesh(benchmark, "big", big());
        mesh.castEveryWay();
        mesh.build();
        mesh.noteMemory();
    }
    if (benchmark.wants("threads.big")) {
        castOnAllThreads(benchmark, big());
    }
    if (wantsMesh(benchmark, "house")) {
        MeshInBoth mesh(benchmark, "house", house());
        mesh.contests().batch("default.house");
        mesh.contests().depth("depth.house", RayGrid(cameraOn(mesh.bounds())));
        mesh.contests().depth("lidar.house", RayGrid(lidarIn(mesh.bounds())));
        mesh.build();
        mesh.noteMemory();
    }
    if (benchmark.wants("batch.house")) {
        MeshInBoth(benchmark, "house", house(), TreeQuality::High).contests().batch("batch.house");
    }
    if (benchmark.wants("default.shaft")) {
        const Workload mesh = shaft();
        const FloatMesh float_mesh(mesh);
        const EmbreeScene embree(float_mesh, EmbreeScene::Mode::Robust);
        RayContests(benchmark, Collider(mesh.positions, mesh.triangles), embree, "Embree robust",
                    chords(boundingBox(mesh.positions), 50'000))
            .batch("default.shaft");
    }
    if (benchmark.wants("leaks")) {
        countLeaks(benchmark);
    }
}

void runGrowthSuite(const Benchmark& benchmark) {
    for (const auto& [size, cuts] :
         {std::pair("1M", 4), std::pair("3M", 7), std::pair("10M", 12)}) {
        const std::string name = size;
        if (wantsMesh(benchmark, name) && !(benchmark.quick() && cuts > 7)) {
            MeshInBoth mesh(benchmark, name, subdivided(bunny(), cuts));
            mesh.contests().single("single." + name);
            mesh.contests().batch("batch." + name);
            mesh.build();
            mesh.noteMemory();
        }
    }
}

}  // namespace kouten::bench
