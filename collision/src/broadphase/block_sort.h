#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "collision/src/broadphase/large_vector.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail::broad {

/// The length of the blocks in which threads share light work on `count` items. It is at least 1,
/// and one thread gets one block.
inline std::size_t blockSizeFor(std::size_t count, int threads) {
    constexpr std::size_t kMinBlockSize = 8192;
    constexpr std::size_t kMaxBlocks = 64;

    const std::size_t blocks = std::clamp<std::size_t>(count / kMinBlockSize, 1, kMaxBlocks);
    return (threads == 1 ? count : count / blocks) + 1;
}

/// A stable counting sort that threads share. Each block of items has counts of its own, so the
/// result is that of one thread.
class BlockSort {
public:
    /// `bucket_of(item)` must be below `buckets`.
    template <typename Item, typename BucketOf>
    void count(std::span<const Item> items, std::size_t buckets, int threads, BucketOf bucket_of) {
        threads_ = threads;
        block_size_ = blockSizeFor(items.size(), threads);
        offsets_.assign((items.size() / block_size_ + 1) * buckets, 0);
        populations_.assign(buckets, 0);

        forEachBlock(items.size(), block_size_, threads_, [&](std::size_t begin, std::size_t end) {
            // The compiler can tell that writing a count does not change a local copy.
            const BucketOf own_bucket_of = bucket_of;
            std::uint32_t* counts = offsetsOfBlock(begin);
            for (const Item& item : items.subspan(begin, end - begin)) {
                ++counts[own_bucket_of(item)];
            }
        });

        std::uint32_t total = 0;
        for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
            const std::uint32_t first = total;
            for (std::size_t i = bucket; i < offsets_.size(); i += buckets) {
                total += std::exchange(offsets_[i], total);
            }
            populations_[bucket] = total - first;
        }
    }

    /// How many items each bucket has.
    std::span<const std::uint32_t> populations() const { return populations_; }

    /// Calls `put(item, place)` for the items that were just counted.
    template <typename Item, typename BucketOf, typename Put>
    void scatter(std::span<const Item> items, BucketOf bucket_of, Put put) {
        forEachBlock(items.size(), block_size_, threads_, [&](std::size_t begin, std::size_t end) {
            const BucketOf own_bucket_of = bucket_of;
            std::uint32_t* offsets = offsetsOfBlock(begin);
            for (const Item& item : items.subspan(begin, end - begin)) {
                put(item, offsets[own_bucket_of(item)]++);
            }
        });
    }

    std::size_t memoryBytes() const { return heldBytes(offsets_, populations_); }

private:
    std::uint32_t* offsetsOfBlock(std::size_t begin) {
        return &offsets_[begin / block_size_ * populations_.size()];
    }

    int threads_ = 1;
    std::size_t block_size_ = 1;

    /// For each block and then each bucket, where its next item goes.
    std::vector<std::uint32_t> offsets_;
    std::vector<std::uint32_t> populations_;
};

}  // namespace kouten::detail::broad
