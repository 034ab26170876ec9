#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/ray_grid.h>

#include "collision/src/query/ray/caster.h"
#include "collision/src/query/ray/hit_writers.h"

namespace kouten::detail {

/// One thread's share of a batch of nearest hits. Rays go as packets where they can, and those that
/// a packet leaves are put by, to go through the interleaved traversal together.
template <typename Writer>
class NearestHitBatch {
public:
    NearestHitBatch(TargetView target, const QueryOptions& options, const Writer& writer)
        : packet_cast_{target, options, writer.measuresSurfaces()},
          caster_(target, options),
          writer_(writer) {}

    /// Takes at most kMaxKernelRays rays.
    void cast(std::span<const Ray> rays, std::size_t first_row) {
        const auto run_from = [&](std::size_t first) {
            return rays.subspan(first, std::min(kPacketSize, rays.size() - first));
        };
        std::size_t first = 0;
        while (first < rays.size() && !differOnlyInDirection(run_from(first))) {
            first += kPacketSize;
        }

        first = std::min(first, rays.size());
        if (first > 0) {
            const std::span hits = writer_.roomFor(first_row, first, hits_);
            caster_.cast(rays.first(first), hits);
            writer_.write(first_row, hits);
        }
        for (; first < rays.size(); first += kPacketSize) {
            castRun(run_from(first), first_row + first);
        }
        castLeftovers();
    }

    /// Takes at most kPacketSide rows.
    void cast(const RayGrid& grid, int top, int bottom) {
        constexpr int kSide = kPacketSide;

        RayPacket packet;
        packet.shared = grid.ray(0, 0);
        PerRay<std::uint32_t> offsets;
        std::array<Pixel, kPacketSize> pixels;
        for (int left = 0; left < grid.width(); left += kSide) {
            const int columns = std::min(kSide, grid.width() - left);
            if (left == 0 || columns < kSide) {
                for (std::size_t ray = 0; ray < kPacketSize; ++ray) {
                    pixels[ray] = pixelOf(ray, columns, bottom - top);
                    offsets[ray] = pixels[ray].row * grid.width() + pixels[ray].column;
                }
            }
            for (std::size_t ray = 0; ray < kPacketSize; ++ray) {
                const auto [column, row] = pixels[ray];
                packet.directions.set(ray, grid.ray(left + column, top + row).direction);
            }
            cast(packet, {static_cast<std::size_t>(top) * grid.width() + left, offsets},
                 raysWithin(columns, bottom - top));
        }
        castLeftovers();
    }

private:
    struct Pixel {
        int column;
        int row;
    };

    /// Each run of 8 rays is a block 4 wide and 2 high, and each run of 16 a square. A tile at the
    /// edge of a picture repeats its last column and row.
    static Pixel pixelOf(std::size_t ray, int columns = kPacketSide, int rows = kPacketSide) {
        const auto index = static_cast<int>(ray);
        return {std::min(index % 4 + index / 16 % 2 * 4, columns - 1),
                std::min(index / 4 % 4 + index / 32 * 4, rows - 1)};
    }

    /// A bit for each ray of a tile that is no such repeat.
    static std::uint64_t raysWithin(int columns, int rows) {
        std::uint64_t within = kEveryRay;
        for (std::size_t ray = 0; ray < kPacketSize && columns * rows < int{kPacketSize}; ++ray) {
            if (pixelOf(ray).column >= columns || pixelOf(ray).row >= rows) {
                within ^= std::uint64_t{1} << ray;
            }
        }
        return within;
    }

    static bool differOnlyInDirection(std::span<const Ray> rays) {
        const Ray& first = rays.front();
        return rays.size() == kPacketSize &&
               std::ranges::all_of(rays,
                                   [&](const Ray& ray) {
                                       return ray.origin == first.origin &&
                                              ray.min_distance == first.min_distance &&
                                              ray.max_distance == first.max_distance &&
                                              ray.source_triangle == kNoTriangle;
                                   }) &&
               isValidRay(first);
    }

    void castRun(std::span<const Ray> rays, std::size_t first_row) {
        if (!differOnlyInDirection(rays)) {
            for (std::size_t ray = 0; ray < rays.size(); ++ray) {
                putBy(rays[ray], first_row + ray);
            }
            return;
        }

        RayPacket packet;
        packet.shared = rays.front();
        PerRay<std::uint32_t> offsets;
        for (std::uint32_t ray = 0; ray < kPacketSize; ++ray) {
            packet.directions.set(ray, rays[ray].direction);
            offsets[ray] = ray;
        }
        cast(packet, {first_row, offsets}, kEveryRay);
    }

    void cast(const RayPacket& packet, const PacketRows& rows, std::uint64_t wanted) {
        const std::uint64_t unresolved = castPacket(packet_cast_, packet, packet_hits_);
        const bool is_written = unresolved != kEveryRay;
        if (is_written) {
            writer_.write(rows, packet_hits_);
        }

        // An unresolved repeat has then spoilt its pixel, and must be cast again too.
        for (std::uint64_t rest = is_written ? unresolved : wanted; rest != 0; rest &= rest - 1) {
            const int ray = std::countr_zero(rest);
            putBy(packet[ray], rows.first + rows.offsets[ray]);
        }
    }

    void putBy(const Ray& ray, std::size_t row) {
        leftovers_.push_back(ray);
        leftover_rows_.push_back(row);
        if (leftovers_.size() == kMaxKernelRays) {
            castLeftovers();
        }
    }

    void castLeftovers() {
        hits_.resize(leftovers_.size());
        caster_.cast(leftovers_, hits_);
        for (std::size_t ray = 0; ray < leftovers_.size(); ++ray) {
            writer_.write(leftover_rows_[ray], {&hits_[ray], 1});
        }
        leftovers_.clear();
        leftover_rows_.clear();
    }

    PacketCast packet_cast_;
    Caster<NearestHitQuery> caster_;
    const Writer& writer_;
    PacketHits packet_hits_{};
    std::vector<Ray> leftovers_;
    std::vector<std::size_t> leftover_rows_;
    std::vector<std::optional<Hit>> hits_;
};

}  // namespace kouten::detail
