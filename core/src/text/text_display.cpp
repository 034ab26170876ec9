#include <algorithm>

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
    while (size < utf8.size() && !startsCharacter(utf8[size])) {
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

std::string_view stripped(std::string_view text, std::string_view blanks) {
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find_first_of(separators, start), text.size());
        pieces.push_back(text.substr(start, end - start));
    }
    return pieces;
}

}  // namespace kouten
