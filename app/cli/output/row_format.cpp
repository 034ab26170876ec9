#include "app/cli/output/row_format.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "app/cli/output/binary_headers.h"
#include "app/cli/output/spelling.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

constexpr int kFractionDecimals = 4;
constexpr int kLengthDigits = 6;

/// A millimetre, in the unit that most large models have.
constexpr int kMinLengthDecimals = 3;

/// As in -1.23456e-07.
constexpr std::size_t kExponentWidth = 12;

/// Room for indices into the millions.
constexpr std::size_t kIndexWidth = 7;

/// A longer name pushes the rest of its row aside, rather than widening every row.
constexpr std::size_t kMaxNameWidth = 24;

int digitsBeforePoint(double value) {
    return value > 0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : 1;
}

std::string joinPath(std::string_view name, char joint) {
    std::string joined(name);
    std::ranges::replace(joined, '.', joint);
    return joined;
}

/// The JSON that leads to a field's value, from the object or list that holds step `first`.
std::string jsonOpening(std::span<const std::string_view> steps, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < steps.size(); ++i) {
        text += i == first ? "" : (isListPlace(steps[i]) ? "[" : "{");
        text += isListPlace(steps[i]) ? "" : jsonString(steps[i]) + ':';
    }
    return text;
}

/// The JSON that ends what holds each of the steps from `first` on.
std::string jsonClosing(std::span<const std::string_view> steps, std::size_t first) {
    std::string text;
    for (std::size_t i = steps.size(); i > first; --i) {
        text += isListPlace(steps[i - 1]) ? ']' : '}';
    }
    return text;
}

void fitLengths(RowFormat::Column& column, const TextScale& scale) {
    const int whole_digits = std::max(digitsBeforePoint(scale.extent), 1);
    column.decimals = std::max(kLengthDigits - digitsBeforePoint(scale.detail), kMinLengthDecimals);
    column.width = whole_digits + column.decimals + 2;
    if (column.decimals > kMaxDecimals || whole_digits + column.decimals > 15) {
        column.decimals = -1;
        column.width = kExponentWidth;
    }
}

void fitToKind(RowFormat::Column& column, const TextScale& scale) {
    switch (column.kind) {
        case FieldKind::Index:
        case FieldKind::Serial:
            column.width = kIndexWidth;
            break;
        case FieldKind::Flag:
        case FieldKind::Name:
            column.width = std::string_view("yes").size();
            break;
        case FieldKind::Number:
            column.width = kExponentWidth;
            column.decimals = -1;
            break;
        case FieldKind::Fraction:
        case FieldKind::Direction:
            column.width = kFractionDecimals + 3;
            column.decimals = kFractionDecimals;
            break;
        case FieldKind::Length:
        case FieldKind::Point:
            fitLengths(column, scale);

            // A ray may come from far outside the scene.
            column.width += column.kind == FieldKind::Length ? 1 : 0;
            break;
    }
}

}  // namespace

std::vector<std::string_view> stepsOf(std::string_view name) {
    return splitAtAny(name, ".");
}

void addList(std::vector<Field>& fields, std::string_view name, std::size_t most,
             const std::vector<Field>& members) {
    for (std::size_t place = 0; place < most; ++place) {
        for (Field member : members) {
            member.name =
                fmt::format("{}.{}{}{}", name, place, member.name.empty() ? "" : ".", member.name);
            member.in_text = InText::RecordOnly;
            fields.push_back(member);
        }
    }
}

RowFormat::RowFormat(Format format, const std::vector<Field>& fields, const TextScale& scale,
                     bool has_doubles)
    : format_(format) {
    for (const Field& field : fields) {
        columns_.push_back({.kind = field.kind, .row_end = "\n"});
    }
    switch (format) {
        case Format::Record:
            layOutRecord(fields);
            break;
        case Format::Table:
            layOutTable(fields, scale);
            break;
        case Format::Csv:
            layOutCsv(fields);
            break;
        case Format::Json:
            layOutJson(fields);
            break;
        case Format::Npy:
            layOutNpy(fields);
            break;
        case Format::Ply:
            layOutPly(fields, has_doubles);
            break;
    }
}

