#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <kouten/core/geometry.h>

#include "app/cli/output/row_format.h"

namespace kouten::cli {

/// Gathers rows in memory. Give it each row's values in the order of the format's fields:
///
///     rows.index(ray).flag(true).number(distance).vector(point).endRow();
///
/// The fields left when a row ends are absent: JSON omits them, their CSV cells are empty, and
/// a binary record has nulls.
class RowWriter {
public:
    /// The format must outlive the writer.
    explicit RowWriter(const RowFormat& format) : format_(&format), is_binary_(format.isBinary()) {}

    RowWriter& index(std::uint64_t value);
    RowWriter& flag(bool value);
    RowWriter& name(const SpelledName& value);

    /// What is missing or not finite is null.
    RowWriter& number(std::optional<double> value);
    RowWriter& vector(const Vec3& value);

    void endRow();

    std::string_view text() const { return {buffer_.data(), size_}; }

    /// Forgets the rows, and keeps the memory.
    void clear() { size_ = 0; }

private:
    using Column = RowFormat::Column;

    /// Starts the next field. Null if this format does not show it.
    const Column* beginField();

    /// Starts the next field of a binary record, which is null until it is put.
    const Column& beginBinaryField();

    template <typename Number>
    void put(std::size_t offset, Number value);
    void putNumber(const Column& column, std::size_t place, double value);

    char* makeRoom(std::size_t size);
    void append(std::string_view text);
    void appendNumber(const Column& column, double value);

    /// Takes in what was written up to `end`, and moves it to the right of a column's width.
    void accept(const Column& column, char* end);

    const RowFormat* format_;
    bool is_binary_;
    std::size_t next_field_ = 0;

    /// The spaces that a name in a table owes to whatever follows it.
    std::size_t owed_padding_ = 0;

    std::string buffer_;
    std::size_t size_ = 0;
};

}  // namespace kouten::cli
