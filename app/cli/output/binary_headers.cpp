#include "app/cli/output/binary_headers.h"

#include <fmt/format.h>

namespace kouten::cli {

std::string npyHeader(std::string_view type, std::string_view shape) {
    constexpr std::string_view kMagicAndVersion("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t kTextStart = kMagicAndVersion.size() + 2;
    constexpr std::size_t kShapeRoom = 24;

    // The data must start at a multiple of 64 bytes.
    const std::string text =
        fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", type, shape);
    const std::size_t length =
        (kTextStart + text.size() - shape.size() + kShapeRoom) / 64 * 64 + 64 - kTextStart;
    return fmt::format("{}{}{}{:{}}\n", kMagicAndVersion, static_cast<char>(length & 0xFF),
                       static_cast<char>(length >> 8), text, length - 1);
}

std::string plyHeader(std::string_view properties, std::uint64_t count) {
    constexpr std::size_t kCountRoom = 20;
    const std::string digits = std::to_string(count);
    return fmt::format(
        "ply\nformat binary_little_endian 1.0\ncomment Kouten{}\nelement vertex {}\n{}end_header\n",
        std::string(kCountRoom - digits.size(), ' '), digits, properties);
}

}  // namespace kouten::cli
