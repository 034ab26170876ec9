#include "core/src/text/text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tests/models/obj_support.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

TEST(Text, WideEncodingsAreDecodedWhereverChunksEnd) {
    std::string expected;
    std::u16string utf16;
    std::u32string utf32;
    for (int line = 0; line < 30; ++line) {
        expected += "交点 é 𝄞 1.5\n";
        utf16 += u"交点 é 𝄞 1.5\n";
        utf32 += U"交点 é 𝄞 1.5\n";
    }

    std::vector<std::string> files{expected, std::string(kUtf8Mark) + expected};
    for (const bool big_endian : {false, true}) {
        files.insert(files.end(), {bytesOf(u'\uFEFF' + utf16, big_endian),
                                   bytesOf(U'\uFEFF' + utf32, big_endian)});
    }
    for (const std::string& file : files) {
        EXPECT_EQ(decodeText(file, detectEncoding(file)).text, expected);
        for (const std::size_t chunk : {1, 3, 7, 4096}) {
            TextDecoder decoder;
            std::string text;
            for (std::size_t offset = 0; offset < file.size(); offset += chunk) {
                decoder.decode(std::string_view(file).substr(offset, chunk), text);
            }
            decoder.finish(text);
            EXPECT_EQ(text, expected);
        }
    }
}

TEST(Text, BytesThatAreNotInTheEncodingAreEscaped) {
    const std::string lone_surrogate = bytesOf(std::u16string{0xFEFF, u'a', 0xD800, u'b'}, false);
    EXPECT_EQ(decodeText(lone_surrogate + "c", "UTF-16").text, "a%00%D8b%63");
    EXPECT_EQ(decodeText(lone_surrogate, "UTF-16").first_fault, 1);
    EXPECT_EQ(decodeText("caf\xE9s", "").text, "caf%E9s");
    EXPECT_EQ(decodeText("\xF4\x90\x80\x80", "").text, "%F4%90%80%80");
}

TEST(Text, OfUnknownEncodingBecomesUtf8) {
    EXPECT_EQ(toUtf8("壁 é"), "壁 é");
    EXPECT_EQ(toUtf8("g \x83\x5C\x83\x74\x83\x40_1\n"), "g ソファ_1\n");
    EXPECT_EQ(toUtf8("g \x95\x5C\n"), "g 表\n");
    EXPECT_EQ(toUtf8("g Geh\xE4use\n"), "g Gehäuse\n");
    EXPECT_EQ(toUtf8("g c\x9Cur 90\xB0\n"), "g cœur 90°\n");

    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        std::string bytes(random.integer(1, 6), ' ');
        std::generate(bytes.begin(), bytes.end(), [&] { return random.integer(-128, 127); });
        EXPECT_TRUE(isUtf8(toUtf8(bytes)));
    }
}

TEST(Text, OverlongAndSurrogateFormsAreNotUtf8) {
    for (const char* bytes : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE3\x81", "\x80"}) {
        EXPECT_FALSE(isUtf8(bytes));
    }
}

TEST(Text, QuotesAreShortAndHarmless) {
    EXPECT_EQ(quote("a\x1B[2J\n\xC2\x9B"), R"("a\x1b[2J\n\x9b")");
    EXPECT_EQ(quote(std::string(1000, 'x')), fmt::format("\"{}...\"", std::string(60, 'x')));
}

TEST(Number, IsRoundedAsByTheCLibrary) {
    Random random(2);
    for (int trial = 0; trial < 20000; ++trial) {
        const double value = random.uniform(-1, 1) * std::pow(10, random.integer(-8, 16));
        const int digits = random.integer(0, 20);
        std::string text = trial % 2 == 0 ? fmt::format("{:.{}f}", value, digits)
                                          : fmt::format("{:+.{}e}", value, digits);
        const double expected = std::strtod(text.c_str(), nullptr);
        ASSERT_EQ(parseNumber(text), expected) << text;

        std::replace(text.begin(), text.end(), '.', ',');
        std::replace(text.begin(), text.end(), 'e', 'D');
        ASSERT_EQ(parseNumber(text, DecimalMark::PointOrComma), expected) << text;
    }
}

TEST(Number, KnowsTheRareSpellings) {
    EXPECT_EQ(parseNumber("−2.5e−1"), -0.25);
    EXPECT_EQ(parseNumber("+.5"), 0.5);
    EXPECT_EQ(parseNumber("5.e+001"), 50);
    EXPECT_EQ(parseNumber("1e-999"), 0);
    EXPECT_EQ(parseNumber("4e-320"), 4e-320);
    EXPECT_EQ(parseNumber("-0.01e999"), -HUGE_VAL);
    for (const char* text : {"nan", "-NaN", "-nan(ind)", "Infinity", "1.#QNAN0", "-1.#INF00"}) {
        EXPECT_FALSE(std::isfinite(parseNumber(text).value_or(0))) << text;
    }
}

TEST(Number, RefusesAnythingMore) {
    for (const char* text :
         {"", "-", ".", "e5", "1e", "--1", "+-1", "1.2.3", "1,5", "1 ", "1mm", "0x10", "1e5.5"}) {
        EXPECT_EQ(parseNumber(text), std::nullopt) << text;
    }
    EXPECT_EQ(parseNumber("1,234.5", DecimalMark::PointOrComma), std::nullopt);
}

}  // namespace
}  // namespace kouten::test
