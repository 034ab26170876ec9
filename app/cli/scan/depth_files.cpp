#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <fmt/format.h>

#include <kouten/core/image.h>

#include "app/cli/scan/scan_files.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

/// The picture's colours span at least this fraction of the depth, so that a flat wall seen head on
/// does not show its rounding errors.
constexpr double kMinRelativeSpan = 1e-9;

std::string npyHeader(int height, int width) {
    constexpr std::string_view kMagicAndVersion("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t kLengthBytes = 2;

    // The data must start at a multiple of 64 bytes. This has room for the largest shape.
    constexpr std::size_t kHeaderBytes = 128;
    constexpr std::size_t kTextBytes = kHeaderBytes - kMagicAndVersion.size() - kLengthBytes;

    const std::string text = fmt::format(
        "{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", height, width);
    return std::string(kMagicAndVersion) + static_cast<char>(kTextBytes) + '\0' +
           fmt::format("{:{}}\n", text, kTextBytes - 1);
}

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
    output.write(npyHeader(scanner.sensor.rays.height(), scanner.sensor.rays.width()));
    std::vector<float> depths;
    scanner.run(0, 1, [&](const ScanBand& band) {
        depths.clear();
        for (const double depth : band.depths) {
            if (depth > std::numeric_limits<float>::max() && depth != kInfinity) {
                throw Error(fmt::format("a depth of {} is too large for the float32 of a .npy file",
                                        depth));
            }
            depths.push_back(static_cast<float>(depth));
        }
        output.write(bytesOf(depths));
    });
}

void writeDepthPng(const Scanner& scanner, OutputFile& output) {
    double nearest = kInfinity;
    double farthest = 0;
    scanner.run(0, 2, [&](const ScanBand& band) {
        for (const double depth : band.depths) {
            nearest = std::min(nearest, depth);
            farthest = depth == kInfinity ? farthest : std::max(farthest, depth);
        }
    });

    const double span = std::max(farthest - nearest, kMinRelativeSpan * farthest);
    Image picture(scanner.sensor.rays.width(), scanner.sensor.rays.height());
    auto pixel = picture.pixels().begin();
    scanner.run(1, 2, [&](const ScanBand& band) {
        for (const double depth : band.depths) {
            if (depth != kInfinity) {
                *pixel = depthColor(span > 0 ? (depth - nearest) / span : 0);
            }
            ++pixel;
        }
    });
    output.write(bytesOf(encodePng(picture)));
}

}  // namespace kouten::cli
