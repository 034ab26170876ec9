#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "app/cli/input/input_file.h"
#include "core/src/text/text.h"

namespace kouten::cli {

/// The rest of a file as text whose lines end in \n, whatever its encoding and its line ends.
class TextLines {
public:
    explicit TextLines(InputFile& input) : input_(input), line_count_(input.line()) {}

    const std::string& name() const { return input_.name(); }

    /// What has been read, and not skipped.
    std::string_view text() const { return std::string_view(text_).substr(start_); }

    bool hasEnded() const { return has_ended_; }

    /// Waits only if nothing is there.
    void readMore();

    /// Reads until the text starts with a whole record, whatever its separator, or is too long.
    std::string_view peekRecord();

    /// Passes over the record that the text starts with, and counts its lines.
    void skip(std::string_view record);

    /// Passes over bytes, whose lines are counted later.
    void skipBytes(std::size_t size) { start_ += size; }

    void countLines(std::size_t count) { line_count_ += count; }

    /// Names the line after those counted.
    Error error(std::string_view cause) const { return {name(), line_count_ + 1, cause}; }

private:
    InputFile& input_;
    TextDecoder decoder_;
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_count_;
    bool follows_carriage_return_ = false;
    bool has_ended_ = false;
};

}  // namespace kouten::cli
