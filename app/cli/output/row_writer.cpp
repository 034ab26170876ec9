#include "app/cli/output/row_writer.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <utility>

#include "app/cli/output/spelling.h"
#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// Significant digits in a record. Ten show the millimetres of a survey coordinate.
constexpr int kRecordDigits = 10;
constexpr int kRecordFractionDigits = 6;

/// Significant digits in a table's column that has no fixed decimals.
constexpr int kTableDigits = 6;

/// A part this much smaller than the largest of its vector is rounding, which people do not want
/// to read: a few dozen roundings of that largest part.
constexpr double kRelativeNoise = 64 * kRoundoff;

/// The columns that UTF-8 takes on a terminal. Nearly all characters from U+3000 on are wide.
std::size_t terminalWidth(std::string_view text) {
    std::size_t width = 0;
    for (const char c : text) {
        width += static_cast<unsigned char>(c) >= 0xE3 ? 2 : static_cast<int>(startsCharacter(c));
    }
    return width;
}

}  // namespace

inline const RowWriter::Column& RowWriter::beginBinaryField() {
    if (next_field_ == 0) {
        std::ranges::copy(format_->nullRecord(), makeRoom(format_->nullRecord().size()));
    }
    return format_->columns()[next_field_++];
}

template <typename Number>
void RowWriter::put(std::size_t offset, Number value) {
    std::memcpy(buffer_.data() + size_ + offset, &value, sizeof value);
}

inline void RowWriter::putNumber(const Column& column, std::size_t place, double value) {
    if (column.width == sizeof(double)) {
        put(column.offset + place * sizeof(double), value);
    } else {
        put(column.offset + place * sizeof(float), static_cast<float>(value));
    }
}

RowWriter& RowWriter::index(std::uint64_t value) {
    if (is_binary_) {
        const Column& column = beginBinaryField();
        if (column.kind == FieldKind::Index) {
            put(column.offset, static_cast<std::int32_t>(value));
        } else if (column.kind == FieldKind::Serial) {
            put(column.offset, value);
        } else {
            put(column.offset, static_cast<double>(value));
        }
    } else if (const Column* column = beginField()) {
        accept(*column, writeInteger(makeRoom(kMaxNumberSize + column->width), value));
    }
    return *this;
}

RowWriter& RowWriter::flag(bool value) {
    if (is_binary_) {
        if (const Column& column = beginBinaryField(); column.is_shown) {
            put(column.offset, value);
        }
    } else if (const Column* column = beginField()) {
        std::string_view word = value ? "true" : "false";
        if (format_->format() == Format::Record || format_->format() == Format::Table) {
            word = value ? "yes" : "no";
        }
        accept(*column, std::ranges::copy(word, makeRoom(word.size() + column->width)).out);
    }
    return *this;
}

RowWriter& RowWriter::name(const SpelledName& value) {
    if (is_binary_) {
        const Column& column = beginBinaryField();
        value.text.copy(buffer_.data() + size_ + column.offset, column.width);
    } else if (const Column* column = beginField()) {
        append(value.text);
        if (column->width > 0) {
            owed_padding_ = column->width - std::min(column->width, terminalWidth(value.text));
        }
    }
    return *this;
}

RowWriter& RowWriter::number(std::optional<double> value) {
    if (is_binary_) {
        if (const Column& column = beginBinaryField(); value && std::isfinite(*value)) {
            putNumber(column, 0, *value);
        }
    } else if (const Column* column = beginField()) {
        if (value && std::isfinite(*value)) {
            appendNumber(*column, *value);
        } else {
            append(column->null);
        }
    }
    return *this;
}

RowWriter& RowWriter::vector(const Vec3& value) {
    if (is_binary_) {
        if (const Column& column = beginBinaryField(); isFinite(value)) {
            for (int axis = 0; axis < 3; ++axis) {
                putNumber(column, axis, value[axis]);
            }
        }
        return *this;
    }

    const Column* column = beginField();
    if (column == nullptr) {
        return *this;
    }
    if (!isFinite(value)) {
        append(column->null);
        return *this;
    }

    const auto append_parts = [&](std::string_view separator, double noise) {
        for (int axis = 0; axis < 3; ++axis) {
            append(axis == 0 ? "" : separator);
            appendNumber(*column, std::abs(value[axis]) < noise ? 0 : value[axis]);
        }
    };
    switch (format_->format()) {
        case Format::Record:
            append_parts(", ", kRelativeNoise * largestMagnitude(value));
            break;
        case Format::Table:
            append_parts(" ", kRelativeNoise * largestMagnitude(value));
            break;
        case Format::Csv:
            append_parts(",", 0);
            break;
        default:
            append("[");
            append_parts(",", 0);
            append("]");
            break;
    }
    return *this;
}

void RowWriter::endRow() {
    assert(next_field_ > 0);
    if (!is_binary_) {
        append(format_->columns()[next_field_ - 1].row_end);
    } else if (next_field_ >= format_->leastFields()) {
        size_ += format_->nullRecord().size();
    }
    next_field_ = 0;
    owed_padding_ = 0;
}

const RowWriter::Column* RowWriter::beginField() {
    assert(next_field_ < format_->columns().size());
    const Column& column = format_->columns()[next_field_++];
    if (!column.is_shown) {
        return nullptr;
    }
    if (owed_padding_ > 0) {
        append(std::string(std::exchange(owed_padding_, 0), ' '));
    }
    append(column.before);
    return &column;
}

char* RowWriter::makeRoom(std::size_t size) {
    if (size_ + size > buffer_.size()) [[unlikely]] {
        buffer_.resize(size_ + size_ / 2 + size);
    }
    return buffer_.data() + size_;
}

void RowWriter::append(std::string_view text) {
    // Most pieces are a single comma, for which a call of memcpy costs too much.
    char* const out = makeRoom(text.size());
    if (text.size() == 1) {
        *out = text.front();
    } else {
        std::ranges::copy(text, out);
    }
    size_ += text.size();
}

void RowWriter::appendNumber(const Column& column, double value) {
    char* const out = makeRoom(kMaxNumberSize + column.width);
    if (format_->format() == Format::Record) {
        const bool is_fraction =
            column.kind == FieldKind::Fraction || column.kind == FieldKind::Direction;
        accept(column,
               writeRounded(out, value, is_fraction ? kRecordFractionDigits : kRecordDigits));
    } else if (format_->format() != Format::Table) {
        accept(column, writeExact(out, value));
    } else if (column.decimals < 0) {
        accept(column, writeRounded(out, value, kTableDigits));
    } else {
        accept(column, writeFixed(out, value, column.decimals));
    }
}

void RowWriter::accept(const Column& column, char* end) {
    char* const start = buffer_.data() + size_;
    const auto length = static_cast<std::size_t>(end - start);
    if (length < column.width) {
        std::fill(start, std::copy_backward(start, end, start + column.width), ' ');
    }
    size_ += std::max(length, column.width);
}

}  // namespace kouten::cli
