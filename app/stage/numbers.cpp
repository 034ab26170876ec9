#include "app/stage/numbers.h"

#include <charconv>

#include "core/src/text/text.h"

namespace kouten::app {

std::string withThousands(std::uint64_t value) {
    std::string text = std::to_string(value);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::optional<std::uint32_t> parseBits(std::string_view text) {
    const std::string digits = lowerCase(text);
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
    const char* const end = digits.data() + digits.size();
    std::uint32_t bits = 0;
    const auto [stop, error] =
        std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, bits, base);
    return stop == end && error == std::errc() ? std::optional(bits) : std::nullopt;
}

}  // namespace kouten::app
