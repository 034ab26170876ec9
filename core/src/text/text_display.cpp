#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten {
namespace {

bool disturbsALine(char32_t code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xFEFF;
}

}  // namespace

std::string_view firstCharacter(std::string_view utf8) {
    std::size_t size = 1;
    while (size < utf8.size() && (utf8[size] & 0xC0) == 0x80) {
        ++size;
    }
    return utf8.substr(0, size);
}

std::string printable(std::string_view bytes) {
    const std::string text = toUtf8(bytes);
    std::string_view rest = text;
    std::string shown;
    for (const char32_t code : toCodePoints(text)) {
        const std::string_view character = firstCharacter(rest);
        rest.remove_prefix(character.size());
        if (code == '\t' || code == '\n' || code == '\r') {
            shown += code == '\t' ? "\\t" : (code == '\n' ? "\\n" : "\\r");
        } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
        } else if (disturbsALine(code)) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            shown += character;
        }
    }
    return shown;
}

std::string quote(std::string_view bytes) {
    constexpr int kMostCharacters = 60;

    const std::string text = toUtf8(bytes);
    std::size_t end = 0;
    for (int count = 0; count < kMostCharacters && end < text.size(); ++count) {
        end += firstCharacter(std::string_view(text).substr(end)).size();
    }
    return '"' + printable(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

}  // namespace kouten
