#include <fmt/format.h>

#include "models/src/readers/reading.h"

namespace kouten::readers {

Assembly readWithAssimp(std::string_view /*bytes*/, std::string_view extension, Reading& reading) {
    reading.refuse(
        fmt::format("this build cannot read .{} files; build Kouten with -DKOUTEN_ASSIMP=ON, or "
                    "convert the model to glTF",
                    extension));
}

}  // namespace kouten::readers
