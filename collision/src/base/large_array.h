#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>

#include "core/src/platform/compiler.h"

namespace kouten::detail {

/// Memory aligned to two cache lines, to be released with std::free. A large block goes on huge
/// pages where the system has them, as random access otherwise waits on address translation.
void* allocateLarge(std::size_t bytes);

/// Starts fetching the cache line with a value's last byte.
template <typename T>
KOUTEN_ALWAYS_INLINE inline void prefetchEnd(const T& value) {
    prefetchLine(reinterpret_cast<const std::byte*>(&value) + sizeof(T) - 1);
}

/// Starts fetching a value that spans at most two cache lines.
template <typename T>
KOUTEN_ALWAYS_INLINE inline void prefetch(const T& value) {
    prefetchLine(&value);
    prefetchEnd(value);
}

/// A fixed number of plain values that start out unset, so that their pages are first touched by
/// the threads that fill them.
template <typename T>
class LargeArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    LargeArray() = default;

    explicit LargeArray(std::size_t size)
        : values_(static_cast<T*>(allocateLarge(size * sizeof(T)))), size_(size) {}

    T* data() { return values_.get(); }

    const T* data() const { return values_.get(); }

    T& operator[](std::size_t index) { return data()[index]; }

    const T& operator[](std::size_t index) const { return data()[index]; }

    std::size_t size() const { return size_; }

    std::size_t bytes() const { return size_ * sizeof(T); }

    std::span<T> span() { return {data(), size_}; }

    std::span<const T> span() const { return {data(), size_}; }

private:
    struct Release {
        void operator()(T* values) const { std::free(values); }
    };

    std::unique_ptr<T, Release> values_;
    std::size_t size_ = 0;
};

}  // namespace kouten::detail
