#include "core/src/platform/system.h"

#include <fnmatch.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace kouten {

void* allocateAligned(std::size_t bytes, std::size_t alignment) {
    void* memory = nullptr;
    if (::posix_memalign(&memory, alignment, bytes) != 0) {
        throw std::bad_alloc();
    }
    return memory;
}

void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (std::align(kHugePageSize, kHugePageSize, start, size) != nullptr) {
        ::madvise(start, size - size % kHugePageSize, MADV_HUGEPAGE);
    }
#endif
}

std::size_t physicalMemoryBytes() {
    return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
}

std::size_t peakMemoryBytes() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) << 10;  // Linux counts in KiB.
}

std::tm localTimeNow() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    ::localtime_r(&now, &local);
    return local;
}

bool callInForkedChildren(void (*handler)()) {
    return ::pthread_atfork(nullptr, nullptr, handler) == 0;
}

bool hasAddressSpaceFor(std::size_t bytes) {
    void* const room = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return room != MAP_FAILED && ::munmap(room, bytes) == 0;
}

bool matchesPattern(const std::string& text, const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace kouten
