#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kouten::cli {

enum class TableKind { Rays, Points };

inline constexpr std::size_t kMaxRowValues = 6;

/// How many numbers make a row.
inline std::size_t valueCount(TableKind kind) {
    return kind == TableKind::Rays ? 6 : 3;
}

/// "ray" or "point".
std::string_view rowNoun(TableKind kind);

/// As in "ox".
std::string_view valueName(TableKind kind, std::size_t value);

/// As in "ox oy oz dx dy dz".
std::string valueNames(TableKind kind);

/// Where the numbers stand in each row of a ray or point file.
struct TableLayout {
    TableKind kind;

    /// Empty if the rows hold only the numbers. Then a row can be read in at most one way, so each
    /// may have a separator of its own.
    std::optional<char> separator;

    /// The cell of each number.
    std::array<std::size_t, kMaxRowValues> cells{0, 1, 2, 3, 4, 5};

    /// How many cells the header has, and its text.
    std::size_t width = 0;
    std::string header;

    /// A row may leave out notes at its end, but not numbers: if it has fewer cells than this, the
    /// one that is missing may be any, and the rest out of their columns.
    std::size_t least_width = 0;

    std::size_t lastWantedCell() const;
};

/// What a record says when it is read as a header.
struct HeaderReading {
    std::optional<TableLayout> layout;

    /// Without a layout: why it is no header, if it comes close to being one.
    std::string flaw;
};

/// Reads the first record of `text`.
HeaderReading readHeader(std::string_view text, TableKind kind);

}  // namespace kouten::cli
