#include "app/script/parse/source_text.h"

#include <algorithm>

#include "app/script/location.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

/// No encoding that spells ASCII as ASCII uses these bytes within a character.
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

/// What the first line names as the encoding, as iconv calls it. Empty if it names none.
std::string declaredEncoding(std::string_view text) {
    const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
    std::string line = lowerCase(text.substr(start, text.find_first_of(";\n", start) - start));
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == '"'; });
    if (!line.starts_with("coding") && !line.starts_with("encoding")) {
        return "";
    }
    const std::string name = line.substr(line.find('g') + 1);

    // What is called Shift_JIS is Windows's, where the byte 0x5C is a backslash, not a yen sign.
    const bool is_windows = name.starts_with("shift") || name == "sjis" || name == "ms932";
    return is_windows ? "CP932" : name;
}

/// Text that was copied from a web page keeps its `coding` line, but is saved as UTF-8. Only
/// half-width katakana make Shift_JIS look like UTF-8, and then like characters of two bytes.
bool isClearlyUtf8(std::string_view text) {
    const auto opens_long_character = [](unsigned char byte) { return byte >= 0xE0; };
    return isUtf8(text) && std::ranges::any_of(text, opens_long_character);
}

}  // namespace

std::string decodeSource(const std::string& file, std::string_view bytes) {
    const std::string text = withPlainLineEnds(decodeText(bytes));
    const DetectedEncoding detected = detectEncoding(bytes);
    const std::string encoding = declaredEncoding(text);
    if (detected.mark_size > 0 || detected.encoding != Encoding::Bytes || encoding.empty() ||
        encoding.starts_with("utf") || isClearlyUtf8(text) ||
        !convertToUtf8("", encoding.c_str())) {
        return toUtf8(text);
    }

    std::string decoded;
    for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
        const std::size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
        const auto line = convertToUtf8(text.substr(start, end - start), encoding.c_str());
        if (!line || !isUtf8(*line)) {
            throw ScriptError({&file, number},
                              "this line is not in the encoding that the first line names");
        }
        decoded += *line;
        start = end;
    }
    return decoded;
}

}  // namespace kouten::script
