#pragma once

// What a row of a ray or point file holds, in any format.

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kouten::cli {

enum class TableKind { Rays, Points };

/// A ray's origin, direction, and least and greatest distance. A point is the first three, which
/// are NaN if its file marks it as missing.
using Row = std::array<double, 8>;

inline constexpr Row kDefaultRow{0, 0, 0, 0, 0, 0, 0, std::numeric_limits<double>::infinity()};

/// Those that a header may name. None is applied.
inline constexpr std::array<std::string_view, 7> kUnits{"m", "mm", "cm", "km", "in", "ft", "µm"};

/// How many numbers every row must give.
inline std::size_t valueCount(TableKind kind) {
    return kind == TableKind::Rays ? 6 : 3;
}

inline std::string_view rowNoun(TableKind kind) {
    return kind == TableKind::Rays ? "ray" : "point";
}

inline std::string_view valueNames(TableKind kind) {
    return kind == TableKind::Rays ? "ox oy oz dx dy dz" : "x y z";
}

/// As in "ox".
std::string_view valueName(TableKind kind, std::size_t value);

/// Why a row is no ray or no point, if it is none.
std::optional<std::string> findFault(const Row& row, TableKind kind);

/// The same for a binary file, where a point that is not finite is a missing one, and is made NaN.
std::optional<std::string> checkBinaryRow(Row& row, TableKind kind);

/// That number `value` of each row is in column `index` of the file.
struct Column {
    std::size_t value = 0;
    std::size_t index = 0;
};

/// Those of a file that holds only the numbers, in their usual order.
std::vector<Column> plainColumns(TableKind kind);

/// The indices of the named columns that are not among `columns`.
std::vector<std::size_t> otherColumns(const std::vector<std::string>& names,
                                      const std::vector<Column>& columns);

std::vector<std::string> namesAt(const std::vector<std::string>& names,
                                 const std::vector<std::size_t>& indices);

struct NamedColumns {
    /// In the order of their values.
    std::vector<Column> columns;

    /// Says which column is missing or named twice, if one is.
    std::string flaw;
};

NamedColumns findColumns(const std::vector<std::string>& names, TableKind kind);

/// The same, but a flaw throws Error.
std::vector<Column> requireColumns(std::string_view file, const std::vector<std::string>& names,
                                   TableKind kind);

}  // namespace kouten::cli
