#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kouten/models/mesh.h>

#include "core/src/huge_pages.h"

namespace kouten::readers {

/// Finds equal positions in a growing list, by a hash table with linear probing.
class Welder {
public:
    /// Every entry of the list must come through indexOf.
    explicit Welder(const std::vector<Vec3>& positions) : positions_(positions) {}

    /// Its top bits choose a slot, and so depend on all of each coordinate.
    static std::uint64_t hashOf(const Vec3& position) {
        // Adding zero turns -0 into 0. The rotation brings the bits that a float fills down.
        const auto bits = [](double x) {
            return std::rotr(std::bit_cast<std::uint64_t>(x + 0.0), 29);
        };
        return bits(position.x) * 0x9E3779B97F4A7C15 + bits(position.y) * 0xC2B2AE3D27D4EB4F +
               bits(position.z) * 0xD6E8FEB86659FD93;
    }

    /// Speeds up an indexOf that is soon to follow.
    void prefetch(std::uint64_t hash) const {
        if (!slots_.empty()) {
            __builtin_prefetch(&slots_[hash >> shift_]);
        }
    }

    /// If it is the size of the list, the position is new, and the caller must append it.
    std::uint32_t indexOf(const Vec3& position, std::uint64_t hash) {
        if (room_ == 0) {
            grow();
        }
        const std::uint32_t tag = tagOf(hash);
        std::size_t slot = hash >> shift_;
        for (; slots_[slot] != kNoIndex; slot = (slot + 1) & index_mask_) {
            const std::uint32_t index = slots_[slot] ^ tag;
            if (index <= index_mask_ && positions_[index] == position) {
                return index;
            }
        }
        const auto index = static_cast<std::uint32_t>(positions_.size());
        slots_[slot] = tag | index;
        --room_;
        return index;
    }

private:
    /// The bits of a slot that its index leaves free hold more of the hash, which spares most
    /// looks at positions that differ.
    std::uint32_t tagOf(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(hash >> 12) & ~index_mask_;
    }

    void grow() {
        const std::size_t size = std::bit_ceil(2 * positions_.capacity() + 64);
        slots_ = std::vector<std::uint32_t>();
        reserveOnHugePages(slots_, size);
        slots_.assign(size, kNoIndex);
        shift_ = 64 - std::countr_zero(size);
        index_mask_ = static_cast<std::uint32_t>(size - 1);
        room_ = size / 2 - positions_.size();

        for (std::uint32_t index = 0; index < positions_.size(); ++index) {
            const std::uint64_t hash = hashOf(positions_[index]);
            std::size_t slot = hash >> shift_;
            while (slots_[slot] != kNoIndex) {
                slot = (slot + 1) & index_mask_;
            }
            slots_[slot] = tagOf(hash) | index;
        }
    }

    const std::vector<Vec3>& positions_;
    std::vector<std::uint32_t> slots_;
    int shift_ = 0;
    std::uint32_t index_mask_ = 0;

    /// How many more positions leave the table half empty.
    std::size_t room_ = 0;
};

}  // namespace kouten::readers
