#include "collision/src/query/ray/hit_writers.h"

#include <algorithm>
#include <limits>
#include <memory>

#include "collision/src/base/batch.h"

namespace kouten::detail {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
constexpr Hit kMiss{.distance = std::numeric_limits<double>::infinity(),
                    .point = {kNoNumber, kNoNumber, kNoNumber},
                    .normal = {kNoNumber, kNoNumber, kNoNumber},
                    .u = kNoNumber,
                    .v = kNoNumber,
                    .object = kNoObject,
                    .triangle = kNoTriangle};

}  // namespace

HitArrayWriter::HitArrayWriter(std::span<std::optional<Hit>> hits, std::size_t ray_count)
    : hits_(hits) {
    checkBatchSize("rays", ray_count, hits.size());
}

void HitArrayWriter::write(std::size_t first_row, std::span<const std::optional<Hit>> hits) const {
    if (hits.data() != &hits_[first_row]) {
        std::ranges::copy(hits, &hits_[first_row]);
    }
}

void HitArrayWriter::write(const PacketRows& rows, const PacketHits& hits) const {
    // Unlike assignment, construction need not read what was there.
    for (std::size_t ray = 0; ray < kPacketSize; ++ray) {
        std::optional<Hit>* const hit = &hits_[rows.first + rows.offsets[ray]];
        if (hits.isHit(ray)) {
            std::construct_at(hit, hits[ray]);
        } else {
            std::construct_at(hit, std::nullopt);
        }
    }
}

HitColumnWriter::HitColumnWriter(const HitColumns& columns, std::size_t ray_count)
    : columns_(columns) {
    for (const std::size_t size :
         {columns.hit.size(), columns.distance.size(), columns.point.size(), columns.normal.size(),
          columns.u.size(), columns.v.size(), columns.object.size(), columns.triangle.size(),
          columns.front_face.size()}) {
        if (size > 0) {
            checkBatchSize("rays", ray_count, size);
        }
    }
}

bool HitColumnWriter::needsNearestHit() const {
    return measuresSurfaces() ||
           !(columns_.distance.empty() && columns_.object.empty() && columns_.triangle.empty());
}

bool HitColumnWriter::measuresSurfaces() const {
    return !(columns_.point.empty() && columns_.normal.empty() && columns_.u.empty() &&
             columns_.v.empty() && columns_.front_face.empty());
}

void HitColumnWriter::write(std::size_t first_row, std::span<const std::optional<Hit>> hits) const {
    const auto fill = [&](auto column, auto field) {
        for (std::size_t ray = 0; ray < hits.size() && !column.empty(); ++ray) {
            column[first_row + ray] = (hits[ray] ? *hits[ray] : kMiss).*field;
        }
    };
    fill(columns_.distance, &Hit::distance);
    fill(columns_.point, &Hit::point);
    fill(columns_.normal, &Hit::normal);
    fill(columns_.u, &Hit::u);
    fill(columns_.v, &Hit::v);
    fill(columns_.object, &Hit::object);
    fill(columns_.triangle, &Hit::triangle);
    fill(columns_.front_face, &Hit::front_face);

    for (std::size_t ray = 0; ray < hits.size() && !columns_.hit.empty(); ++ray) {
        columns_.hit[first_row + ray] = hits[ray] ? 1 : 0;
    }
}

void HitColumnWriter::write(const PacketRows& rows, const PacketHits& hits) const {
    const auto fill = [&](auto column, auto value_of) {
        for (std::size_t ray = 0; ray < kPacketSize && !column.empty(); ++ray) {
            column[rows.first + rows.offsets[ray]] = value_of(ray);
        }
    };
    const auto fill_field = [&](auto column, auto field) {
        fill(column,
             [&](std::size_t ray) { return hits.isHit(ray) ? hits[ray].*field : kMiss.*field; });
    };
    fill(columns_.hit, [&](std::size_t ray) { return hits.isHit(ray); });
    fill(columns_.distance, [&](std::size_t ray) { return hits.distances[ray]; });
    fill_field(columns_.point, &Hit::point);
    fill_field(columns_.normal, &Hit::normal);
    fill_field(columns_.u, &Hit::u);
    fill_field(columns_.v, &Hit::v);
    fill_field(columns_.object, &Hit::object);
    fill_field(columns_.triangle, &Hit::triangle);
    fill_field(columns_.front_face, &Hit::front_face);
}

}  // namespace kouten::detail
