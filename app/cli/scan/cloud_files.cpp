#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "app/cli/scan/scan_files.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

/// Within this many of its own sizes from the origin, float32 keeps five digits of a scene's shape.
constexpr double kMaxFloatOffset = 100;

/// Well within what float32 holds at full precision, both ways.
constexpr double kMaxFloatMagnitude = 1e30;

template <typename Number>
void appendVector(const Vec3& vector, std::string& bytes) {
    const std::array parts{static_cast<Number>(vector.x), static_cast<Number>(vector.y),
                           static_cast<Number>(vector.z)};
    bytes.append(reinterpret_cast<const char*>(parts.data()), sizeof parts);
}

/// The sensor's position and its rotation as w x y z. Its own axes are right, down and forward.
std::string pcdViewpoint(const RayGrid& rays) {
    const Vec3 from = rays.ray(0, 0).origin + 0.0;
    const glm::dquat turn = glm::quat_cast(Mat3(rays.right(), -rays.up(), rays.forward()));
    return fmt::format("{} {} {} {} {} {} {}", from.x, from.y, from.z, turn.w + 0.0, turn.x + 0.0,
                       turn.y + 0.0, turn.z + 0.0);
}

}  // namespace

void writePly(const Scanner& scanner, OutputFile& output) {
    std::int64_t count = 0;
    scanner.run(0, 2, [&](const ScanBand& band) {
        count +=
            std::ranges::count_if(band.depths, [](double depth) { return depth != kInfinity; });
    });

    output.write(
        fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
                    "property double x\nproperty double y\nproperty double z\n"
                    "property float nx\nproperty float ny\nproperty float nz\nend_header\n",
                    count));
    std::string bytes;
    scanner.run(1, 2, [&](const ScanBand& band) {
        bytes.clear();
        for (const std::optional<Hit>& hit : band.hits) {
            if (hit) {
                appendVector<double>(hit->point, bytes);
                appendVector<float>(hit->normal, bytes);
            }
        }
        output.write(bytes);
    });
}

bool pcdNeedsDoubles(const Scene& scene) {
    const Aabb& box = scene.bounds();
    const double extent = std::max(largestMagnitude(box.min), largestMagnitude(box.max));
    return extent > kMaxFloatOffset * largestMagnitude(box.max - box.min) ||
           extent > kMaxFloatMagnitude || (extent > 0 && extent < 1 / kMaxFloatMagnitude);
}

void writePcd(const Scanner& scanner, OutputFile& output) {
    const RayGrid& rays = scanner.sensor.rays;
    const bool has_doubles = pcdNeedsDoubles(scanner.scene);
    output.write(fmt::format(
        "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\n"
        "FIELDS x y z normal_x normal_y normal_z\nSIZE {0} {0} {0} 4 4 4\n"
        "TYPE F F F F F F\nCOUNT 1 1 1 1 1 1\n"
        "WIDTH {1}\nHEIGHT {2}\nVIEWPOINT {3}\nPOINTS {4}\nDATA binary\n",
        has_doubles ? 8 : 4, rays.width(), rays.height(), pcdViewpoint(rays), rays.size()));

    const Vec3 missing(std::numeric_limits<double>::quiet_NaN());
    const auto append_point = has_doubles ? appendVector<double> : appendVector<float>;
    std::string bytes;
    scanner.run(0, 1, [&](const ScanBand& band) {
        bytes.clear();
        for (const std::optional<Hit>& hit : band.hits) {
            append_point(hit ? hit->point : missing, bytes);
            appendVector<float>(hit ? hit->normal : missing, bytes);
        }
        output.write(bytes);
    });
}

}  // namespace kouten::cli
