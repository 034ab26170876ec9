#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <sys/mman.h>

namespace kouten {

/// Asks the system to back fresh memory with huge pages. A large model otherwise spends a tenth of
/// its loading time in page faults, many of them on one thread.
inline void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kHugePageSize = 1 << 21;
    if (std::align(kHugePageSize, kHugePageSize, start, size) != nullptr) {
        madvise(start, size - size % kHugePageSize, MADV_HUGEPAGE);
    }
#endif
}

template <typename Item>
void resizeOnHugePages(std::vector<Item>& list, std::size_t count) {
    list.reserve(count);
    preferHugePages(list.data(), count * sizeof(Item));
    list.resize(count);
}

}  // namespace kouten
