#include "app/script/parse/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::script {
namespace {

using namespace std::string_view_literals;

constexpr std::array kKeywords{
    "bool"sv,      "boolean"sv, "break"sv,  "const"sv,  "continue"sv, "double"sv, "else"sv,
    "float"sv,     "for"sv,     "if"sv,     "import"sv, "int"sv,      "long"sv,   "private"sv,
    "protected"sv, "public"sv,  "return"sv, "string"sv, "struct"sv,   "void"sv,   "while"sv};

/// Each comes before those that it starts with.
constexpr std::array kLongSymbols{"..."sv, "**="sv, "<<="sv, ">>="sv, "**"sv, "++"sv,
                                  "--"sv,  "<<"sv,  ">>"sv,  "<="sv,  ">="sv, "=="sv,
                                  "!="sv,  "&&"sv,  "||"sv,  "+="sv,  "-="sv, "*="sv,
                                  "/="sv,  "%="sv,  "&="sv,  "|="sv,  "^="sv};
constexpr std::string_view kShortSymbols = "+-*/%=<>!&|^~?:;,.()[]{}";

/// With the full-width space, and what web pages, joined files and DOS leave behind.
constexpr std::array kSpaces{" "sv,      "\t"sv,     "\f"sv,     "\v"sv,    "\x1A"sv,
                             "\u3000"sv, "\u00A0"sv, "\u200B"sv, "\uFEFF"sv};

/// Punctuation that an input method or a word processor puts in place of ASCII's.
constexpr std::string_view kLookalikes =
    "！＂％＆＇（）＊＋，－．／：；＜＝＞？［］｛｜｝“”‘’−–、。";

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

template <std::size_t N>
std::string_view prefixAmong(std::string_view text, const std::array<std::string_view, N>& list) {
    const auto found =
        std::ranges::find_if(list, [&](auto item) { return text.starts_with(item); });
    return found != list.end() ? *found : "";
}

bool isLookalike(std::string_view text) {
    return kLookalikes.find(firstCharacter(text)) != std::string_view::npos;
}

/// The length of the letters, digits and underscores at the start. Any script's letters count.
std::size_t wordLength(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size()) {
        const std::string_view rest = text.substr(size);
        const char c = rest[0];
        const bool is_wide = (c & 0x80) != 0 && prefixAmong(rest, kSpaces).empty() &&
                             !isLookalike(rest) &&
                             printable(firstCharacter(rest)) == firstCharacter(rest);
        if (!is_wide && !isDigit(c) && c != '_' && ((c | 0x20) < 'a' || (c | 0x20) > 'z')) {
            break;
        }
        size += firstCharacter(rest).size();
    }
    return size;
}

class Lexer {
public:
    Lexer(const std::string& file, std::string_view text) : where_{&file, 1}, rest_(text) {}

    std::vector<Token> run() {
        for (skipBlanks(); !rest_.empty(); skipBlanks()) {
            if (isDigit(at(0)) || (at(0) == '.' && isDigit(at(1)))) {
                readNumber();
            } else if (at(0) == '"') {
                readString();
            } else if (const std::size_t size = wordLength(rest_)) {
                readWord(rest_.substr(0, size));
            } else {
                readSymbol();
            }
        }
        tokens_.push_back({.where = tokens_.empty() ? where_ : tokens_.back().where});
        return std::move(tokens_);
    }

private:
    char at(std::size_t offset) const { return offset < rest_.size() ? rest_[offset] : '\0'; }

    bool startsLine() const { return tokens_.empty() || tokens_.back().where != where_; }

    void skip(std::size_t size) {
        const std::string_view skipped = rest_.substr(0, size);
        where_.line += static_cast<std::size_t>(std::ranges::count(skipped, '\n'));
        rest_.remove_prefix(skipped.size());
    }

    void add(TokenKind kind, std::size_t size, Base base = Base::Void, Value value = {}) {
        tokens_.push_back(
            {kind, where_, std::string(rest_.substr(0, size)), base, std::move(value)});
        skip(size);
    }

    void skipBlanks() {
        for (;;) {
            if (at(0) == '\n') {
                skip(1);
            } else if (const std::string_view space = prefixAmong(rest_, kSpaces); !space.empty()) {
                skip(space.size());
            } else if (rest_.starts_with("//") || (at(0) == '#' && startsLine())) {
                skip(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                const std::size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos) {
                    throw ScriptError(where_, "this comment has no */");
                }
                skip(end + 2);
            } else {
                return;
            }
        }
    }

    void readWord(std::string_view word) {
        if (word == "true" || word == "false") {
            add(TokenKind::Literal, word.size(), Base::Bool, Value::ofBool(word == "true"));
        } else if (word == "NULL") {
            add(TokenKind::Literal, word.size(), Base::Null, Value::null());
        } else if ((word == "coding" || word == "encoding") && startsLine() &&
                   (at(word.size()) == ' ' || at(word.size()) == '\t') && namesEncoding(word)) {
            skip(rest_.find_first_of(";\n"));
            skip(at(0) == ';' ? 1 : 0);
        } else {
            const bool is_keyword = std::ranges::find(kKeywords, word) != kKeywords.end();
            add(is_keyword ? TokenKind::Symbol : TokenKind::Name, word.size());
        }
    }

