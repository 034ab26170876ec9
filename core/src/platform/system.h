#pragma once

// What is asked of the operating system, apart from files, which are in core/src/files/.

#include <cstddef>
#include <ctime>
#include <string>

namespace kouten {

inline constexpr std::size_t kHugePageSize = 1 << 21;

/// To be released with std::free. Throws std::bad_alloc.
void* allocateAligned(std::size_t bytes, std::size_t alignment);

/// Asks the system to back fresh memory with huge pages, which spares a large model most of its
/// page faults and address translations. It is only a hint.
void preferHugePages(void* start, std::size_t size);

std::size_t physicalMemoryBytes();

/// The most that this process has had in memory at once.
std::size_t peakMemoryBytes();

std::tm localTimeNow();

/// Has each child that is forked from now on call `handler` first. Returns whether it will.
bool callInForkedChildren(void (*handler)());

/// Whether the process may map this much more memory. None of it is used.
bool hasAddressSpaceFor(std::size_t bytes);

/// With `*`, `?` and brackets as in a shell.
bool matchesPattern(const std::string& text, const std::string& pattern);

}  // namespace kouten
