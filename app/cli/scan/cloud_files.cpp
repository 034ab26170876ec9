#include <fmt/format.h>

#include "app/cli/output/row_output.h"
#include "app/cli/result_flags.h"
#include "app/cli/scan/scan_files.h"

namespace kouten::cli {
namespace {

/// A point of a .pcd has the same bytes as a vertex of a .ply.
RowFormat cloudFormat(const Scene& scene) {
    return {Format::Ply,
            {{"point", FieldKind::Point},
             {"normal", FieldKind::Direction},
             {"object", FieldKind::Index},
             {"triangle", FieldKind::Index}},
            {},
            needsDoubles(scene)};
}

void addPoints(const HitColumns& band, bool keeps_misses, RowWriter& points) {
    points.clear();
    for (std::size_t i = 0; i < band.point.size(); ++i) {
        if (keeps_misses || band.triangle[i] != kNoTriangle) {
            points.vector(band.point[i])
                .vector(band.normal[i])
                .index(band.object[i])
                .index(band.triangle[i])
                .endRow();
        }
    }
}

}  // namespace

void writePly(const Scanner& scanner, OutputFile& output) {
    const RowFormat format = cloudFormat(scanner.scene);
    RowOutput cloud(output, format);
    RowWriter points(format);
    scanner.takePoints([&](const HitColumns& band) {
        addPoints(band, false, points);
        cloud.write(points);
    });
    cloud.commit();
}

void writePcd(const Scanner& scanner, OutputFile& output) {
    // PCL applies the viewpoint to the points, which are in world space already.
    const RayGrid& rays = scanner.sensor.rays;
    output.write(fmt::format(
        "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\n"
        "FIELDS x y z normal_x normal_y normal_z object triangle\nSIZE {0} {0} {0} 4 4 4 4 4\n"
        "TYPE F F F F F F I I\nCOUNT 1 1 1 1 1 1 1 1\n"
        "WIDTH {1}\nHEIGHT {2}\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS {3}\nDATA binary\n",
        needsDoubles(scanner.scene) ? 8 : 4, rays.width(), rays.height(), rays.size()));

    const RowFormat format = cloudFormat(scanner.scene);
    RowWriter points(format);
    scanner.takePoints([&](const HitColumns& band) {
        addPoints(band, true, points);
        output.write(points.text());
    });
    output.commit();
}

}  // namespace kouten::cli
