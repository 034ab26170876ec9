#include "bench/leak_count.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "bench/embree_scene.h"

namespace kouten::bench {

void countLeaks(const Benchmark& benchmark) {
    const Workload mesh = sphere();
    std::vector<Vec3> seams = mesh.positions;
    for (const auto& [a, b, c] : mesh.triangles) {
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            if (from < to) {
                seams.push_back((mesh.positions[from] + mesh.positions[to]) / 2.0);
            }
        }
    }

    std::vector<Ray> rays;
    for (const Vec3& origin :
         {Vec3(0), Vec3(0.1, -0.2, 0.3), Vec3(-0.5, 0.4, 0.1), Vec3(0.3, 0.6, -0.6)}) {
        for (const Vec3& seam : seams) {
            rays.push_back({origin, seam - origin});
        }
    }

    std::vector<std::optional<Hit>> hits(rays.size());
    getModelIntersection(Collider(mesh.positions, mesh.triangles), rays, hits);
    const auto our_leaks = std::count(hits.begin(), hits.end(), std::nullopt);

    const auto embree_leaks = [&](EmbreeScene::Mode mode) {
        std::vector<EmbreeHit> found(rays.size());
        EmbreeScene(FloatMesh(mesh), mode).castNearest(toFloat(rays), found);
        return std::count_if(found.begin(), found.end(),
                             [](const EmbreeHit& hit) { return std::isinf(hit.distance); });
    };
    benchmark.note(
        fmt::format("leaks: of {} rays at a sphere's seams, Kouten loses {}, Embree robust {}, "
                    "Embree default {}",
                    rays.size(), our_leaks, embree_leaks(EmbreeScene::Mode::Robust),
                    embree_leaks(EmbreeScene::Mode::Default)));
}

}  // namespace kouten::bench
