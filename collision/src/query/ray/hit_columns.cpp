#include "collision/src/query/ray/hit_columns.h"

#include <algorithm>
#include <array>
#include <limits>

#include "collision/src/base/batch.h"

namespace kouten::detail {
namespace {

/// The sizes of all columns but `hit`.
std::array<std::size_t, 8> fieldSizes(const HitColumns& columns) {
    return {columns.distance.size(), columns.point.size(),     columns.normal.size(),
            columns.u.size(),        columns.v.size(),         columns.object.size(),
            columns.triangle.size(), columns.front_face.size()};
}

}  // namespace

void checkColumns(const HitColumns& columns, std::size_t ray_count) {
    const auto check = [&](std::size_t size) {
        if (size > 0) {
            checkBatchSize("rays", ray_count, size);
        }
    };
    check(columns.hit.size());
    std::ranges::for_each(fieldSizes(columns), check);
}

bool needsNearestHit(const HitColumns& columns) {
    return std::ranges::max(fieldSizes(columns)) > 0;
}

void writeColumns(std::span<const std::optional<Hit>> hits, const HitColumns& columns,
                  std::size_t first_row) {
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    constexpr Hit kMiss{.distance = std::numeric_limits<double>::infinity(),
                        .point = {kNan, kNan, kNan},
                        .normal = {kNan, kNan, kNan},
                        .u = kNan,
                        .v = kNan,
                        .object = kNoObject,
                        .triangle = kNoTriangle};

    const auto write = [&](auto column, auto field) {
        for (std::size_t ray = 0; ray < hits.size() && !column.empty(); ++ray) {
            column[first_row + ray] = (hits[ray] ? *hits[ray] : kMiss).*field;
        }
    };
    write(columns.distance, &Hit::distance);
    write(columns.point, &Hit::point);
    write(columns.normal, &Hit::normal);
    write(columns.u, &Hit::u);
    write(columns.v, &Hit::v);
    write(columns.object, &Hit::object);
    write(columns.triangle, &Hit::triangle);
    write(columns.front_face, &Hit::front_face);

    for (std::size_t ray = 0; ray < hits.size() && !columns.hit.empty(); ++ray) {
        columns.hit[first_row + ray] = hits[ray] ? 1 : 0;
    }
}

}  // namespace kouten::detail
