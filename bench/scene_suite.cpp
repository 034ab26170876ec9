#include "bench/scene_suite.h"

#include <algorithm>
#include <cmath>

#include "bench/ray_contests.h"

namespace kouten::bench {
namespace {

/// 1,000 copies, rotated uniformly, with their centres in a cube 8 diagonals wide.
void castAtCopies(const Benchmark& benchmark, const Workload& mesh) {
    const Collider collider(mesh.positions, mesh.triangles);
    const Aabb& box = collider.bounds();
    const double diagonal = glm::distance(box.min, box.max);

    test::Random random(1);
    std::vector<Placement> placements;
    std::vector<SceneObject> objects;
    while (objects.size() < 1000) {
        const Mat3 rotation = uniformRotation(random);
        placements.emplace_back(rotation,
                                random.inCube(4 * diagonal) - rotation * (box.min + box.max) / 2.0);
        objects.push_back({collider, placements.back()});
    }

    const Scene scene(objects);
    const FloatMesh float_mesh(mesh);
    const EmbreeScene embree(float_mesh, EmbreeScene::Mode::Robust, placements);
    RayContests contests(benchmark, scene, embree, "Embree's instances",
                         chords(scene.bounds(), benchmark.quick() ? 100'000 : 400'000));
    contests.batch("scene.batch");
    contests.single("scene.single");

    PinholeCamera camera = cameraOn(scene.bounds());
    camera.viewpoint = {.from = glm::normalize(camera.viewpoint.from) * (10 * diagonal),
                        .at = Vec3(0)};
    contests.camera("scene.camera", RayGrid(camera));
    contests.depth("scene.depth", RayGrid(camera));
}

/// Each round bends the mesh along a wave, to one side or the other.
void refitToWaves(const Benchmark& benchmark, const Workload& mesh) {
    constexpr std::size_t kFrames = 10;

    Collider collider(mesh.positions, mesh.triangles);
    const double diagonal = glm::distance(collider.bounds().min, collider.bounds().max);
    std::vector<Workload> frames(kFrames, mesh);
    std::vector<FloatMesh> float_frames;
    for (Workload& frame : frames) {
        const auto phase = static_cast<double>(float_frames.size());
        for (Vec3& position : frame.positions) {
            position.x += 0.02 * diagonal * std::sin(phase + 10 * position.y / diagonal);
        }
        float_frames.emplace_back(frame);
    }

    FloatMesh float_mesh(mesh);
    EmbreeScene embree(float_mesh, EmbreeScene::Mode::Refit);
    RayContests contests(benchmark, collider, embree, "", chords(collider.bounds(), 100'000));
    benchmark.run({
        "refit.bunny",
        "Embree's refit",
        millions(kFrames * mesh.triangles.size()),
        "Mtri/s",
        [&] {
            for (const Workload& frame : frames) {
                collider = collider.refitted(frame.positions, frame.triangles, 1);
            }
        },
        [&] {
            for (const FloatMesh& frame : float_frames) {
                std::ranges::copy(frame.positions, float_mesh.positions.begin());
                embree.refit();
            }
        },
        [&] { contests.check(collider); },
    });
}

}  // namespace

void runSceneSuite(const Benchmark& benchmark) {
    const Workload mesh = bunny();
    castAtCopies(benchmark, mesh);
    refitToWaves(benchmark, mesh);
}

}  // namespace kouten::bench
