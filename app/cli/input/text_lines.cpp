#include "app/cli/input/text_lines.h"

#include <algorithm>
#include <utility>

#include "app/cli/input/record.h"
#include "app/cli/input/table_reader.h"

namespace kouten::cli {

void TextLines::readMore() {
    text_.erase(0, std::exchange(start_, 0));
    std::size_t end = text_.size();
    const std::string_view bytes = input_.peek(1);
    has_ended_ = bytes.empty();
    has_ended_ ? decoder_.finish(text_) : decoder_.decode(bytes, text_);
    input_.skip(bytes.size());

    for (std::size_t at = end; at < text_.size();) {
        at += follows_carriage_return_ && text_[at] == '\n' ? 1 : 0;
        const std::size_t stop = std::min(text_.find('\r', at), text_.size());
        std::char_traits<char>::move(&text_[end], &text_[at], stop - at);
        end += stop - at;
        follows_carriage_return_ = stop < text_.size();
        if (follows_carriage_return_) {
            text_[end++] = '\n';
        }
        at = stop + 1;
    }
    text_.resize(end);
}

std::string_view TextLines::peekRecord() {
    const auto is_cut = [&](char separator) {
        return recordSize(text(), separator, 0) == text().size();
    };
    while (!has_ended_ && text().size() <= kMaxRecordSize &&
           std::ranges::any_of(kSeparators, is_cut)) {
        readMore();
    }
    return text();
}

void TextLines::skip(std::string_view record) {
    countLines(1 + static_cast<std::size_t>(std::ranges::count(record, '\n')));
    skipBytes(std::min(record.size() + 1, text().size()));
}

}  // namespace kouten::cli
