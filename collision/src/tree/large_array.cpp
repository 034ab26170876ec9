#include "collision/src/tree/large_array.h"

#include <algorithm>
#include <new>

#include <sys/mman.h>

namespace kouten::detail {

void* allocateLarge(std::size_t bytes) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    constexpr std::size_t kTwoCacheLines = 128;

    const bool is_huge = bytes >= kHugePage;
    void* memory = nullptr;
    if (posix_memalign(&memory, is_huge ? kHugePage : kTwoCacheLines,
                       std::max(bytes, kTwoCacheLines)) != 0) {
        throw std::bad_alloc();
    }
#ifdef MADV_HUGEPAGE
    if (is_huge) {
        madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint, so failure is harmless.
    }
#endif
    return memory;
}

}  // namespace kouten::detail
