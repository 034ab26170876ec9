#include "collision/src/base/large_array.h"

#include <algorithm>
#include <new>

#include "core/src/huge_pages.h"

namespace kouten::detail {

void* allocateLarge(std::size_t bytes) {
    constexpr std::size_t kTwoCacheLines = 128;

    void* memory = nullptr;
    const std::size_t alignment = bytes >= kHugePageSize ? kHugePageSize : kTwoCacheLines;
    if (posix_memalign(&memory, alignment, std::max(bytes, kTwoCacheLines)) != 0) {
        throw std::bad_alloc();
    }
    preferHugePages(memory, bytes);
    return memory;
}

}  // namespace kouten::detail
