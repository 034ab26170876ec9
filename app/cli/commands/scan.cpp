#include <algorithm>
#include <array>
#include <numbers>

#include <fmt/format.h>

#include <kouten/core/image.h>

#include "app/cli/command.h"
#include "app/cli/model_arguments.h"
#include "app/cli/ray_flags.h"
#include "app/cli/result_flags.h"
#include "app/cli/scan/scan_files.h"
#include "app/stage/numbers.h"

namespace kouten::cli {
namespace {

/// As many as the largest image has pixels: a gigabyte as .npy, and up to ten as .ply.
constexpr std::uint64_t kMaxScanRays = std::uint64_t{kMaxImageSide} * kMaxImageSide;

enum class ScanType { Npy, Png, Ply, Pcd };

double toRadians(double degrees) {
    return degrees / 180 * std::numbers::pi;
}

ScanType readScanType(const FlagValues& flags) {
    const std::initializer_list<std::string_view> types{"npy", "png", "ply", "pcd"};
    if (!flags.has("--output")) {
        throw Error("scan needs -o FILE, ending in .npy, .png, .ply or .pcd");
    }
    if (const std::optional<std::size_t> type = flags.choice("--type", types)) {
        return static_cast<ScanType>(*type);
    }

    const auto* const type = std::ranges::find(types, outputExtension(flags));
    if (type == types.end()) {
        flags.refuse("--output", "end the name in .npy, .png, .ply or .pcd, or give --type");
    }
    return static_cast<ScanType>(type - types.begin());
}

Viewpoint readViewpoint(const FlagValues& flags) {
    const std::optional<Vec3> from = flags.point("--from");
    const std::optional<Vec3> at = flags.point("--at");
    if (!from || !at) {
        throw Error(from ? "scan needs --at x,y,z, a point to look at"
                         : "scan needs --from x,y,z, where the sensor stands");
    }
    if (*from == *at) {
        flags.refuse("--at", "is the same point as --from, so there is no direction to look in");
    }
    const Ray range = readRange(flags);
    return {.from = *from,
            .at = *at,
            .up = flags.direction("--up").value_or(Viewpoint().up),
            .min_distance = range.min_distance,
            .max_distance = range.max_distance};
}

std::optional<std::array<int, 2>> readGridSize(const FlagValues& flags, std::string_view flag,
                                               ScanType type) {
    const auto size = flags.size(flag, type == ScanType::Png ? kMaxImageSide : RayGrid::kMaxSide);
    if (size && static_cast<std::uint64_t>((*size)[0]) * static_cast<std::uint64_t>((*size)[1]) >
                    kMaxScanRays) {
        flags.refuse(
            flag, fmt::format("too large; the limit is {} rays", app::withThousands(kMaxScanRays)));
    }
    return size;
}

Sensor readSensor(const FlagValues& flags, ScanType type) {
    flags.checkApart("--lidar", {"--fov-y", "--size"});
    flags.checkApart("--elevation", {"--fov-y", "--size"});
    const Viewpoint viewpoint = readViewpoint(flags);

    const std::optional<double> fov_y = flags.number("--fov-y");
    if (fov_y && (*fov_y <= 0 || *fov_y >= 180)) {
        flags.refuse("--fov-y", "the angle must be above 0 and below 180 degrees");
    }
    if (const auto size = readGridSize(flags, "--size", type); size && fov_y) {
        return {RayGrid(PinholeCamera{viewpoint, toRadians(*fov_y), (*size)[0], (*size)[1]}), true};
    }

    const auto elevation = flags.numbers("--elevation", "LO,HI");
    if (elevation && !(-90 <= elevation->front() && elevation->front() <= elevation->back() &&
                       elevation->back() <= 90)) {
        flags.refuse("--elevation", "the angles must be from -90 to 90 degrees, the lower first");
    }
    if (const auto size = readGridSize(flags, "--lidar", type); size && elevation) {
        return {RayGrid(Lidar{viewpoint, (*size)[0], (*size)[1], toRadians(elevation->front()),
                              toRadians(elevation->back())}),
                false};
    }

    flags.checkPresentFor("--fov-y", {"--size"});
    flags.checkPresentFor("--size", {"--fov-y"});
    flags.checkPresentFor("--lidar", {"--elevation"});
    flags.checkPresentFor("--elevation", {"--lidar"});
    throw Error(
        "scan needs a sensor: --fov-y DEG --size WxH, or --lidar CHANNELSxCOLUMNS --elevation "
        "LO,HI");
}

ExitStatus runScan(const Invocation& invocation) {
    const ScanType type = readScanType(invocation.flags);
    const Sensor sensor = readSensor(invocation.flags, type);
    const QueryOptions options = readQueryOptions(invocation);

    OutputFile output(invocation.console, outputPath(invocation.flags));
    output.checkTakesBinary();
    const app::Stage stage = loadStage(invocation, &output);
    if (type == ScanType::Ply || type == ScanType::Pcd) {
        warnOfDoubles(invocation.console, stage.scene());
    }

    constexpr std::array kWriters{writeNpy, writeDepthPng, writePly, writePcd};
    Progress progress(invocation.console, "scanning");
    kWriters.at(static_cast<std::size_t>(type))({stage.scene(), sensor, options, progress}, output);
    return ExitStatus::Done;
}

}  // namespace

Command scanCommand() {
    const Flags own{
        {"--from", "x,y,z", "Where the sensor stands"},
        {"--at", "x,y,z", "The point in the middle of its picture"},
        {"--up", "x,y,z", "Toward the top of the picture (default: 0,1,0)"},
        {"--fov-y", "DEG", "A camera's angle from top to bottom"},
        {"--size", "WxH", "A camera's pixels"},
        {"--lidar", "CHANNELSxCOLUMNS", "A lidar's beams, and its shots in one turn"},
        {"--elevation", "LO,HI", "A lidar's lowest and highest beam, in degrees"},
        {"--output", "FILE", "Depths as .npy or .png; points as .ply or .pcd", false, "-o"},
        {"--type", "npy|png|ply|pcd", "The file's type, if its name does not tell"},
    };
    return {
        .name = "scan",
        .summary = "Take a depth picture or a lidar scan.",
        .usage = "MODEL... --from x,y,z --at x,y,z (CAMERA | LIDAR) -o FILE",
        .examples =
            {"model.obj --from 0,0,5 --at 0,0,0 --fov-y 40 --size 640x480 -o depth.png",
             "room.obj --from 0,1,0 --at 1,1,0 --lidar 64x1024 --elevation -25,15 -o scan.pcd"},
        .flags = joined({own, rayFlags(), placementFlags()}),
        .run = runScan,
    };
}

}  // namespace kouten::cli
