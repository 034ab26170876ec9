#include "app/cli/input/record.h"

#include <algorithm>
#include <array>

#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kNowhere = std::string_view::npos;

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

/// Whether text that starts with # starts with what a spreadsheet shows in place of a number, in
/// any language: #N/A, #NV, #VALUE!, #NAME?, or ##### for a number too wide for its column.
bool startsWithErrorCell(std::string_view text) {
    const std::string_view line = firstLine(text);
    const std::string_view cell = line.substr(0, line.find_first_of(",;\t "));
    const std::string_view rest = line.substr(cell.size());
    const std::size_t next = rest.find_first_not_of(",;\t \"");

    if (cell.find_first_not_of('#') == kNowhere) {
        return cell.size() >= 4 && next != kNowhere && rest.front() != ' ' &&
               rest.find_first_of("0123456789") != kNowhere;
    }
    const bool is_code =
        cell.find_first_of("abcdefghijklmnopqrstuvwxyz") == kNowhere &&
        (cell.ends_with('!') || cell.ends_with('?') || cell == "#NV" || cell.starts_with("#N/"));
    const bool is_prose =
        next != kNowhere && rest.front() == ' ' && "0123456789+-.#"sv.find(rest[next]) == kNowhere;
    return is_code && cell.size() > 2 && !is_prose;
}

/// The closing quote of a cell whose text starts at `start`. A doubled quote is part of the text.
std::size_t findClosingQuote(std::string_view text, std::size_t start) {
    std::size_t quote_at = text.find('"', start);
    while (quote_at != kNowhere && text.substr(quote_at).starts_with("\"\"")) {
        quote_at = text.find('"', quote_at + 2);
    }
    return quote_at;
}

/// Walks through one record.
class RecordScanner {
public:
    RecordScanner(std::string_view text, char separator)
        : text_(text),
          separator_(separator),
          other_separator_(separator == kBlanks ? '\t' : '\n') {}

    std::size_t position() const { return at_; }

    bool isAtLineEnd() const { return at_ == text_.size() || text_[at_] == '\n'; }

    void skipPadding() {
        while (at_ < text_.size() &&
               (text_[at_] == ' ' || (text_[at_] == '\t' && separator_ != '\t'))) {
            ++at_;
        }
    }

    bool isAtComment() const {
        return text_[at_] == '#' && at_ > 0 && isBlank(text_[at_ - 1]) &&
               !startsWithErrorCell(text_.substr(at_));
    }

    void skipLine() { at_ = std::min(text_.find('\n', at_), text_.size()); }

    /// Stops at the separator, the comment or the line end that follows the cell.
    std::string_view readCell(bool allows_comment, Record& record) {
        const std::size_t start = at_;
        if (at_ == text_.size() || text_[at_] != '"') {
            return readToCellEnd(start, allows_comment);
        }

        const std::size_t close = findClosingQuote(text_, start + 1);
        if (close == kNowhere) {
            record.has_stray_quote = true;
            at_ = text_.size();
            return text_.substr(start);
        }
        const std::string_view inner = text_.substr(start + 1, close - start - 1);
        const auto line_breaks = static_cast<std::size_t>(std::ranges::count(inner, '\n'));
        record.line_count += line_breaks;

        at_ = close + 1;
        const std::string_view whole = readToCellEnd(start, allows_comment);
        if (whole.size() == inner.size() + 2) {
            return inner;
        }
        record.has_stray_quote |= line_breaks > 0;
        return whole;
    }

    /// Whether another cell follows.
    bool skipSeparator() {
        if (separator_ == kBlanks) {
            skipPadding();
            return !isAtLineEnd();
        }
        const bool is_there = at_ < text_.size() && text_[at_] == separator_;
        at_ += is_there ? 1 : 0;
        return is_there;
    }

private:
    std::string_view readToCellEnd(std::size_t start, bool allows_comment) {
        for (; at_ < text_.size(); ++at_) {
            const char c = text_[at_];
            if (c == separator_ || (c <= '#' && (c == '\n' || c == other_separator_ ||
                                                 (allows_comment && isAtComment())))) {
                break;
            }
        }
        std::size_t end = at_;
        while (end > start && isBlank(text_[end - 1])) {
            --end;
        }
        return {text_.data() + start, end - start};
    }

    std::string_view text_;
    char separator_;
    char other_separator_;
    std::size_t at_ = 0;
};

}  // namespace

void Record::split(std::string_view rest, char separator, std::size_t comments_from) {
    cells.clear();
    line_count = 1;
    has_stray_quote = false;

    RecordScanner scanner(rest, separator);
    do {
        const bool allows_comment = cells.size() >= comments_from;
        scanner.skipPadding();
        if (allows_comment && !scanner.isAtLineEnd() && scanner.isAtComment()) {
            break;
        }
        const std::string_view cell = scanner.readCell(allows_comment, *this);
        cells.emplace_back(cell.data(), cell.size());
    } while (scanner.skipSeparator());

    if (!scanner.isAtLineEnd()) {
        scanner.skipLine();
    }
    text = rest.substr(0, scanner.position());
}

std::string_view firstLine(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

bool startsWithWholeRecord(std::string_view text) {
    Record record;
    return std::ranges::all_of(kSeparators, [&](char separator) {
        record.split(startsWithComment(text) ? firstLine(text) : text, separator, kNowhere);
        return record.text.size() < text.size();
    });
}

std::string_view trimmed(std::string_view text) {
    constexpr std::array kSpaces{" "sv, "\t"sv, "\n"sv, "\f"sv, "\u00A0"sv, "\u3000"sv, kUtf8Mark};
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view space : kSpaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }

        // Zero bytes before a number are no padding: they stand where its start was lost.
        text = text.substr(0, text.find_last_not_of("\0\x1A"sv) + 1);
    }
    return text;
}

bool startsWithComment(std::string_view text) {
    // Not past a tab, which may end an empty cell. holdsNothing finds the comments behind one.
    while (text.starts_with(' ')) {
        text.remove_prefix(1);
    }
    return text.starts_with('#') && !startsWithErrorCell(text);
}

bool holdsNothing(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("\"#")) {
        const std::size_t close = findClosingQuote(line, 1);
        line = close == kNowhere ? line : line.substr(close + 1);
    }
    return startsWithComment(line) || line.find_first_not_of(",;\t \"") == kNowhere;
}

}  // namespace kouten::cli
