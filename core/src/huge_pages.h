#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <sys/mman.h>

namespace kouten {

inline constexpr std::size_t kHugePageSize = 1 << 21;

/// Asks the system to back fresh memory with huge pages, which spares a large model most of its
/// page faults and address translations. It is only a hint.
inline void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE

    if (std::align(kHugePageSize, kHugePageSize, start, size) != nullptr) {
        madvise(start, size - size % kHugePageSize, MADV_HUGEPAGE);
    }
#endif
}

template <typename Item>
void reserveOnHugePages(std::vector<Item>& list, std::size_t count) {
    list.reserve(count);
    preferHugePages(list.data(), count * sizeof(Item));
}

template <typename Item>
void resizeOnHugePages(std::vector<Item>& list, std::size_t count) {
    reserveOnHugePages(list, count);
    list.resize(count);
}

}  // namespace kouten
