#pragma once

// Text as other programs save it: its encodings, its spellings of numbers, and how to show a piece
// of it in a message.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kouten {

/// `Bytes` is any encoding that spells ASCII as ASCII: UTF-8, Shift_JIS, Windows-1252.
enum class Encoding { Bytes, Utf16Little, Utf16Big, Utf32Little, Utf32Big };

struct DetectedEncoding {
    Encoding encoding = Encoding::Bytes;

    /// The length in bytes of the byte order mark, which is no part of the text.
    std::size_t mark_size = 0;
};

/// How much of a file's start detectEncoding looks at.
inline constexpr std::size_t kEncodingSampleSize = 256;

inline constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// Tells a file's encoding by its byte order mark or, without one, by where its zero bytes fall.
DetectedEncoding detectEncoding(std::string_view start);

/// Turns a stream of bytes, cut into chunks anywhere, into text that spells ASCII as ASCII. It
/// detects the encoding and drops the byte order mark. UTF-16 and UTF-32 become UTF-8, with U+FFFD
/// for what is broken; other bytes pass unchanged, so take names and words through toUtf8.
class TextDecoder {
public:
    /// Appends to `text` what can be decoded so far, and holds back the rest.
    void decode(std::string_view chunk, std::string& text);

    /// Appends what was held back. Call it once, at the end of the stream.
    void finish(std::string& text);

private:
    void decodeHeldBytes(std::string& text);

    std::optional<Encoding> encoding_;
    std::string held_;
};

/// A whole file through a TextDecoder.
std::string decodeText(std::string_view bytes);

bool isUtf8(std::string_view bytes);

/// From an encoding that iconv knows by this name. Empty if the bytes are not in it, or the system
/// does not know it.
std::optional<std::string> convertToUtf8(std::string bytes, const char* encoding);

/// Valid UTF-8 from bytes of unknown encoding: UTF-8 if they are that, or else Shift_JIS or
/// Windows-1252, whichever reads more like a name.
std::string toUtf8(std::string_view bytes);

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

/// With A to Z turned to lower case, whatever the locale.
std::string lowerCase(std::string_view text);

}  // namespace kouten
