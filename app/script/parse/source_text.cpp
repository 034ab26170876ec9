#include "app/script/parse/source_text.h"

#include <algorithm>

#include "app/script/location.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

/// What the first line names as the encoding. Empty if it names none.
std::string declaredEncoding(std::string_view text) {
    const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
    std::string line = lowerCase(text.substr(start, text.find_first_of(";\n", start) - start));
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == '"'; });
    if (!line.starts_with("coding") && !line.starts_with("encoding")) {
        return "";
    }
    return line.substr(line.find('g') + 1);
}

/// Text that was copied from a web page keeps its `coding` line, but is saved as UTF-8. Only
/// half-width katakana make Shift_JIS look like UTF-8, and then like characters of two bytes.
bool isClearlyUtf8(std::string_view text) {
    const auto opens_long_character = [](unsigned char byte) { return byte >= 0xE0; };
    return isUtf8(text) && std::ranges::any_of(text, opens_long_character);
}

}  // namespace

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r') {
            plain += text[i];
        } else if (!text.substr(i).starts_with("\r\n")) {
            plain += '\n';
        }
    }
    return plain;
}

std::string decodeSource(const std::string& file, std::string_view bytes) {
    const std::string declared = declaredEncoding(withPlainLineEnds(bytes));
    const bool is_declared =
        !declared.empty() && !declared.starts_with("utf") && !isClearlyUtf8(bytes);

    // Shift_JIS is the language's other encoding, and a word or two of it is too little to name.
    const std::string encoding = is_declared ? declared : detectEncoding(bytes);
    const auto [text, first_fault] = decodeText(bytes, encoding.empty() ? "Shift_JIS" : encoding);
    if (first_fault) {
        const std::string before = withPlainLineEnds(text.substr(0, *first_fault));
        const auto line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1;
        throw ScriptError({&file, line},
                          is_declared
                              ? "this line is not in the encoding that the first line names"
                              : "the encoding of this line cannot be told; save the file as UTF-8, "
                                "or start it with a line such as \"coding Shift_JIS;\"");
    }
    return withPlainLineEnds(text);
}

}  // namespace kouten::script
