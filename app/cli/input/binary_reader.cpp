#include "app/cli/input/binary_reader.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace kouten::cli {
namespace {

/// Reads one number of each row, from bytes that lie `stride` apart.
using Gather = void (*)(const char* bytes, std::size_t stride, std::size_t value,
                        std::vector<Row>& rows);

template <typename Number, std::endian Order>
void gather(const char* bytes, std::size_t stride, std::size_t value, std::vector<Row>& rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i][value] = static_cast<double>(readers::numberAt<Number>(bytes + i * stride, Order));
    }
}

/// For the one of these types that has the field's size; null if none has.
template <typename Number, typename... Others>
Gather gatherAmong(const BinaryField& field) {
    if (sizeof(Number) == field.size) {
        return field.is_big_endian ? gather<Number, std::endian::big>
                                   : gather<Number, std::endian::little>;
    }
    if constexpr (sizeof...(Others) > 0) {
        return gatherAmong<Others...>(field);
    }
    return nullptr;
}

Gather gatherOf(const BinaryField& field) {
    switch (field.type) {
        case 'f':
            return gatherAmong<float, double>(field);
        case 'i':
            return gatherAmong<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(field);
        case 'u':
            return gatherAmong<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(field);
        default:
            return nullptr;
    }
}

class BinaryReader : public TableReader {
public:
    BinaryReader(InputFile& input, TableKind kind, BinaryLayout layout,
                 std::optional<std::string> data)
        : input_(input), kind_(kind), layout_(std::move(layout)), data_(std::move(data)) {
        columns_ = requireColumns(input.name(), layout_.names, kind);
        for (const Column& column : columns_) {
            if (gatherOf(layout_.fields[column.index]) == nullptr) {
                throw Error(input.name(),
                            fmt::format("{} is not a float32, a float64 or an integer",
                                        valueName(kind, column.value)));
            }
        }
        const std::uint64_t size =
            data_ ? data_->size()
                  : input.sizeLeft().value_or(std::numeric_limits<std::int64_t>::max());
        if (layout_.row_count > size / layout_.row_size) {
            throw Error(input.name(), describeShortage());
        }
    }

    std::vector<std::string> keepOtherColumns() override {
        others_ = otherColumns(layout_.names, columns_);
        for (const std::size_t index : others_) {
            char& type = layout_.fields[index].type;
            type = type == 'b' ? 'u' : type;  // NumPy's bool is a byte of 0 or 1.
        }
        std::erase_if(others_,
                      [&](std::size_t i) { return gatherOf(layout_.fields[i]) == nullptr; });
        return namesAt(layout_.names, others_);
    }

    void read(TableBlock& block) override {
        std::optional<std::string> fault = readRows(block.rows, block.others);
        for (std::size_t i = 0; i < block.rows.size(); ++i) {
            if (const std::optional<std::string> cause = checkBinaryRow(block.rows[i], kind_)) {
                fault = fmt::format("{} {}: {}", rowNoun(kind_), rows_read_ + i, *cause);
                block.rows.resize(i);
            }
        }
        rows_read_ += block.rows.size();
        if (!fault && rows_read_ == layout_.row_count && !endsAfterRows()) {
            fault = fmt::format("more data follows the {} {}s that the header states",
                                layout_.row_count, rowNoun(kind_));
        }
        block.fault =
            fault ? std::optional<std::string>(Error(input_.name(), *fault).what()) : std::nullopt;
        block.is_last = fault || rows_read_ == layout_.row_count;
    }

private:
    std::string describeShortage() const {
        return fmt::format("the file is too short for the {} {}s that its header states",
                           layout_.row_count, rowNoun(kind_));
    }

    std::optional<std::string> readRows(std::vector<Row>& rows, std::vector<double>& others) {
        std::size_t size = std::max(InputFile::kChunkSize, layout_.row_size);
        if (!layout_.is_column_major && rows_read_ < layout_.row_count) {
            size = std::max(input_.peek(layout_.row_size).size(), layout_.row_size);
        }
        rows.assign(std::min(layout_.row_count - rows_read_, size / layout_.row_size), kDefaultRow);

        bool is_whole = std::ranges::all_of(
            columns_, [&](const Column& column) { return readColumn(column, rows); });

        others.resize(rows.size() * others_.size());
        std::vector<Row> column(others_.empty() ? 0 : rows.size());
        for (std::size_t other = 0; other < others_.size(); ++other) {
            is_whole = is_whole && readColumn({0, others_[other]}, column);
            for (std::size_t row = 0; row < column.size(); ++row) {
                others[row * others_.size() + other] = column[row][0];
            }
        }
        if (!is_whole) {
            rows.clear();
            return describeShortage();
        }
        input_.skip(layout_.is_column_major ? 0 : rows.size() * layout_.row_size);
        return std::nullopt;
    }

    /// False if the file is too short.
    bool readColumn(const Column& column, std::vector<Row>& rows) {
        const BinaryField& field = layout_.fields[column.index];
        const std::size_t stride = layout_.is_column_major ? field.stride : layout_.row_size;
        const std::string_view bytes = bytesOfRows(field, rows.size() * stride);
        if (bytes.size() < rows.size() * stride) {
            return false;
        }
        if (!rows.empty()) {
            const std::size_t offset = field.offset - (layout_.is_column_major ? field.start : 0);
            gatherOf(field)(bytes.data() + offset, stride, column.value, rows);
        }
        return true;
    }

    std::string_view bytesOfRows(const BinaryField& field, std::size_t size) {
        if (!layout_.is_column_major) {
            return input_.buffered();
        }
        const std::uint64_t start = field.start * layout_.row_count + rows_read_ * field.stride;
        return data_ ? std::string_view(*data_).substr(start, size) : input_.peekAt(start, size);
    }

    /// PCL pads its files with zeros. Anything else may be rows, as of a second array.
    bool endsAfterRows() {
        const bool is_unconsumed = layout_.is_column_major && !data_;
        std::uint64_t offset = is_unconsumed ? layout_.row_count * layout_.row_size : 0;
        for (std::string_view rest; !(rest = input_.peekAt(offset, InputFile::kChunkSize)).empty();
             offset += rest.size()) {
            if (rest.find_first_not_of(std::string_view("\0\r\n", 3)) != std::string_view::npos) {
                return false;
            }
        }
        return true;
    }

    InputFile& input_;
    TableKind kind_;
    BinaryLayout layout_;
    std::optional<std::string> data_;
    std::vector<Column> columns_;
    std::vector<std::size_t> others_;
    std::uint64_t rows_read_ = 0;
};

}  // namespace

bool BinaryLayout::add(const std::string& name, BinaryField field, std::uint64_t count) {
    if (count > kMaxRecordSize || field.size > kMaxRecordSize ||
        row_size + count * field.size > kMaxRecordSize) {
        return false;
    }
    field.start = row_size;
    field.stride = count * field.size;
    row_size += field.stride;
    for (std::size_t axis = 0; (count == 1 || count == 3) && axis < count; ++axis) {
        field.offset = field.start + axis * field.size;
        fields.push_back(field);
        names.push_back(count == 1 ? name : fmt::format("{}_{}", name, "xyz"[axis]));
    }
    return true;
}

std::unique_ptr<TableReader> openBinary(InputFile& input, TableKind kind, BinaryLayout layout,
                                        std::optional<std::string> data) {
    return std::make_unique<BinaryReader>(input, kind, std::move(layout), std::move(data));
}

}  // namespace kouten::cli
