// The Point Cloud Library's .pcd: lines that describe the fields, and then the points.

#include <lzf.h>

#include <array>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "app/cli/input/binary_reader.h"
#include "app/cli/input/record.h"
#include "app/cli/input/text_table.h"
#include "core/src/text/text.h"
#include "models/src/readers/words.h"

namespace kouten::cli {
namespace {

class PcdHeader {
public:
    explicit PcdHeader(InputFile& input) : input_(input) {
        for (std::size_t size = 0; !entries_.contains("data");) {
            const std::optional<std::string_view> line = input.takeLine();
            if (!line || (size += line->size() + 1) > kMaxRecordSize) {
                throw Error(input.name(), "the PCD header does not end in a DATA line");
            }
            std::string_view words = line->substr(0, line->find('#'));
            std::vector<std::string>& entry = entries_[lowerCase(readers::takeWord(words))];
            for (std::string_view word; !(word = readers::takeWord(words)).empty();) {
                entry.push_back(lowerCase(word));
            }
        }
    }

    std::string word(std::string_view key, std::size_t index = 0) const {
        const auto entry = entries_.find(lowerCase(key));
        if (entry == entries_.end() || index >= entry->second.size()) {
            throw Error(input_.name(),
                        fmt::format("the PCD header's {} is missing or too short", key));
        }
        return entry->second[index];
    }

    std::uint64_t count(std::string_view key, std::size_t index = 0) const {
        const std::optional<std::size_t> value = readers::asCount(parseNumber(word(key, index)));
        if (!value || *value > UINT32_MAX) {
            throw Error(input_.name(), fmt::format("the PCD header's {} is no count", key));
        }
        return *value;
    }

    /// In text, the layout counts cells instead of bytes.
    BinaryLayout layout(bool is_text) const {
        BinaryLayout layout;
        for (std::size_t i = 0; i == 0 || i < entries_.at("fields").size(); ++i) {
            const BinaryField field{.type = word("TYPE", i)[0],
                                    .size = is_text ? 1 : count("SIZE", i)};
            if (!layout.add(word("FIELDS", i), field,
                            entries_.contains("count") ? count("COUNT", i) : 1)) {
                throw Error(input_.name(), "a point is larger than 1 MiB, the limit");
            }
        }
        layout.row_count =
            entries_.contains("points") ? count("POINTS") : count("WIDTH") * count("HEIGHT");
        return layout;
    }

private:
    InputFile& input_;
    std::map<std::string, std::vector<std::string>> entries_;
};

/// The points are one block of LZF, after its size and theirs.
std::string decompress(InputFile& input, const BinaryLayout& layout) {
    // LZF spells at most 264 bytes in three.
    constexpr std::uint64_t kMaxRatio = 88;

    std::array<std::uint32_t, 2> sizes{};
    if (input.peek(sizeof sizes).size() >= sizeof sizes) {
        std::memcpy(sizes.data(), input.buffered().data(), sizeof sizes);
        input.skip(sizeof sizes);
    }
    const auto [packed_size, size] = sizes;
    if (size <= kMaxRatio * packed_size && layout.row_count <= size &&
        size == layout.row_count * layout.row_size &&
        input.peek(packed_size).size() >= packed_size) {
        std::string data(size, '\0');
        if (size == 0 ||
            lzf_decompress(input.buffered().data(), packed_size, data.data(), size) == size) {
            input.skip(packed_size);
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
        input.refuse(fmt::format("{} is not ascii, binary or binary_compressed", quote(storage)));
    }

    TextLayout text{.kind = kind,
                    .columns = requireColumns(input.name(), layout.names, kind),
                    .separator = kBlanks,
                    .header = "DATA ascii",
                    .width = layout.row_size,
                    .least_width = layout.row_size,
                    .has_missing_points = kind == TableKind::Points,
                    .row_count = layout.row_count};
    for (Column& column : text.columns) {
        column.index = layout.fields[column.index].offset;
    }
    text.names.resize(layout.row_size);
    for (std::size_t i = 0; i < layout.fields.size(); ++i) {
        text.names[layout.fields[i].offset] = layout.names[i];
    }
    return openText(input, kind, text);
}

}  // namespace kouten::cli