std::string RowFormat::header(std::uint64_t row_count) const {
    if (format_ == Format::Npy) {
        return npyHeader(header_, fmt::format("({},)", row_count));
    }
    return format_ == Format::Ply ? plyHeader(header_, row_count) : header_;
}

SpelledName RowFormat::spell(std::string_view name) const {
    if (isBinary()) {
        const std::u32string characters = toCodePoints(name);
        return {
            std::string(reinterpret_cast<const char*>(characters.data()), 4 * characters.size())};
    }
    if (format_ == Format::Json) {
        return {jsonString(name)};
    }
    if (format_ == Format::Csv) {
        return {csvCell(name)};
    }
    return {name.empty() ? "-" : printable(name)};
}

void RowFormat::layOutRecord(const std::vector<Field>& fields) {
    std::size_t label_width = 0;
    for (const Field& field : fields) {
        label_width = std::max(label_width, field.name.size());
    }

    std::string_view line_break;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Column& column = columns_[i];
        column.is_shown = fields[i].in_text != InText::Never;
        column.before =
            fmt::format("{}{:{}}  ", line_break, joinPath(fields[i].name, ' '), label_width);
        column.null = "-";
        line_break = column.is_shown ? "\n" : line_break;
    }
}

void RowFormat::layOutTable(const std::vector<Field>& fields, const TextScale& scale) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Column& column = columns_[i];
        column.is_shown = fields[i].in_text == InText::Always;
        if (!column.is_shown) {
            continue;
        }

        const std::string label = joinPath(fields[i].name, ' ');
        fitToKind(column, fields[i].scale.value_or(scale));
        column.width =
            std::max({column.width, std::min(fields[i].width, kMaxNameWidth), label.size()});
        column.before = header_.empty() ? "" : "  ";

        header_ += column.before;
        if (isVector(column.kind)) {
            column.width = std::max(column.width, label.size() + 2);
            header_ +=
                fmt::format("{1:>{0}} {2:>{0}} {3:>{0}}", column.width, label + " x", "y", "z");
            column.null = fmt::format("{1:>{0}} {1:>{0}} {1:>{0}}", column.width, "-");
        } else if (column.kind == FieldKind::Name) {
            header_ += fmt::format("{:{}}", label, column.width);
            column.null = fmt::format("{:{}}", "-", column.width);
        } else {
            header_ += fmt::format("{:>{}}", label, column.width);
            column.null = fmt::format("{:>{}}", "-", column.width);
        }
    }
    header_.erase(header_.find_last_not_of(' ') + 1);
    header_ += '\n';
}

void RowFormat::layOutCsv(const std::vector<Field>& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Column& column = columns_[i];
        column.before = i == 0 ? "" : ",";
        column.null = isVector(column.kind) ? ",," : "";

        const std::string name = joinPath(fields[i].name, '_');
        header_ += column.before;
        header_ += isVector(column.kind) ? fmt::format("{0}_x,{0}_y,{0}_z", name) : name;
    }
    header_ += '\n';

    // A row that ends early still has every cell.
    for (std::size_t i = columns_.size() - 1; i > 0; --i) {
        columns_[i - 1].row_end = columns_[i].before + columns_[i].null + columns_[i].row_end;
    }
}

void RowFormat::layOutJson(const std::vector<Field>& fields) {
    std::vector<std::string_view> last;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::vector<std::string_view> steps = stepsOf(fields[i].name);
        const std::size_t shared = std::ranges::mismatch(steps, last).in1 - steps.begin();
        const std::string joint = i == 0 ? "{" : jsonClosing(last, shared + 1) + ',';

        Column& column = columns_[i];
        column.before = joint + jsonOpening(steps, shared);
        column.row_end = jsonClosing(steps, 0) + '\n';
        column.null = "null";

        // A row that ends just before a list has that list, empty.
        if (i > 0 && shared + 1 < steps.size() && isListPlace(steps[shared + 1])) {
            const auto list = std::span(steps).first(shared + 1);
            columns_[i - 1].row_end =
                joint + jsonOpening(list, shared) + "[]" + jsonClosing(list, 0) + '\n';
        }
        last = steps;
    }
}

}  // namespace kouten::cli
