#pragma once

#include <cstddef>
#include <cstdlib>
#include <vector>

#include "collision/src/base/large_array.h"

namespace kouten::detail::broad {

template <typename T>
struct LargeAllocator {
    using value_type = T;

    LargeAllocator() = default;

    template <typename Other>
    explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocateLarge(count * sizeof(T))); }

    void deallocate(T* values, std::size_t /*count*/) { std::free(values); }

    bool operator==(const LargeAllocator&) const = default;
};

/// A vector that goes on huge pages once it is large, for values that are reached at random.
template <typename T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

/// Lengthens a vector that is used as working space, but never shortens it, as lengthening it again
/// would clear the values again.
template <typename Vector>
auto* withRoomFor(std::size_t count, Vector& vector) {
    if (vector.size() < count) {
        vector.resize(count);
    }
    return vector.data();
}

/// The memory that some vectors hold.
template <typename... Vectors>
std::size_t heldBytes(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace kouten::detail::broad
