#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/cli/input/line_decoder.h"
#include "app/cli/input/row_parser.h"
#include "app/cli/input/table_layout.h"

namespace kouten::cli {

/// A piece of a ray or point file, on its way from text to numbers.
struct TableBlock {
    std::string text;
    ParsedRows rows;
};

/// Reads a ray or point file in constant memory. Each block goes through cut, parse and accept.
/// The first and the last take the blocks in order; parse takes any, on any thread.
/// Rows and errors do not depend on how the bytes arrive.
class TableReader {
public:
    /// Gives the next bytes, which last until it is called again. None means the end.
    using Source = std::function<std::string_view()>;

    /// Reads up to the first row. Throws Error if the file is no such table.
    TableReader(std::string name, TableKind kind, Source source);

    bool isAtEnd() const { return has_ended_ && pending_.empty(); }

    /// Before the first cut: a warning about the first row, if there is reason for one.
    std::optional<std::string> warning() const;

    /// Whether the next cut calls the source.
    bool needsInput() const { return !has_ended_ && !is_first_cut_; }

    /// Calls the source at most once, and fills the block with the whole records so far, if any.
    void cut(TableBlock& block);

    void parse(TableBlock& block) const;

    /// Holds the block against those before it, which may end its rows early with a fault.
    void accept(TableBlock& block);

    /// Throws Error with the file, the line and the cause, if the accepted block has a fault.
    void checkFault(const TableBlock& block) const;

private:
    void readMore();
    void readPreamble();
    std::size_t wholeRecordsSize() const;

    std::string name_;
    Source source_;
    TableLayout layout_;

    // The state of cut.
    LineDecoder decoder_;
    std::string pending_;
    bool has_ended_ = false;
    bool is_first_cut_ = true;

    // The state of accept.
    std::size_t line_count_ = 0;
    DecimalMarks marks_;
    bool has_fault_ = false;
};

}  // namespace kouten::cli
