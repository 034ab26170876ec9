#pragma once

// A command lists its fields once, and this lays them out as text, CSV or JSON Lines.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kouten::cli {

enum class Format {
    /// Text for one row: a line for each field.
    Record,

    /// Text for many rows: a line for each, in columns.
    Table,

    Csv,
    Json,
};

/// What a field holds. Text uses it to round and to align.
enum class FieldKind {
    Index,
    Flag,
    Name,

    /// A number of any size, such as an area.
    Number,

    /// A number from -1 to 1, and a vector of them.
    Fraction,
    Direction,

    /// A number in the scene's units, and a vector of them.
    Length,
    Point,
};

/// Text leaves out what would be clutter. CSV and JSON have every field.
enum class InText { Always, RecordOnly, Never };

/// The sizes that text must be able to show. Rows are streamed, so the columns are fixed first.
struct TextScale {
    /// The size of the smallest object, of which six digits are shown.
    double detail = 1;

    /// The largest coordinate expected.
    double extent = 1;
};

struct Field {
    /// "sphere.center" is the member `center` of the object `sphere`, and `sphere_center` in CSV.
    /// The members of an object must be neighbours. A number, as in "axes.0", is a place in a list.
    std::string name;

    FieldKind kind;
    InText in_text = InText::Always;

    /// The width in a table, if the name and the kind do not ask for more.
    std::size_t width = 0;

    /// For a Length or a Point that is not in the scene's units.
    std::optional<TextScale> scale = std::nullopt;
};

/// Adds a list of at most `most` items, which a table leaves out. An item is an object with these
/// members, or a plain value if its one member has no name. CSV has cells for every item. A list
/// that is a row's last field may be shorter, or empty: just end the row.
void addList(std::vector<Field>& fields, std::string_view name, std::size_t most,
             const std::vector<Field>& members);

/// A name from a file, made safe for one format.
struct SpelledName {
    std::string text;
};

class RowFormat {
public:
    /// What a RowWriter needs to know of a field.
    struct Column {
        FieldKind kind;
        bool is_shown = true;

        /// What goes before the value, and what ends a row whose last field this is.
        std::string before;
        std::string row_end;

        /// What stands for a value that is null.
        std::string null;

        /// Of each number in a table. Without decimals (-1) they are written with an exponent.
        std::size_t width = 0;
        int decimals = 0;
    };

    RowFormat(Format format, const std::vector<Field>& fields, const TextScale& scale = {});

    Format format() const { return format_; }

    /// The line above the rows, if this format has one.
    const std::string& header() const { return header_; }

    const std::vector<Column>& columns() const { return columns_; }

    SpelledName spell(std::string_view name) const;

private:
    void layOutRecord(const std::vector<Field>& fields);
    void layOutTable(const std::vector<Field>& fields, const TextScale& scale);
    void layOutCsv(const std::vector<Field>& fields);
    void layOutJson(const std::vector<Field>& fields);

    Format format_;
    std::string header_;
    std::vector<Column> columns_;
};

}  // namespace kouten::cli
