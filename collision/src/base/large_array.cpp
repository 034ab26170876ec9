#include "collision/src/base/large_array.h"

#include <algorithm>

#include "core/src/platform/system.h"

namespace kouten::detail {

void* allocateLarge(std::size_t bytes) {
    constexpr std::size_t kTwoCacheLines = 128;

    const std::size_t alignment = bytes >= kHugePageSize ? kHugePageSize : kTwoCacheLines;
    void* memory = allocateAligned(std::max(bytes, kTwoCacheLines), alignment);
    preferHugePages(memory, bytes);
    return memory;
}

}  // namespace kouten::detail
