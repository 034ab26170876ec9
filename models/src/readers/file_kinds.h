#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace kouten::readers {

/// How much of a file's start refuseOtherKinds looks at.
inline constexpr std::size_t kKindSampleSize = 4096;

/// Throws an Error that says what the file is, if its start shows that it is no OBJ file.
/// `size` is that of the whole file, where it is known.
void refuseOtherKinds(std::string_view start, std::optional<std::size_t> size,
                      std::string_view file);

}  // namespace kouten::readers
