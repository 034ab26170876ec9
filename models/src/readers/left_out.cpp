// Stands in for the optional readers.

#include <fmt/format.h>

#include "models/src/readers/reading.h"

namespace kouten::readers {

Assembly readWithAssimp(std::string_view /*bytes*/, std::string_view extension, Reading& reading) {
    reading.refuse(fmt::format(
        "this build cannot read .{} files; build Kouten with -DKOUTEN_WITH_ASSIMP=ON, or convert "
        "the model to glTF",
        extension));
}

Assembly read3mf(std::string_view bytes, Reading& reading) {
    return readWithAssimp(bytes, "3mf", reading);
}

}  // namespace kouten::readers
