#pragma once

#include <cstddef>
#include <memory>

#include <sys/mman.h>

namespace kouten {

/// Reserves room, and asks the system to back it with huge pages. A large model otherwise spends a
/// tenth of its loading time in page faults, most of them on one thread.
template <typename List>
void reserveOnHugePages(List& list, std::size_t count) {
    list.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kHugePageSize = 1 << 21;
    void* start = list.data();
    std::size_t size = count * sizeof(typename List::value_type);
    if (std::align(kHugePageSize, kHugePageSize, start, size) != nullptr) {
        madvise(start, size - size % kHugePageSize, MADV_HUGEPAGE);
    }
#endif
}

template <typename List>
void resizeOnHugePages(List& list, std::size_t count) {
    reserveOnHugePages(list, count);
    list.resize(count);
}

}  // namespace kouten
