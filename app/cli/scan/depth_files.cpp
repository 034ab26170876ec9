#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include <fmt/format.h>

#include <kouten/core/image.h>

#include "app/cli/output/binary_headers.h"
#include "app/cli/scan/scan_files.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

/// The picture's colours span at least this fraction of the depth, so that a flat wall seen head on
/// does not show its rounding errors.
constexpr double kMinRelativeSpan = 1e-9;

/// From 0, the nearest, to 1. It darkens steadily, so it also reads in grey.
Pixel depthColor(double farness) {
    const std::array<Vec3, 5> ramp{
        {{255, 244, 190}, {250, 175, 85}, {215, 90, 85}, {130, 50, 130}, {45, 35, 110}}};
    const double place = farness * (ramp.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const Vec3 color =
        glm::round(glm::mix(ramp[stop], ramp[stop + 1], place - static_cast<double>(stop)));
    return {static_cast<std::uint8_t>(color.r), static_cast<std::uint8_t>(color.g),
            static_cast<std::uint8_t>(color.b), 255};
}

}  // namespace

void writeNpy(const Scanner& scanner, OutputFile& output) {
    output.write(npyHeader("'<f4'", fmt::format("({}, {})", scanner.sensor.rays.height(),
                                                scanner.sensor.rays.width())));
    std::vector<float> depths;
    scanner.takeDepths(0, 1, [&](std::span<const double> band) {
        depths.clear();
        for (const double depth : band) {
            if (depth > std::numeric_limits<float>::max() && depth != kInfinity) {
                throw Error(fmt::format("a depth of {} is too large for the float32 of a .npy file",
                                        depth));
            }
            depths.push_back(static_cast<float>(depth));
        }
        output.write(bytesOf(depths));
    });
    output.commit();
}

void writeDepthPng(const Scanner& scanner, OutputFile& output) {
    double nearest = kInfinity;
    double farthest = 0;
    scanner.takeDepths(0, 2, [&](std::span<const double> band) {
        for (const double depth : band) {
            nearest = std::min(nearest, depth);
            farthest = depth == kInfinity ? farthest : std::max(farthest, depth);
        }
    });

    const double span = std::max(farthest - nearest, kMinRelativeSpan * farthest);
    Image picture(scanner.sensor.rays.width(), scanner.sensor.rays.height());
    auto pixel = picture.pixels().begin();
    scanner.takeDepths(1, 2, [&](std::span<const double> band) {
        for (const double depth : band) {
            if (depth != kInfinity) {
                *pixel = depthColor(span > 0 ? (depth - nearest) / span : 0);
            }
            ++pixel;
        }
    });
    output.write(bytesOf(encodePng(picture)));
    output.commit();
}

}  // namespace kouten::cli
