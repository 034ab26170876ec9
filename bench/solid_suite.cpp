#include "bench/solid_suite.h"

#include <optional>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/workloads.h"
#include "tests/support/random.h"

namespace kouten::bench {
namespace {

constexpr int kSolidRounds = 5;

/// Each triangle gets corners of its own, as in an STL file, moved by up to `jitter` on each axis.
Workload loosened(const Workload& mesh, double jitter) {
    test::Random random(1);
    Workload loose;
    for (const TriangleIndices& triangle : mesh.triangles) {
        const auto first = static_cast<std::uint32_t>(loose.positions.size());
        for (const std::uint32_t corner : triangle) {
            loose.positions.push_back(mesh.positions[corner] + random.inCube(jitter));
        }
        loose.triangles.push_back({first, first + 1, first + 2});
    }
    return loose;
}

void measureSolid(const Benchmark& benchmark, std::string_view name, const Workload& mesh) {
    constexpr std::size_t kPoints = 20'000;

    std::optional<Collider> model;
    std::vector<double> builds;
    std::vector<double> ratios;
    std::size_t bytes = 0;
    for (int round = 0; round < kSolidRounds; ++round) {
        builds.push_back(secondsOf(
            [&] { model.emplace(mesh.positions, mesh.triangles, ColliderOptions{.threads = 1}); }));
        bytes = model->memoryBytes();
        ratios.push_back(secondsOf([&] { isInsideOut(*model); }) / builds.back());
    }

    test::Random random(1);
    std::vector<Vec3> points(kPoints);
    for (Vec3& point : points) {
        point = glm::mix(model->bounds().min, model->bounds().max, 0.5 + random.inCube(0.5));
    }
    std::vector<std::uint8_t> inside(kPoints);
    std::vector<std::optional<ClosestPoint>> closest(kPoints);
    const double testing = secondsOf([&] { isInside(*model, points, inside, {.threads = 1}); });
    const double nearing =
        secondsOf([&] { getClosestPoint(*model, points, closest, {.threads = 1}); });

    benchmark.note(fmt::format(
        "{}: the BVH {:.3g} s, the solid {:.1f} times that and {} bytes a triangle; inside {:.2g} "
        "us, a closest point {:.2g} us; volume {:.6g}",
        name, median(builds), median(ratios),
        (model->memoryBytes() - bytes) / mesh.triangles.size(), 1e6 * testing / kPoints,
        1e6 * nearing / kPoints, getVolume(*model).value_or(0)));
}

/// Two copies are brought together from random sides, and pushed a share of their size further.
void measureDepth(const Benchmark& benchmark, const Workload& mesh, double share) {
    constexpr int kPoses = 50;

    const Collider model(mesh.positions, mesh.triangles);
    const double diagonal = glm::distance(model.bounds().min, model.bounds().max);
    test::Random random(1);
    std::vector<double> seconds;
    for (int pose = 0; pose < kPoses; ++pose) {
        const Placement far = Placement()
                                  .rotated(random.direction(), random.uniform(0, 3))
                                  .moved(random.direction() * diagonal);
        const Manifold apart = relate(model, Placed(model, far));
        const Placed sunk(model, far.moved(-apart.normal * (apart.gap + share * diagonal)));
        seconds.push_back(secondsOf([&] { relate(model, sunk); }));
    }
    benchmark.note(fmt::format("depth of two bunnies, {} of a diagonal deep: {:.2g} ms", share,
                               1e3 * median(seconds)));
}

}  // namespace

void runSolidSuite(const Benchmark& benchmark) {
    measureSolid(benchmark, "bunny", bunny());
    measureSolid(benchmark, "house", house());
    if (!benchmark.quick()) {
        const Workload fine = big();
        measureSolid(benchmark, "big", fine);
        measureSolid(benchmark, "big, loose", loosened(fine, 0));
        measureSolid(benchmark, "big, with every edge a seam", loosened(fine, 1e-7));
    }
    for (const double share : {0.001, 0.01, 0.1}) {
        measureDepth(benchmark, bunny(), share);
    }
}

}  // namespace kouten::bench
