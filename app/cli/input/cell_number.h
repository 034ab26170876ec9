#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kouten::cli {

/// The decimal marks that a file has used so far. 1,500 is one and a half where decimals have
/// commas, and 1500 where they have points. So a file that has both marks, and a number that might
/// be grouped in thousands, has two readings.
struct DecimalMarks {
    bool point = false;
    bool comma = false;
    bool point_like_thousands = false;
    bool comma_like_thousands = false;

    bool areAmbiguous() const {
        return (point && comma_like_thousands) || (comma && point_like_thousands);
    }

    void add(const DecimalMarks& other);
};

/// Reads a cell that is one number, and notes its decimal mark.
std::optional<double> readCellNumber(std::string_view cell, char separator, DecimalMarks& marks);

/// The quick way through the usual line: exactly these numbers, plainly spelled, with one separator
/// and perhaps spaces between them. It agrees with readCellNumber wherever it succeeds.
bool readPlainLine(std::string_view line, char separator, std::span<double> numbers,
                   DecimalMarks& marks);

/// Why readCellNumber found no number, to follow the column's name in a message.
std::string describeBadCell(std::string_view cell);

}  // namespace kouten::cli
