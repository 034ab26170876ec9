#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>

#include "core/src/text/text.h"

namespace kouten {

/// One conversion by iconv.
class Converter {
public:
    /// If iconv cannot convert between the two, both are taken for UTF-8.
    Converter(const std::string& from, const std::string& to)
        : unit_size_(from.starts_with("UTF-16") ? 2 : (from.starts_with("UTF-32") ? 4 : 1)),
          handle_(iconv_open(iconvNameOf(to), iconvNameOf(from))),
          is_known_(reinterpret_cast<std::intptr_t>(handle_) != -1) {
        if (!is_known_) {
            handle_ = iconv_open("UTF-8", "UTF-8");
        }
    }

    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    ~Converter() { iconv_close(handle_); }

    bool isKnown() const { return is_known_; }

    /// Takes bytes off the front up to the first that are wrong, or half a character. Says whether
    /// more bytes could mend what is left.
    bool convert(std::string_view& bytes, std::string& text) {
        std::array<char, 4096> block;
        while (!bytes.empty()) {
            char* input = const_cast<char*>(bytes.data());  // It is only read.
            char* output = block.data();
            std::size_t input_left = bytes.size();
            std::size_t output_left = block.size();
            const bool has_failed = iconv(handle_, &input, &input_left, &output, &output_left) ==
                                    static_cast<std::size_t>(-1);
            const int failure = has_failed ? errno : 0;
            text.append(block.data(), output);
            bytes.remove_prefix(bytes.size() - input_left);
            if (failure != E2BIG) {
                return failure != EILSEQ;
            }
        }
        return true;
    }

    /// Converts to UTF-8, escaping what is wrong, and returns where in `text` it first did so.
    /// Half a last character is left in `bytes`, unless the text ends there.
    std::optional<std::size_t> decode(std::string_view& bytes, bool is_end, std::string& text) {
        std::optional<std::size_t> first_fault;
        while (!convert(bytes, text) || (is_end && !isPadding(bytes))) {
            first_fault = first_fault.value_or(text.size());
            for (std::size_t i = 0; i < unit_size_ && !bytes.empty(); ++i) {
                text += fmt::format("%{:02X}", static_cast<unsigned char>(bytes.front()));
                bytes.remove_prefix(1);
            }
        }
        return first_fault;
    }

private:
    /// What is called Shift_JIS is Windows's, where the byte 0x5C is a backslash, not a yen sign.
    static const char* iconvNameOf(const std::string& encoding) {
        const std::string name = lowerCase(encoding);
        const bool is_windows = name.starts_with("shift") || name == "sjis" || name == "ms932";
        return is_windows ? "CP932" : (name.empty() ? "UTF-8" : encoding.c_str());
    }

    static bool isPadding(std::string_view bytes) {
        return bytes.find_first_not_of(std::string_view("\0\x1A", 2)) == std::string_view::npos;
    }

    std::size_t unit_size_;
    iconv_t handle_;
    bool is_known_;
};

namespace {

/// The offset of the first byte from `from` on that is beyond ASCII, or the size.
std::size_t skipAscii(std::string_view bytes, std::size_t from) {
    for (std::array<std::uint64_t, 4> words; from + sizeof words <= bytes.size();
         from += sizeof words) {
        std::memcpy(words.data(), &bytes[from], sizeof words);
        if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) {
            break;
        }
    }
    while (from < bytes.size() && static_cast<unsigned char>(bytes[from]) < 0x80) {
        ++from;
    }
    return from;
}

/// Only these tell an encoding, and in a model they are a few among millions.
std::string linesBeyondAscii(std::string_view bytes) {
    std::string lines;
    for (std::size_t next = skipAscii(bytes, 0); next < bytes.size();
         next = skipAscii(bytes, next)) {
        const std::size_t start = bytes.find_last_of("\r\n", next) + 1;
        next = std::min(bytes.find_first_of("\r\n", next), bytes.size());
        lines += bytes.substr(start, next + 1 - start);
    }
    return lines;
}

}  // namespace

std::string detectEncoding(std::string_view bytes) {
    constexpr std::size_t kLeastSample = 1 << 9;
    constexpr std::size_t kLargestSample = 1 << 16;

    const std::string lines = linesBeyondAscii(bytes);
    if (isUtf8(lines)) {
        return "UTF-8";
    }

    // uchardet rules out Shift_JIS and its like until it has seen several characters.
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    for (std::size_t size = 0; size < kLeastSample; size += lines.size()) {
        uchardet_handle_data(detector.get(), lines.data(), std::min(lines.size(), kLargestSample));
    }
    uchardet_data_end(detector.get());
    const std::string name = uchardet_get_charset(detector.get());
    return name == "UTF-8" || name == "ASCII" ? "" : name;
}

DecodedText decodeText(std::string_view bytes, const std::string& encoding) {
    DecodedText decoded;
    decoded.text.reserve(bytes.size());
    bytes.remove_prefix(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
    decoded.first_fault = Converter(encoding, "UTF-8").decode(bytes, true, decoded.text);

    // glibc passes codes beyond Unicode from UTF-8 to UTF-8.
    if (!isUtf8(linesBeyondAscii(decoded.text))) {
        return decodeText(decoded.text, "ASCII");
    }
    return decoded;
}

std::optional<std::string> encodeText(std::string_view utf8, const std::string& encoding) {
    Converter converter("UTF-8", encoding);
    std::string bytes;
    converter.convert(utf8, bytes);
    return converter.isKnown() && utf8.empty() ? std::optional(bytes) : std::nullopt;
}

std::string toUtf8(std::string_view bytes) {
    return isUtf8(bytes) ? std::string(bytes) : decodeText(bytes, detectEncoding(bytes)).text;
}

bool isUtf8(std::string_view bytes) {
    bytes.remove_prefix(skipAscii(bytes, 0));
    if (std::string codes; !bytes.empty()) {
        Converter("UTF-8", "UTF-32LE").convert(bytes, codes);
    }
    return bytes.empty();
}

std::u32string toCodePoints(std::string_view bytes) {
    if (skipAscii(bytes, 0) == bytes.size()) {
        return {bytes.begin(), bytes.end()};
    }
    const std::string text = toUtf8(bytes);
    std::string_view rest = text;
    std::string units;
    Converter("UTF-8", "WCHAR_T").convert(rest, units);
    std::u32string codes(units.size() / sizeof(char32_t), 0);
    std::memcpy(codes.data(), units.data(), units.size());
    return codes;
}

TextDecoder::TextDecoder() = default;
TextDecoder::~TextDecoder() = default;

void TextDecoder::decode(std::string_view chunk, std::string& text) {
    if (has_started_ && !converter_) {
        text += chunk;
        return;
    }
    held_ += chunk;
    decodeHeldBytes(false, text);
}

void TextDecoder::finish(std::string& text) {
    decodeHeldBytes(true, text);
}

void TextDecoder::decodeHeldBytes(bool is_end, std::string& text) {
    constexpr std::size_t kLongestMark = 4;

    std::string_view bytes = held_;
    if (!has_started_) {
        if (bytes.size() < kLongestMark && !is_end) {
            return;
        }
        has_started_ = true;
        const std::string encoding = detectEncoding(bytes.substr(0, kLongestMark));
        if (encoding == "UTF-16" || encoding == "UTF-32") {
            converter_ = std::make_unique<Converter>(encoding, "UTF-8");
        }
        bytes.remove_prefix(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
    }
    if (converter_) {
        converter_->decode(bytes, is_end, text);
    } else {
        text += std::exchange(bytes, {});
    }
    held_ = std::string(bytes);
}

}  // namespace kouten
