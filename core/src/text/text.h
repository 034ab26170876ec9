#pragma once

// Text as other programs save it: its encodings, its spellings of numbers, and how to show a piece
// of it in a message.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kouten {

inline constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// The name of a text's encoding: "UTF-8" for whatever is valid as that, or else what uchardet
/// finds. Empty if it finds nothing. Give it a whole file, as one short name tells it little.
std::string detectEncoding(std::string_view bytes);

struct DecodedText {
    /// Valid UTF-8. A byte that is not in the encoding is written as in a URL: %E9.
    std::string text;

    /// Where in `text` the first such byte stands.
    std::optional<std::size_t> first_fault;
};

/// Converts with iconv. An encoding that it does not know, or none, is taken for UTF-8.
DecodedText decodeText(std::string_view bytes, const std::string& encoding);

/// The way back. Empty if iconv does not know the encoding, or that lacks one of the characters.
std::optional<std::string> encodeText(std::string_view utf8, const std::string& encoding);

/// decodeText, for bytes of unknown encoding.
std::string toUtf8(std::string_view bytes);

bool isUtf8(std::string_view bytes);

class Converter;

/// Turns a stream, cut into chunks anywhere, into text that spells ASCII as ASCII. A stream has
/// only its byte order mark to go by, which is dropped. UTF-16 and UTF-32 become UTF-8; other bytes
/// pass unchanged, so take names and words through toUtf8.
class TextDecoder {
public:
    TextDecoder();
    ~TextDecoder();

    /// Appends to `text` what can be decoded so far. At most three bytes are held back.
    void decode(std::string_view chunk, std::string& text);

    /// Appends what was held back. Call it once, at the end of the stream.
    void finish(std::string& text);

private:
    void decodeHeldBytes(bool is_end, std::string& text);

    bool has_started_ = false;
    std::unique_ptr<Converter> converter_;
    std::string held_;
};

/// Whether a byte of UTF-8 is the first of its character.
inline bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// The bytes of the first character.
std::string_view firstCharacter(std::string_view utf8);

/// The characters of a text, as toUtf8 reads it.
std::u32string toCodePoints(std::string_view bytes);

/// Valid UTF-8 that is safe on a terminal and stays on one line. Control characters, and those
/// that reorder or break a line, are written as \t, \n, \r, \x1b or \u202e.
std::string printable(std::string_view bytes);

/// A piece of a file for a message: printable, in double quotes, and shortened if it is long.
std::string quote(std::string_view bytes);

enum class DecimalMark { Point, PointOrComma };

/// The correctly rounded value of a text that is one decimal number and nothing else.
///
/// It knows `+1`, `.5`, `5.`, `1E+003`, `1D-3` and the Unicode minus sign. What is too small for a
/// double reads as zero and what is too large as infinity; `nan`, `inf`, `-nan(ind)`, `1.#QNAN`,
/// `1.#INF` and their like read as what they name. So check the result with std::isfinite.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark = DecimalMark::Point);

/// A finite number's magnitude: 0.digits times ten to the power of `point`.
struct Decimal {
    /// They end in a zero only if that is all.
    std::string digits;
    int point = 0;
};

Decimal exactDecimalOf(double number);

/// As Java prints it: 3.0, 1.0E10, 1.0E-4, NaN, Infinity.
std::string floatText(double number);

/// With A to Z turned to lower case, whatever the locale.
std::string lowerCase(std::string_view text);

/// Without any of these bytes at either end.
std::string_view stripped(std::string_view text, std::string_view blanks);

/// The pieces between the separators, empty ones included.
std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators);

}  // namespace kouten
