#include "app/cli/scan/scanner.h"

#include <algorithm>
#include <vector>

#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

/// Enough to share among many threads.
constexpr int kRaysPerBand = 1 << 17;

/// Rays are cast in tiles, which a band should not cut.
constexpr int kTileRows = 8;

int rowsPerBand(int width) {
    const int rows = std::max(kRaysPerBand / width, 1);
    return rows > kTileRows ? rows - rows % kTileRows : rows;
}

void forEachBand(const Scanner& scanner, int pass, int passes,
                 const std::function<void(const RayGrid&)>& take) {
    const RayGrid& rays = scanner.sensor.rays;
    const int band_rows = rowsPerBand(rays.width());
    for (int row = 0; row < rays.height(); row += band_rows) {
        const RayGrid band = rays.band(row, std::min(band_rows, rays.height() - row));
        take(band);
        scanner.progress.setFraction(
            (pass + static_cast<double>(row + band.height()) / rays.height()) / passes);
    }
}

/// Turns one row's distances into depths along the line of sight.
void projectRow(const RayGrid& rays, int row, std::span<double> distances) {
    for (int column = 0; column < rays.width(); ++column) {
        if (double& distance = distances[column]; distance != kInfinity) {
            const Vec3 direction = rays.ray(column, row).direction;
            distance *= glm::dot(direction, rays.forward()) / glm::length(direction);
        }
    }
}

}  // namespace

void Scanner::takeDepths(int pass, int passes,
                         const std::function<void(std::span<const double>)>& take) const {
    std::vector<double> depths;
    forEachBand(*this, pass, passes, [&](const RayGrid& band) {
        depths.resize(band.size());
        getModelIntersection(scene, band, HitColumns{.distance = depths}, options);
        if (sensor.is_camera) {
            forEachBlock(band.height(), 1, options.threads,
                         [&](std::size_t row, std::size_t /*end*/) {
                             projectRow(band, static_cast<int>(row),
                                        std::span(depths).subspan(row * band.width()));
                         });
        }
        take(depths);
    });
}

void Scanner::takePoints(const std::function<void(const HitColumns&)>& take) const {
    std::vector<Vec3> points;
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> objects;
    std::vector<std::uint32_t> triangles;
    forEachBand(*this, 0, 1, [&](const RayGrid& band) {
        points.resize(band.size());
        normals.resize(band.size());
        objects.resize(band.size());
        triangles.resize(band.size());
        const HitColumns hits{
            .point = points, .normal = normals, .object = objects, .triangle = triangles};
        getModelIntersection(scene, band, hits, options);
        take(hits);
    });
}

}  // namespace kouten::cli
