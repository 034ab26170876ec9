#include "models/src/readers/ply/ply_reader.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

struct PlyTypeNames {
    std::string_view name;
    std::string_view sized_name;
    std::size_t size;
};

/// In the order of NumberType.
constexpr auto kPlyTypes = std::to_array<PlyTypeNames>({{"char", "int8", 1},
                                                        {"uchar", "uint8", 1},
                                                        {"short", "int16", 2},
                                                        {"ushort", "uint16", 2},
                                                        {"int", "int32", 4},
                                                        {"uint", "uint32", 4},
                                                        {"int64", "int64", 8},
                                                        {"uint64", "uint64", 8},
                                                        {"float", "float32", 4},
                                                        {"double", "float64", 8}});

std::size_t sizeOfPlyType(NumberType type) {
    return kPlyTypes[static_cast<std::size_t>(type)].size;
}

NumberType plyTypeNamed(std::string_view word, const ByteStream& stream) {
    for (std::size_t i = 0; i < kPlyTypes.size(); ++i) {
        if (word == kPlyTypes[i].name || word == kPlyTypes[i].sized_name) {
            return static_cast<NumberType>(i);
        }
    }
    stream.refuse(fmt::format("{} is not a type of PLY", quote(word)));
}

}  // namespace

std::optional<std::size_t> PlyElement::find(std::initializer_list<std::string_view> names,
                                            bool is_list) const {
    for (std::size_t i = 0; i < properties.size(); ++i) {
        if (properties[i].length_type.has_value() == is_list &&
            std::ranges::count(names, properties[i].name) > 0) {
            return i;
        }
    }
    return std::nullopt;
}

PlyReader::PlyReader(ByteStream& stream) : stream_(stream) {
    readHeader();
    if (byte_order_) {
        stream_.startBinaryData();
    }
    checkCounts();
}

void PlyReader::readHeader() {
    constexpr std::size_t kMostHeaderLines = 100'000;

    bool has_format = false;
    while (const std::optional<std::string_view> line = stream_.takeLine()) {
        const std::string lower_line = lowerCase(*line);
        std::string_view words = lower_line;
        const std::string_view keyword = takeWord(words);
        if (keyword == "format") {
            const std::string_view format = takeWord(words);
            if (format == "binary_little_endian" || format == "binary_big_endian") {
                byte_order_ =
                    format == "binary_big_endian" ? std::endian::big : std::endian::little;
            } else if (format != "ascii") {
                stream_.refuse(fmt::format("{} is not a format of PLY", quote(format)));
            }
            has_format = true;
        } else if (keyword == "element") {
            const std::string_view name = takeWord(words);
            const std::optional<std::size_t> count = asCount(parseNumber(trimmed(words)));
            if (!count) {
                stream_.refuse(fmt::format("{} is not a count", quote(trimmed(words))));
            }
            elements_.push_back({std::string(name), *count});
        } else if (keyword == "property") {
            addProperty(words);
        } else if (keyword == "comment" && takeWord(words) == "texturefile") {
            textures_.push_back(toUtf8(trimmed(line->substr(line->size() - words.size()))));
        } else if (keyword == "end_header") {
            if (!has_format) {
                stream_.refuse("the header has no \"format\" line");
            }
            return;
        }
        if (stream_.line() > kMostHeaderLines) {
            break;
        }
    }
    stream_.refuse("the header has no \"end_header\" line; the file looks cut short");
}

void PlyReader::addProperty(std::string_view words) {
    if (elements_.empty()) {
        stream_.refuse("a property comes before any element");
    }
    PlyProperty property;
    std::string_view type = takeWord(words);
    if (type == "list") {
        property.length_type = plyTypeNamed(takeWord(words), stream_);
        type = takeWord(words);
    }
    property.type = plyTypeNamed(type, stream_);
    property.name = trimmed(words);
    elements_.back().properties.push_back(property);
}

void PlyReader::checkCounts() const {
    if (!stream_.sizeLeft()) {
        return;
    }

    // A number in text takes a digit and a blank, which the last may lack.
    std::size_t size_left = *stream_.sizeLeft() + (byte_order_ ? 0 : 1);
    for (const PlyElement& element : elements_) {
        std::size_t least_size = 0;
        for (const PlyProperty& property : element.properties) {
            least_size +=
                byte_order_ ? sizeOfPlyType(property.length_type.value_or(property.type)) : 2;
        }
        if (least_size > 0 && element.count > size_left / least_size) {
            stream_.refuse(
                fmt::format("the header counts {} of the element {}, more than the file "
                            "can hold; it looks cut short",
                            element.count, quote(element.name)));
        }
        size_left -= element.count * least_size;
    }
}

const PlyElement* PlyReader::next(PlyRecord& record) {
    while (element_ < elements_.size() &&
           (records_read_ == elements_[element_].count || elements_[element_].properties.empty())) {
        ++element_;
        records_read_ = 0;
    }
    if (element_ == elements_.size()) {
        if (!stream_.hasOnlyPaddingLeft()) {
            stream_.refuse("the file goes on after all that its header counts");
        }
        return nullptr;
    }
    while (!byte_order_ && rest_of_line_.empty()) {
        const std::optional<std::string_view> line = stream_.takeLine();
        if (!line) {
            refuseAsCutShort();
        }
        rest_of_line_ = trimmed(*line);
    }

    const PlyElement& element = elements_[element_];
    record.numbers.clear();
    record.starts.assign(1, 0);
    for (const PlyProperty& property : element.properties) {
        const std::optional<std::size_t> length =
            property.length_type ? asCount(takeNumber(*property.length_type)) : 1;
        if (!length) {
            stream_.refuse(
                fmt::format("the length of a list {} is no count", quote(property.name)));
        }
        for (std::size_t i = 0; i < *length; ++i) {
            record.numbers.push_back(takeNumber(property.type));
        }
        record.starts.push_back(record.numbers.size());
    }
    if (!rest_of_line_.empty()) {
        stream_.refuse(fmt::format("the line has more numbers than the header gives a {}",
                                   printable(element.name)));
    }
    ++records_read_;
    return &element;
}

double PlyReader::takeNumber(NumberType type) {
    if (!byte_order_) {
        return takeNumberOfLine(rest_of_line_, stream_);
    }
    const std::size_t size = sizeOfPlyType(type);
    const std::string_view bytes = stream_.peek(size);
    if (bytes.size() < size) {
        refuseAsCutShort();
    }
    stream_.skip(size);
    return numberAt(bytes.data(), type, *byte_order_);
}

void PlyReader::refuseAsCutShort() const {
    const PlyElement& element = elements_[element_];
    stream_.refuse(
        fmt::format("the file ends after {} of the {} of the element {}; it is cut short",
                    records_read_, element.count, quote(element.name)));
}

}  // namespace kouten::readers
