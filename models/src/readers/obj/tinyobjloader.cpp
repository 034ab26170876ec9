// The library's code, in the namespace that CMakeLists.txt gives it.

#include <charconv>

namespace tinyobj {

/// The parser finds this before the C library's, which would take a fifth of a large file's time.
/// It is given only the clean indices of cleanCorners, each followed by a separator.
[[maybe_unused]] static int atoi(const char* text) {
    const char* end = text + (*text == '-' ? 1 : 0);
    while (*end >= '0' && *end <= '9') {
        ++end;
    }
    int index = 0;
    std::from_chars(text, end, index);
    return index;
}

}  // namespace tinyobj

#ifndef __clang_analyzer__
#define TINYOBJLOADER_IMPLEMENTATION
#endif
#include <tiny_obj_loader.h>
