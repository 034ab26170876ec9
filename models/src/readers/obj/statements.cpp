#include "models/src/readers/obj/statements.h"

#include <algorithm>
#include <array>

#include "core/src/text/text.h"

namespace kouten::readers::obj {
namespace {

struct KeywordSpellings {
    Keyword keyword;
    std::string_view words;
};

constexpr std::array<KeywordSpellings, 17> kKeywords{{
    {Keyword::Position, " v "},
    {Keyword::TextureCoordinate, " vt "},
    {Keyword::Normal, " vn "},
    {Keyword::Face, " f fo "},
    {Keyword::Object, " o "},
    {Keyword::Group, " g "},
    {Keyword::Smoothing, " s "},
    {Keyword::UseMaterial, " usemtl "},
    {Keyword::MaterialLibrary, " mtllib "},
    {Keyword::LineOrPoint, " l p "},
    {Keyword::FreeForm, " cstype curv curv2 surf bsp bzp cdc cdp "},
    {Keyword::Call, " call "},
    {Keyword::NewMaterial, " newmtl "},
    {Keyword::MaterialColor, " kd ks ke "},
    {Keyword::MaterialNumber, " ns d tr "},
    {Keyword::MaterialTexture, " map_kd map_d "},
    {Keyword::Irrelevant,
     " vp deg bmat step parm trim hole scrv sp end con res mg bevel c_interp d_interp lod maplib"
     " usemap shadow_obj trace_obj ctech stech csh ka ni tf illum "},
}};

Keyword lookUpKeyword(std::string_view word) {
    std::string key = lowerCase(word);
    key.insert(key.begin(), ' ');
    key += ' ';
    for (const auto& [keyword, words] : kKeywords) {
        if (words.find(key) != std::string_view::npos) {
            return keyword;
        }
    }
    return Keyword::Unknown;
}

Keyword commonKeywordOf(std::string_view word) {
    if (word == "f" || word == "v") {
        return word == "f" ? Keyword::Face : Keyword::Position;
    }
    if (word == "vt" || word == "vn") {
        return word == "vt" ? Keyword::TextureCoordinate : Keyword::Normal;
    }
    return Keyword::Unknown;
}

Keyword keywordOf(std::string_view word) {
    const Keyword common = commonKeywordOf(word);
    return common != Keyword::Unknown ? common : lookUpKeyword(word);
}

bool takesAName(Keyword keyword) {
    return keyword == Keyword::Object || keyword == Keyword::Group ||
           keyword == Keyword::UseMaterial || keyword == Keyword::MaterialLibrary ||
           keyword == Keyword::NewMaterial || keyword == Keyword::MaterialTexture;
}

/// Exporters write names like "Group#1", "Material #25", "#wall" and "Paint #ff8000".
bool isPartOfName(std::string_view name, std::size_t hash) {
    std::string_view word = name.substr(hash + 1);
    word = word.substr(0, word.find_first_of(" \t.#"));
    if (hash > 0 && !isBlank(name[hash - 1])) {
        return true;
    }
    if (word.empty()) {
        return false;
    }
    const bool is_hex_color =
        word.size() >= 6 && word.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    return hash == 0 || (word.front() >= '0' && word.front() <= '9') || is_hex_color;
}

/// Microsoft's C library writes NaN and infinity as 1.#QNAN, 1.#IND, 1.#INF or, rounded, 1.#J.
bool isPartOfNumber(std::string_view text, std::size_t hash) {
    const std::string_view before = text.substr(0, hash);
    const std::string_view after = text.substr(hash + 1, 2);
    return (before.ends_with("1.") || before.ends_with("1,")) &&
           after.find_first_of("IJQRS") == 0 && (after.back() < 'a' || after.back() > 'z');
}

std::string_view withoutComment(std::string_view text, bool is_name) {
    std::size_t hash = text.find('#');
    while (hash != std::string_view::npos &&
           (is_name ? isPartOfName(text, hash) : isPartOfNumber(text, hash))) {
        hash = text.find('#', hash + 1);
    }
    return text.substr(0, hash);
}

/// Takes off a trimmed line's first word, which a comment or a continuation may cut short.
std::string_view takeKeyword(std::string_view& line) {
    std::size_t size = 0;
    while (size < line.size() && line[size] != '#' && line[size] != '\\' &&
           blankSize(line.substr(size)) == 0) {
        ++size;
    }
    const std::string_view word = line.substr(0, size);
    line.remove_prefix(size);
    return word;
}

}  // namespace

std::size_t nextStatementStart(std::string_view text, std::size_t from) {
    constexpr std::size_t kLongerThanAnyKeyword = 32;

    // A line that starts with a keyword is never taken for a continuation.
    for (std::size_t offset = std::max<std::size_t>(from, 1); offset < text.size(); ++offset) {
        if (text[offset - 1] == '\n' || text[offset - 1] == '\r') {
            std::string_view rest = text.substr(offset, kLongerThanAnyKeyword);
            rest = trimmed(rest.substr(0, rest.find_first_of("\r\n")));
            if (keywordOf(takeKeyword(rest)) != Keyword::Unknown && !rest.empty()) {
                return offset;
            }
        }
    }
    return text.size();
}

StatementReader::StatementReader(std::string_view text, std::size_t lines_before, bool ends_file)
    : text_(text),
      ends_file_(ends_file),
      cursor_{.line = lines_before,
              .line_feed = find('\n', 0),
              .carriage_return = find('\r', 0),
              .hash = find('#', 0)} {}

const Statement* StatementReader::next() {
    return takePlainStatement() ? &statement_ : takeAnyStatement();
}

/// A short cut for nearly all of a large file: a vertex or a face that needs no cleaning.
bool StatementReader::takePlainStatement() {
    constexpr std::size_t kShortest = std::string_view("vt 0\n").size();

    const std::size_t start = cursor_.offset;
    if (text_.size() - start < kShortest) {
        return false;
    }
    const std::string_view word = text_.substr(start, text_[start + 1] == ' ' ? 1 : 2);
    const Keyword keyword = commonKeywordOf(word);
    const std::size_t first = start + word.size() + 1;
    if (keyword == Keyword::Unknown || text_[first - 1] != ' ' || !isGraphicAscii(text_[first])) {
        return false;
    }

    const std::size_t end =
        std::min(findAgain(cursor_.line_feed, '\n'), findAgain(cursor_.carriage_return, '\r'));
    const bool ends_in_digit = text_[end - 1] >= '0' && text_[end - 1] <= '9';
    if (!ends_in_digit || cursor_.line_feed > end + 1 || cursor_.line_feed == text_.size() ||
        findAgain(cursor_.hash, '#') < end) {
        return false;
    }
    cursor_.offset = cursor_.line_feed + 1;

    // Field by field: a whole Statement is built on the stack, and copying it from there stalls.
    statement_.keyword = keyword;
    statement_.word = word;
    statement_.arguments = text_.substr(first, end - first);
    statement_.line = ++cursor_.line;
    statement_.follows_byte_order_mark = false;
    return true;
}

const Statement* StatementReader::takeAnyStatement() {
    while (cursor_.offset < text_.size()) {
        const std::string_view whole_line = takeLine();
        std::string_view line = trimmed(whole_line);
        const bool has_mark = cursor_.line > 1 && whole_line.starts_with(kUtf8Mark);
        const bool is_empty = line.empty() || line.front() == '#' || line == "\\";
        if (is_empty && !has_mark) {
            continue;
        }

        statement_ = {.keyword = Keyword::Irrelevant,
                      .line = cursor_.line,
                      .follows_byte_order_mark = has_mark};
        if (!is_empty) {
            statement_.word = takeKeyword(line);
            statement_.keyword = keywordOf(statement_.word);
            statement_.arguments = cleaned(line);
            if (isContinued(statement_.arguments)) {
                joinContinuations();
            }
        }
        statement_.lacks_line_ending = !cursor_.line_has_ending;
        return &statement_;
    }
    return nullptr;
}

std::size_t StatementReader::find(char character, std::size_t from) const {
    return std::min(text_.find(character, from), text_.size());
}

std::size_t StatementReader::findAgain(std::size_t& place, char character) const {
    if (place < cursor_.offset) {
        place = find(character, cursor_.offset);
    }
    return place;
}

std::string_view StatementReader::takeLine() {
    const std::size_t start = cursor_.offset;
    const std::size_t end =
        std::min(findAgain(cursor_.line_feed, '\n'), findAgain(cursor_.carriage_return, '\r'));

    // A line ends with LF, CR or CR LF, or with the CR CR LF of a file converted twice.
    const std::string_view rest = text_.substr(end);
    const std::size_t ending = rest.starts_with("\r\n") ? 2 : (rest.starts_with("\r\r\n") ? 3 : 1);
    cursor_.line_has_hash = findAgain(cursor_.hash, '#') < end;
    cursor_.offset = std::min(end + ending, text_.size());
    cursor_.line_has_ending = !rest.empty();
    ++cursor_.line;
    return text_.substr(start, end - start);
}

std::string_view StatementReader::cleaned(std::string_view arguments) const {
    arguments = trimmed(arguments);
    return cursor_.line_has_hash
               ? trimmed(withoutComment(arguments, takesAName(statement_.keyword)))
               : arguments;
}

/// A backslash that touches a name belongs to it: it ends a Windows path.
bool StatementReader::isContinued(std::string_view arguments) const {
    return arguments.ends_with('\\') && (!takesAName(statement_.keyword) || arguments.size() == 1 ||
                                         isBlank(arguments[arguments.size() - 2]));
}

/// The next line that says anything, unless it starts a statement of its own.
std::string_view StatementReader::takeContinuation() {
    while (cursor_.offset < text_.size()) {
        const Cursor before = cursor_;
        const std::string_view line = trimmed(takeLine());
        if (std::string_view rest = line; keywordOf(takeKeyword(rest)) != Keyword::Unknown) {
            cursor_ = before;
            return {};
        }
        if (!line.empty() && line.front() != '#') {
            return cleaned(line);
        }
    }
    statement_.lacks_continuation = ends_file_;
    return {};
}

void StatementReader::joinContinuations() {
    joined_.clear();
    std::string_view part = statement_.arguments;
    for (; isContinued(part); part = takeContinuation()) {
        joined_ += trimmed(part.substr(0, part.size() - 1));
        joined_ += ' ';
    }
    joined_ += part;
    statement_.arguments = trimmed(joined_);
}

}  // namespace kouten::readers::obj
