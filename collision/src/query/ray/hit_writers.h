#pragma once

// The two forms in which a batch hands back its nearest hits.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/ray_columns.h>

#include "collision/src/query/ray/packet_kernels.h"

namespace kouten::detail {

/// Where the rays of a packet stand in a batch: ray i at first + offsets[i].
struct PacketRows {
    std::size_t first;
    const PerRay<std::uint32_t>& offsets;
};

class HitArrayWriter {
public:
    /// Throws Error unless there is room for exactly this many rays.
    HitArrayWriter(std::span<std::optional<Hit>> hits, std::size_t ray_count);

    bool measuresSurfaces() const { return true; }

    /// Where the hits of some rows in a run may be cast to, before write() is called with them.
    std::span<std::optional<Hit>> roomFor(std::size_t first_row, std::size_t count,
                                          std::vector<std::optional<Hit>>& /*buffer*/) const {
        return hits_.subspan(first_row, count);
    }

    void write(std::size_t first_row, std::span<const std::optional<Hit>> hits) const;
    void write(const PacketRows& rows, const PacketHits& hits) const;

private:
    std::span<std::optional<Hit>> hits_;
};

class HitColumnWriter {
public:
    /// Throws Error unless each column is empty or has room for exactly this many rays.
    HitColumnWriter(const HitColumns& columns, std::size_t ray_count);

    /// Whether a column is wanted that only the nearest hit can fill.
    bool needsNearestHit() const;

    bool measuresSurfaces() const;

    std::span<std::optional<Hit>> roomFor(std::size_t /*first_row*/, std::size_t count,
                                          std::vector<std::optional<Hit>>& buffer) const {
        buffer.resize(count);
        return buffer;
    }

    void write(std::size_t first_row, std::span<const std::optional<Hit>> hits) const;
    void write(const PacketRows& rows, const PacketHits& hits) const;

private:
    HitColumns columns_;
};

}  // namespace kouten::detail
