#pragma once

// A command lists its fields once, and this lays them out as text, CSV, JSON Lines or binary
// records.

#include <cstddef>
#include <cstdint>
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

    /// A structured array, with the fields of JSON.
    Npy,

    /// A vertex for each row that has a point, with the row's other numbers as properties.
    Ply,
};

/// What a field holds. Text uses it to round and to align, and binary formats to choose a type.
enum class FieldKind {
    /// Something of a model, below 2^31.
    Index,

    /// The number of a ray or a step, of any size.
    Serial,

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

inline bool isVector(FieldKind kind) {
    return kind == FieldKind::Direction || kind == FieldKind::Point;
}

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

    /// For a Name: the bytes of the longest.
    std::size_t width = 0;

    /// For a Length or a Point that is not in the scene's units.
    std::optional<TextScale> scale = std::nullopt;
};

/// The steps of a field's name, outermost first.
std::vector<std::string_view> stepsOf(std::string_view name);

inline bool isListPlace(std::string_view step) {
    return step.front() >= '0' && step.front() <= '9';
}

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

        /// Of each number in a table or a binary record. In a table, those without decimals (-1)
        /// are written with an exponent.
        std::size_t width = 0;
        int decimals = 0;

        /// In a binary record.
        std::size_t offset = 0;
    };

    /// PLY needs one Point and one Direction, and has the point in float unless `has_doubles`.
    RowFormat(Format format, const std::vector<Field>& fields, const TextScale& scale = {},
              bool has_doubles = false);

    Format format() const { return format_; }

    bool isBinary() const { return !null_record_.empty(); }

    /// What goes above the rows. Its size does not depend on their count.
    std::string header(std::uint64_t row_count = 0) const;

    /// A binary row without any value: NaN, -1, false and no name. A miss has the distance inf.
    const std::string& nullRecord() const { return null_record_; }

    /// A binary row that ends before this many fields is left out.
    std::size_t leastFields() const { return least_fields_; }

    const std::vector<Column>& columns() const { return columns_; }

    SpelledName spell(std::string_view name) const;

private:
    void layOutRecord(const std::vector<Field>& fields);
    void layOutTable(const std::vector<Field>& fields, const TextScale& scale);
    void layOutCsv(const std::vector<Field>& fields);
    void layOutJson(const std::vector<Field>& fields);
    void layOutNpy(const std::vector<Field>& fields);
    void layOutPly(const std::vector<Field>& fields, bool has_doubles);
    void addToRecord(Column& column, std::size_t size, double null);

    Format format_;

    /// Of a binary format, only the part that describes the fields.
    std::string header_;

    std::string null_record_;
    std::size_t least_fields_ = 0;
    std::vector<Column> columns_;
};

}  // namespace kouten::cli