    /// `coding` is also a fair name for a variable, which no word would follow.
    bool namesEncoding(std::string_view word) const {
        const std::size_t next = rest_.find_first_not_of(" \t\"", word.size());
        return next != std::string_view::npos && wordLength(rest_.substr(next)) > 0;
    }

    void readSymbol() {
        if (const std::string_view symbol = prefixAmong(rest_, kLongSymbols); !symbol.empty()) {
            add(TokenKind::Symbol, symbol.size());
        } else if (kShortSymbols.find(at(0)) != std::string_view::npos) {
            add(TokenKind::Symbol, 1);
        } else {
            const char* advice = at(0) == '\''        ? "; strings take double quotes"
                                 : isLookalike(rest_) ? "; type it in half-width ASCII"
                                                      : "";
            throw ScriptError(where_, fmt::format("unexpected character {}{}",
                                                  quote(firstCharacter(rest_)), advice));
        }
    }

    /// A backslash before any other character stays, as Windows paths have them.
    void readString() {
        constexpr std::string_view kEscapes = "ntr\"'\\";
        constexpr std::string_view kMeanings = "\n\t\r\"'\\";

        std::string text;
        std::size_t size = 1;
        for (; at(size) != '"'; ++size) {
            if (size >= rest_.size() || at(size) == '\n') {
                throw ScriptError(where_, "this string has no closing quote");
            }
            const std::size_t escape = kEscapes.find(at(size + 1));
            if (at(size) == '\\' && escape != std::string_view::npos) {
                text += kMeanings[escape];
                ++size;
            } else {
                text += at(size);
            }
        }
        add(TokenKind::Literal, size + 1, Base::String, Value::ofString(text));
    }

    std::size_t endOfDigits(std::size_t offset) const {
        return std::min(rest_.find_first_not_of("0123456789", offset), rest_.size());
    }

    void readNumber() {
        constexpr std::array kRadices{16, 8, 2};
        if (const std::size_t prefix = "xob"sv.find(static_cast<char>(at(1) | 0x20));
            at(0) == '0' && prefix != std::string_view::npos) {
            const std::size_t size = wordLength(rest_);
            addInt(rest_.substr(2, size - 2), kRadices[prefix], size);
            return;
        }

        const std::size_t whole = endOfDigits(0);
        std::size_t end = at(whole) == '.' ? endOfDigits(whole + 1) : whole;
        const std::size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
        if ((at(end) | 0x20) == 'e' && isDigit(at(exponent))) {
            end = endOfDigits(exponent);
        }

        const std::string suffix = lowerCase(rest_.substr(end, wordLength(rest_.substr(end))));
        const std::size_t size = end + suffix.size();
        if (end == whole && (suffix.empty() || suffix == "l")) {
            const std::string_view digits = rest_.substr(0, end);
            if (at(0) == '0' && digits.find_first_of("89") != std::string_view::npos) {
                refuseNumber(size, "starts with 0, and so is octal, which has no 8 or 9");
            }
            addInt(digits, at(0) == '0' ? 8 : 10, size);
        } else if (suffix.empty() || suffix == "f" || suffix == "d") {
            const double number = parseNumber(rest_.substr(0, end)).value_or(HUGE_VAL);
            if (!std::isfinite(number)) {
                refuseNumber(size, "is too large for a float");
            }
            add(TokenKind::Literal, size, Base::Float, Value::ofFloat(number));
        } else if (suffix == "i" || suffix.starts_with('v')) {
            refuseNumber(size, "is not supported (complex and arbitrary-precision numbers)");
        } else {
            refuseNumber(size, "is not a number");
        }
    }

    void addInt(std::string_view digits, int radix, std::size_t size) {
        constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;

        std::uint64_t number = 0;
        const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), number, radix);
        if (digits.empty() || end != digits.end()) {
            refuseNumber(size, "is not a number");
        }
        const bool is_negated = !tokens_.empty() && tokens_.back().text == "-";
        if (failure != std::errc() || (radix == 10 && number > kSignBit - (is_negated ? 0 : 1))) {
            refuseNumber(size, "is too large for an int");
        }
        add(TokenKind::Literal, size, Base::Int, Value::ofInt(static_cast<std::int64_t>(number)));
    }

    [[noreturn]] void refuseNumber(std::size_t size, std::string_view cause) const {
        throw ScriptError(where_, fmt::format("{} {}", quote(rest_.substr(0, size)), cause));
    }

    Location where_;
    std::string_view rest_;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const std::string& file, std::string_view text) {
    return Lexer(file, text).run();
}

}  // namespace kouten::script
