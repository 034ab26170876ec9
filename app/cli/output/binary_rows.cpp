// How a RowFormat lays out the records of .npy and .ply.

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "app/cli/output/row_format.h"

namespace kouten::cli {
namespace {

/// The bytes of one number or flag, or of a name in UTF-32.
std::size_t binarySize(const Field& field) {
    switch (field.kind) {
        case FieldKind::Flag:
            return 1;
        case FieldKind::Index:
            return 4;
        case FieldKind::Name:
            return 4 * std::max<std::size_t>(field.width, 1);
        default:
            return 8;
    }
}

bool isWhole(FieldKind kind) {
    return kind == FieldKind::Index || kind == FieldKind::Serial;
}

std::string npyScalar(const Field& field) {
    if (field.kind == FieldKind::Name) {
        return fmt::format("'<U{}'", binarySize(field) / 4);
    }
    return field.kind == FieldKind::Flag
               ? "'|b1'"
               : fmt::format("'<{}{}'", isWhole(field.kind) ? 'i' : 'f', binarySize(field));
}

/// How many of the fields share the first one's step at this depth.
std::size_t groupSize(std::span<const Field> fields, std::size_t depth) {
    const std::string_view step = stepsOf(fields[0].name)[depth];
    return std::ranges::find_if(
               fields, [&](const Field& field) { return stepsOf(field.name)[depth] != step; }) -
           fields.begin();
}

/// NumPy's description of fields that share their first `depth` steps.
std::string npyType(std::span<const Field> fields, std::size_t depth) {
    std::string members;
    while (!fields.empty()) {
        const std::vector<std::string_view> steps = stepsOf(fields[0].name);
        std::span<const Field> item = fields.first(groupSize(fields, depth));
        fields = fields.subspan(item.size());

        std::string shape;
        std::size_t inner = depth + 1;
        if (inner < steps.size() && isListPlace(steps[inner])) {
            const std::size_t size = groupSize(item, inner++);
            shape = fmt::format("{},", item.size() / size);
            item = item.first(size);
        }
        const bool is_object = inner < steps.size();
        shape += !is_object && isVector(item[0].kind) ? "3," : "";
        members += fmt::format("{}('{}', {}{})", members.empty() ? "" : ", ", steps[depth],
                               is_object ? npyType(item, inner) : npyScalar(item[0]),
                               shape.empty() ? "" : ", (" + shape + ")");
    }
    return "[" + members + "]";
}

template <typename Number>
void appendNumbers(Number value, std::size_t count, std::string& bytes) {
    for (std::size_t i = 0; i < count; ++i) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
}

}  // namespace

void RowFormat::addToRecord(Column& column, std::size_t size, double null) {
    column.offset = null_record_.size();
    column.width = size;
    const std::size_t count = isVector(column.kind) ? 3 : 1;
    if (column.kind == FieldKind::Flag || column.kind == FieldKind::Name || isWhole(column.kind)) {
        null_record_.append(size, isWhole(column.kind) ? '\xFF' : '\0');
    } else if (size == sizeof(float)) {
        appendNumbers(static_cast<float>(null), count, null_record_);
    } else {
        appendNumbers(null, count, null_record_);
    }
}

void RowFormat::layOutNpy(const std::vector<Field>& fields) {
    const bool has_misses = std::ranges::count(fields, "hit", &Field::name) > 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        addToRecord(columns_[i], binarySize(fields[i]),
                    has_misses && fields[i].name == "distance" ? INFINITY : NAN);
    }
    header_ = npyType(fields, 0);
}

void RowFormat::layOutPly(const std::vector<Field>& fields, bool has_doubles) {
    // Some readers look for the position and the normal only at the start.
    for (const FieldKind kind : {FieldKind::Point, FieldKind::Direction}) {
        const auto index = static_cast<std::size_t>(std::ranges::find(fields, kind, &Field::kind) -
                                                    fields.begin());
        const bool is_point = kind == FieldKind::Point;
        const bool is_double = is_point && has_doubles;
        addToRecord(columns_.at(index), is_double ? 8 : 4, NAN);
        header_ += fmt::format("property {0} {1}x\nproperty {0} {1}y\nproperty {0} {1}z\n",
                               is_double ? "double" : "float", is_point ? "" : "n");
        least_fields_ = is_point ? index + 1 : least_fields_;
    }

    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Field& field = fields[i];
        columns_[i].is_shown = field.kind != FieldKind::Name && field.name != "hit";
        if (columns_[i].is_shown && !isVector(field.kind)) {
            // PLY has no integer of 64 bits.
            columns_[i].kind = field.kind == FieldKind::Serial ? FieldKind::Number : field.kind;
            addToRecord(columns_[i], binarySize(field), NAN);
            const std::string_view type = field.kind == FieldKind::Flag    ? "uchar"
                                          : field.kind == FieldKind::Index ? "int"
                                                                           : "double";
            header_ += fmt::format("property {} {}\n", type, field.name);
        }
    }
}

}  // namespace kouten::cli
