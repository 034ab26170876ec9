// The Point Cloud Library's .pcd: lines that describe the fields, and then the points.

#include <lzf.h>

#include <array>
#include <cmath>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "app/cli/input/binary_reader.h"
#include "app/cli/input/record.h"
#include "app/cli/input/text_reader.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

class PcdHeader {
public:
    explicit PcdHeader(InputFile& input) : input_(input) {
        Record record;
        for (std::size_t size = 0; !entries_.contains("data"); ++line_count_) {
            while (input.buffered().find('\n') == std::string_view::npos && input.buffered().size() <= kMaxRecordSize && input.readMore()) {
            }
            const std::string_view line = firstLine(input.buffered());
            size += line.size() + 1;
            if (input.buffered().empty() || size > kMaxRecordSize) {
                throw Error(input.name(), "the PCD header does not end in a DATA line");
            }
            record.split(line.substr(0, line.find_first_of("\r#")), kBlanks);
            for (std::size_t i = 1; i < record.cells.size(); ++i) {
                entries_[lowerCase(record.cells[0].text)].emplace_back(record.cells[i].text);
            }
            input.consume(std::min(line.size() + 1, input.buffered().size()));
        }
    }

    std::size_t lineCount() const { return line_count_; }

    std::size_t fieldCount() const { return entries_.contains("fields") ? entries_.at("fields").size() : 1; }

    std::string word(std::string_view key, std::size_t index = 0) const {
        const auto entry = entries_.find(lowerCase(key));
        if (entry == entries_.end() || index >= entry->second.size()) {
            throw Error(input_.name(), fmt::format("the PCD header's {} is missing or too short", key));
        }
        return lowerCase(entry->second[index]);
    }

    std::uint64_t count(std::string_view key, std::size_t index = 0) const {
        const double value = parseNumber(word(key, index)).value_or(-1);
        if (!(value >= 0 && value <= UINT32_MAX && value == std::floor(value))) {
            throw Error(input_.name(), fmt::format("the PCD header's {} is no count", key));
        }
        return static_cast<std::uint64_t>(value);
    }

    /// In text, the layout counts cells instead of bytes.
    BinaryLayout layout(bool is_text) const {
        BinaryLayout layout;
        for (std::size_t i = 0; i < fieldCount(); ++i) {
            const BinaryField field{.type = word("TYPE", i)[0], .size = is_text ? 1 : count("SIZE", i)};
            if (!layout.add(word("FIELDS", i), field, entries_.contains("count") ? count("COUNT", i) : 1)) {
                throw Error(input_.name(), "a point is larger than 1 MiB, the limit");
            }
        }
        layout.row_count = entries_.contains("points") ? count("POINTS") : count("WIDTH") * count("HEIGHT");
        return layout;
    }

private:
    InputFile& input_;
    std::map<std::string, std::vector<std::string>> entries_;
    std::size_t line_count_ = 0;
};

/// The points are one block of LZF, after its size and theirs.
std::string decompress(InputFile& input, const BinaryLayout& layout) {
    // LZF spells at most 264 bytes in three.
    constexpr std::uint64_t kMaxRatio = 88;

    std::array<std::uint32_t, 2> sizes{};
    if (input.fill(sizeof sizes)) {
        std::memcpy(sizes.data(), input.buffered().data(), sizeof sizes);
        input.consume(sizeof sizes);
    }
    const auto [packed_size, size] = sizes;
    if (size <= kMaxRatio * packed_size && layout.row_count <= size && size == layout.row_count * layout.row_size && input.fill(packed_size)) {
        std::string data(size, '\0');
        if (size == 0 || lzf_decompress(input.buffered().data(), packed_size, data.data(), size) == size) {
            input.consume(packed_size);
            return data;
        }
    }
    throw Error(input.name(), "the compressed points are damaged or cut short");
}

}  // namespace

std::unique_ptr<TableReader> openPcd(InputFile& input, TableKind kind) {
    const PcdHeader header(input);
    const std::string storage = header.word("DATA");
    BinaryLayout layout = header.layout(storage == "ascii");
    if (storage == "binary") {
        return openBinary(input, kind, layout);
    }
    if (storage == "binary_compressed") {
        layout.is_column_major = true;
        return openBinary(input, kind, layout, decompress(input, layout));
    }
    if (storage != "ascii") {
        throw Error(input.name(), header.lineCount(), fmt::format("{} is not ascii, binary or binary_compressed", quote(storage)));
    }

    TextLayout text{.kind = kind,
                    .columns = requireColumns(input.name(), layout.names, kind),
                    .separator = kBlanks,
                    .header = "DATA ascii",
                    .width = layout.row_size,
                    .least_width = layout.row_size,
                    .has_missing_points = kind == TableKind::Points};
    for (Column& column : text.columns) {
        column.index = layout.fields[column.index].offset;
    }
    return std::make_unique<TextReader>(input, text, header.lineCount(), layout.row_count);
}

}  // namespace kouten::cli
