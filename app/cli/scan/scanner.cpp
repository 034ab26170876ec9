#include "app/cli/scan/scanner.h"

#include <algorithm>
#include <vector>

#include <kouten/collision/ray_queries.h>

#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// About 14 MB of hits: enough to share among many threads.
constexpr int kRaysPerBand = 1 << 17;

/// Rays are cast in tiles, which a band should not cut.
constexpr int kTileRows = 8;

constexpr std::size_t kDepthsPerBlock = 4096;

int rowsPerBand(int width) {
    const int rows = std::max(kRaysPerBand / width, 1);
    return rows > kTileRows ? rows - rows % kTileRows : rows;
}

double depthOf(const Hit& hit, const RayGrid& rays, std::size_t index, bool is_camera) {
    if (!is_camera) {
        return hit.distance;
    }
    const auto width = static_cast<std::size_t>(rays.width());
    const Vec3 direction =
        rays.ray(static_cast<int>(index % width), static_cast<int>(index / width)).direction;
    return hit.distance * (glm::dot(direction, rays.forward()) / glm::length(direction));
}

}  // namespace

void Scanner::run(int pass, int passes, const std::function<void(const ScanBand&)>& take) const {
    const int height = sensor.rays.height();
    const int band_rows = rowsPerBand(sensor.rays.width());
    std::vector<std::optional<Hit>> hits;
    std::vector<double> depths;

    for (int row = 0; row < height; row += band_rows) {
        const RayGrid band = sensor.rays.band(row, std::min(band_rows, height - row));
        hits.resize(band.size());
        depths.resize(band.size());
        getModelIntersection(scene, band, hits, options);
        forEachBlock(hits.size(), kDepthsPerBlock, options.threads,
                     [&](std::size_t begin, std::size_t end) {
                         for (std::size_t i = begin; i < end; ++i) {
                             const std::optional<Hit>& hit = hits[i];
                             depths[i] = hit ? depthOf(*hit, band, i, sensor.is_camera) : kInfinity;
                         }
                     });

        take({hits, depths});
        progress.setFraction((pass + static_cast<double>(row + band.height()) / height) / passes);
    }
}

}  // namespace kouten::cli
