#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/format.h>
#include <iconv.h>

#include "core/src/text/text.h"

namespace kouten {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

struct WideEncoding {
    Encoding encoding;
    std::size_t unit_size;
    bool big_endian;
};

/// UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
constexpr std::array<WideEncoding, 4> kWideEncodings{{{Encoding::Utf32Little, 4, false},
                                                      {Encoding::Utf32Big, 4, true},
                                                      {Encoding::Utf16Little, 2, false},
                                                      {Encoding::Utf16Big, 2, true}}};

unsigned byteAt(std::string_view bytes, std::size_t offset) {
    return offset < bytes.size() ? static_cast<unsigned char>(bytes[offset]) : 0;
}

char32_t unitAt(std::string_view bytes, std::size_t offset, const WideEncoding& wide) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < wide.unit_size; ++i) {
        unit = unit << 8 | byteAt(bytes, offset + (wide.big_endian ? i : wide.unit_size - 1 - i));
    }
    return unit;
}

bool isSurrogate(char32_t code) {
    return code >= 0xD800 && code < 0xE000;
}

/// Text in bytes has no zeros before its end, and so no wide units that are ASCII. Wide text has
/// many, even when it opens with a title in Japanese.
bool readsAsWideText(std::string_view sample, const WideEncoding& wide) {
    std::size_t ascii = 0;
    std::size_t swapped_ascii = 0;
    const std::size_t units = sample.size() / wide.unit_size;
    for (std::size_t i = 0; i < units; ++i) {
        const char32_t unit = unitAt(sample, i * wide.unit_size, wide);
        if (unit < '\t' || unit > 0x10FFFF) {
            return false;
        }
        ascii += unit < 0x80 ? 1 : 0;
        swapped_ascii += unit % 0x100 == 0 ? 1 : 0;
    }
    return ascii >= 2 && ascii > swapped_ascii && 4 * ascii >= units;
}

void appendUtf8(char32_t code, std::string& text) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    if (code > 0x10FFFF || isSurrogate(code)) {
        code = kReplacementCharacter;
    }
    const int tail_bytes = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    text += static_cast<char>(0xFF80 >> tail_bytes | code >> (6 * tail_bytes));
    for (int i = tail_bytes - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
    }
}

/// Decodes every whole character, and returns the number of bytes used.
std::size_t appendWideText(std::string_view bytes, const WideEncoding& wide, std::string& text) {
    std::size_t offset = 0;
    for (; offset + wide.unit_size <= bytes.size(); offset += wide.unit_size) {
        char32_t code = unitAt(bytes, offset, wide);
        if (wide.unit_size == 2 && code >= 0xD800 && code < 0xDC00) {
            if (offset + 4 > bytes.size()) {
                break;
            }
            if (const char32_t low = unitAt(bytes, offset + 2, wide);
                low >= 0xDC00 && low < 0xE000) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                offset += 2;
            }
        }
        appendUtf8(code, text);
    }
    return offset;
}

struct Utf8Character {
    char32_t code;
    std::size_t size;
};

std::optional<Utf8Character> utf8CharacterAt(std::string_view bytes, std::size_t offset) {
    constexpr std::array<char32_t, 5> kLeastCodeOfSize{0, 0, 0x80, 0x800, 0x10000};

    const unsigned lead = byteAt(bytes, offset);
    if (lead < 0x80) {
        return Utf8Character{lead, 1};
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return std::nullopt;
    }

    const std::size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    char32_t code = lead & 0x7FU >> size;
    for (std::size_t i = 1; i < size; ++i) {
        const unsigned tail = byteAt(bytes, offset + i);
        if ((tail & 0xC0) != 0x80) {
            return std::nullopt;
        }
        code = code << 6 | (tail & 0x3F);
    }
    if (code < kLeastCodeOfSize[size] || code > 0x10FFFF || isSurrogate(code)) {
        return std::nullopt;
    }
    return Utf8Character{code, size};
}

/// Much Windows-1252 is valid Shift_JIS too, so the characters vote. Kana and common kanji begin
/// with 0x81 to 0x9F, where Windows-1252 has few letters. Accented letters fall on rare kanji, or
/// on half-width katakana, which in real Japanese come several in a row.
bool looksJapanese(std::string_view bytes) {
    constexpr std::string_view kWesternInWords = "\x8A\x8C\x8E\x92\x93\x9A\x9C\x9E";
    const auto is_lower_case = [&](std::size_t offset) {
        return byteAt(bytes, offset) >= 'a' && byteAt(bytes, offset) <= 'z';
    };
    const auto is_half_width = [&](std::size_t offset) {
        return byteAt(bytes, offset) >= 0xA1 && byteAt(bytes, offset) <= 0xDF;
    };

    std::ptrdiff_t votes = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (is_half_width(i)) {
            votes += is_half_width(i + 1) ? 1 : -1;
        } else if (byteAt(bytes, i) >= 0xE0) {
            --votes;
            ++i;
        } else if (byteAt(bytes, i) >= 0x80) {
            const bool in_word = kWesternInWords.find(bytes[i]) != std::string_view::npos &&
                                 is_lower_case(i + 1) &&
                                 (is_lower_case(i + 2) || (i > 0 && is_lower_case(i - 1)));
            votes += in_word ? -1 : 2;
            ++i;
        }
    }
    return votes > 0;
}

