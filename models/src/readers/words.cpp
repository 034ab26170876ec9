#include "models/src/readers/words.h"

#include <array>

#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::readers {
namespace {

/// Spaces that word processors and web pages put in, and the byte order mark.
constexpr std::array<std::string_view, 7> kWideBlanks{"\u00A0", "\u2003", "\u2009", "\u200B",
                                                      "\u202F", "\u3000", kUtf8Mark};

bool isBlankOrPadding(char c) {
    return isBlank(c) || c == '\0' || c == '\x1A';
}

}  // namespace

std::size_t blankSize(std::string_view text) {
    if (isGraphicAscii(text.front())) {
        return 0;
    }
    if (isBlank(text.front())) {
        return 1;
    }
    for (const std::string_view blank : kWideBlanks) {
        if (text.starts_with(blank)) {
            return blank.size();
        }
    }
    return 0;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && !isGraphicAscii(text.front())) {
        const std::size_t size = isBlankOrPadding(text.front()) ? 1 : blankSize(text);
        if (size == 0) {
            break;
        }
        text.remove_prefix(size);
    }
    while (!text.empty() && isBlankOrPadding(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view takeWord(std::string_view& text) {
    for (std::size_t size = 0; !text.empty() && (size = blankSize(text)) > 0;) {
        text.remove_prefix(size);
    }
    std::size_t size = 0;
    while (size < text.size() &&
           (isGraphicAscii(text[size]) || blankSize(text.substr(size)) == 0)) {
        ++size;
    }
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(size);
    return word;
}

double takeNumberOfLine(std::string_view& line, const ByteStream& stream) {
    const std::string_view word = takeWord(line);
    const std::optional<double> number = parseNumber(word, DecimalMark::PointOrComma);
    if (!number) {
        stream.refuse(word.empty() ? "the line has too few numbers; it looks cut short"
                                   : fmt::format("{} is not a number", quote(word)));
    }
    return *number;
}

}  // namespace kouten::readers
