#pragma once

// The syntax of PLY, which models and point clouds share.

#include <bit>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/src/readers/byte_stream.h"

namespace kouten::readers {

struct PlyProperty {
    /// In lower case.
    std::string name;

    NumberType type = NumberType::Float32;

    /// Only a list has one.
    std::optional<NumberType> length_type;
};

struct PlyElement {
    /// The index of the first property that has one of these names, and is a list or not as asked.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names,
                                    bool is_list = false) const;

    /// In lower case.
    std::string name;

    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

/// One vertex, face or the like. Its numbers need not be finite.
struct PlyRecord {
    double value(std::size_t property) const { return numbers[starts[property]]; }

    std::span<const double> list(std::size_t property) const {
        return {numbers.data() + starts[property], numbers.data() + starts[property + 1]};
    }

    /// Those of a property run from its start to the next one's.
    std::vector<double> numbers;
    std::vector<std::size_t> starts;
};

/// Reads a text or binary file record by record, and holds only one. Throws Error for a broken one.
class PlyReader {
public:
    /// Reads the header. If the stream's size is known, counts that it cannot hold are refused.
    explicit PlyReader(ByteStream& stream);

    const std::vector<PlyElement>& elements() const { return elements_; }

    /// The files of "comment TextureFile" lines.
    const std::vector<std::string>& textures() const { return textures_; }

    /// Reads the next record, and returns the element that it is of. After the last it returns
    /// null, having checked that the file ends there.
    const PlyElement* next(PlyRecord& record);

private:
    void readHeader();
    void addProperty(std::string_view words);
    void checkCounts() const;
    double takeNumber(NumberType type);
    [[noreturn]] void refuseAsCutShort() const;

    ByteStream& stream_;
    std::vector<PlyElement> elements_;
    std::vector<std::string> textures_;

    /// Text has none.
    std::optional<std::endian> byte_order_;

    std::size_t element_ = 0;
    std::size_t records_read_ = 0;
    std::string_view rest_of_line_;
};

}  // namespace kouten::readers