bool disturbsALine(char32_t code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xFEFF;
}

}  // namespace

DetectedEncoding detectEncoding(std::string_view start) {
    if (start.starts_with(kUtf8Mark)) {
        return {Encoding::Bytes, kUtf8Mark.size()};
    }
    for (const WideEncoding& wide : kWideEncodings) {
        if (start.size() >= wide.unit_size && unitAt(start, 0, wide) == 0xFEFF) {
            return {wide.encoding, wide.unit_size};
        }
    }
    for (const WideEncoding& wide : kWideEncodings) {
        if (readsAsWideText(start.substr(0, kEncodingSampleSize), wide)) {
            return {wide.encoding, 0};
        }
    }
    return {};
}

void TextDecoder::decode(std::string_view chunk, std::string& text) {
    if (encoding_ == Encoding::Bytes) {
        text += chunk;
        return;
    }
    held_ += chunk;
    if (encoding_ || held_.size() >= kEncodingSampleSize) {
        decodeHeldBytes(text);
    }
}

void TextDecoder::finish(std::string& text) {
    decodeHeldBytes(text);

    // Half a character is an error, unless it is the padding that some programs end a file with.
    if (held_.find_first_not_of(std::string_view("\0\x1A", 2)) != std::string::npos) {
        appendUtf8(kReplacementCharacter, text);
    }
    held_.clear();
}

void TextDecoder::decodeHeldBytes(std::string& text) {
    if (!encoding_) {
        const DetectedEncoding detected = detectEncoding(held_);
        encoding_ = detected.encoding;
        held_.erase(0, detected.mark_size);
    }
    for (const WideEncoding& wide : kWideEncodings) {
        if (encoding_ == wide.encoding) {
            held_.erase(0, appendWideText(held_, wide, text));
            return;
        }
    }
    text += held_;
    held_.clear();
}

std::string decodeText(std::string_view bytes) {
    std::string text;
    TextDecoder decoder;
    decoder.decode(bytes, text);
    decoder.finish(text);
    return text;
}

bool isUtf8(std::string_view bytes) {
    for (std::size_t offset = 0; offset < bytes.size();) {
        const auto character = utf8CharacterAt(bytes, offset);
        if (!character) {
            return false;
        }
        offset += character->size;
    }
    return true;
}

std::optional<std::string> convertToUtf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }

    std::string text(3 * bytes.size(), '\0');
    char* input = bytes.data();
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);

    text.resize(text.size() - output_left);
    return input_left == 0 ? std::optional(text) : std::nullopt;
}

std::string toUtf8(std::string_view bytes) {
    if (isUtf8(bytes)) {
        return std::string(bytes);
    }
    if (looksJapanese(bytes)) {
        if (auto text = convertToUtf8(std::string(bytes), "CP932")) {
            return *text;
        }
    }
    if (auto text = convertToUtf8(std::string(bytes), "CP1252")) {
        return *text;
    }

    // Latin-1 has a character for every byte, so different names stay different.
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
        appendUtf8(byteAt(bytes, offset), text);
    }
    return text;
}

std::string_view firstCharacter(std::string_view utf8) {
    std::size_t size = 1;
    while (size < utf8.size() && (utf8[size] & 0xC0) == 0x80) {
        ++size;
    }
    return utf8.substr(0, size);
}

std::u32string toCodePoints(std::string_view bytes) {
    const std::string text = toUtf8(bytes);
    std::u32string codes;
    for (std::size_t offset = 0; offset < text.size();) {
        const Utf8Character character =
            utf8CharacterAt(text, offset).value_or(Utf8Character{kReplacementCharacter, 1});
        codes += character.code;
        offset += character.size;
    }
    return codes;
}

std::string printable(std::string_view bytes) {
    const std::string text = toUtf8(bytes);
    std::string shown;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto [code, size] =
            utf8CharacterAt(text, offset).value_or(Utf8Character{kReplacementCharacter, 1});
        if (code == '\t' || code == '\n' || code == '\r') {
            shown += code == '\t' ? "\\t" : (code == '\n' ? "\\n" : "\\r");
        } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
        } else if (disturbsALine(code)) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            appendUtf8(code, shown);
        }
        offset += size;
    }
    return shown;
}

std::string quote(std::string_view bytes) {
    constexpr int kMostCharacters = 60;

    const std::string text = toUtf8(bytes);
    std::size_t end = 0;
    for (int count = 0; count < kMostCharacters && end < text.size(); ++count) {
        const auto character = utf8CharacterAt(text, end);
        end += character ? character->size : 1;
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
