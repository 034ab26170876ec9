#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include <kouten/models/mesh.h>

#include "core/src/huge_pages.h"
#include "core/src/platform/compiler.h"

namespace kouten::readers {

/// Numbers distinct points in the order of their first use, by a hash table with linear probing.
/// Points are compared by their bits, so add zero to turn -0 into 0.
template <typename Point>
class Welder {
public:
    explicit Welder(std::size_t expected_count = 0) {
        reserveOnHugePages(points_, expected_count);
        grow();
    }

    const std::vector<Point>& points() const { return points_; }

    /// Its top bits choose a slot, and so depend on all of each coordinate.
    static std::uint64_t hashOf(const Point& point) {
        using Bits = std::conditional_t<sizeof(point.x) == 4, std::uint32_t, std::uint64_t>;

        // A double's last digits are often zero, and a product carries no bit downward.
        const auto bits = [](auto x) -> std::uint64_t {
            return sizeof x == 4 ? std::bit_cast<Bits>(x) : std::rotr(std::bit_cast<Bits>(x), 29);
        };
        return bits(point.x) * 0x9E3779B97F4A7C15 + bits(point.y) * 0xC2B2AE3D27D4EB4F +
               bits(point.z) * 0xD6E8FEB86659FD93;
    }

    /// Speed up an indexOf that is soon to follow: the first, and a little later the second.
    void prefetchSlot(std::uint64_t hash) const { prefetchLine(&slots_[hash >> shift_]); }

    void prefetchPoint(std::uint64_t hash) const {
        prefetchLine(points_.data() +
                     std::min(slots_[hash >> shift_] & index_mask_, points_.size()));
    }

    /// Takes -0 for 0.
    std::uint32_t indexOf(const Point& point) {
        const Point plain = point + Point(0);
        return indexOf(plain, hashOf(plain));
    }

    std::uint32_t indexOf(const Point& point, std::uint64_t hash) {
        const std::uint32_t tag = tagOf(hash);
        std::size_t slot = hash >> shift_;
        for (; slots_[slot] != kNoIndex; slot = (slot + 1) & index_mask_) {
            const std::uint32_t index = slots_[slot] ^ tag;
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is meant.
            if (index <= index_mask_ && std::memcmp(&points_[index], &point, sizeof point) == 0) {
                return index;
            }
        }
        const auto index = static_cast<std::uint32_t>(points_.size());
        slots_[slot] = tag | index;
        points_.push_back(point);
        if (index == index_mask_ / 2) {
            grow();
        }
        return index;
    }

private:
    /// The bits of a slot that its index leaves free hold more of the hash, which spares most
    /// looks at points that differ.
    std::uint32_t tagOf(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(hash >> 12 & ~index_mask_);
    }

    void grow() {
        const std::size_t size = std::bit_ceil(2 * points_.capacity() + 64);
        slots_ = std::vector<std::uint32_t>();
        reserveOnHugePages(slots_, size);
        slots_.assign(size, kNoIndex);
        shift_ = 64 - std::countr_zero(size);
        index_mask_ = size - 1;

        for (std::uint32_t index = 0; index < points_.size(); ++index) {
            const std::uint64_t hash = hashOf(points_[index]);
            std::size_t slot = hash >> shift_;
            while (slots_[slot] != kNoIndex) {
                slot = (slot + 1) & index_mask_;
            }
            slots_[slot] = tagOf(hash) | index;
        }
    }

    std::vector<Point> points_;
    std::vector<std::uint32_t> slots_;
    std::size_t shift_ = 0;
    std::size_t index_mask_ = 0;
};

}  // namespace kouten::readers
