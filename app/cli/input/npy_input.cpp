// NumPy's .npy: a Python dictionary that describes an array, and then the array.

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/input/binary_reader.h"
#include "core/src/platform/compiler.h"

namespace kouten::cli {
namespace {

/// A string, a word, or a list, tuple or dictionary of more. A dictionary has its keys and its
/// values in turn.
struct Literal {
    std::string_view word;
    std::vector<Literal> items;
};

class NpyHeader {
public:
    explicit NpyHeader(InputFile& input) : input_(input) {
        // After the magic come the version, and the length in two bytes or, from version 2, four.
        constexpr std::size_t kLengthAt = 8;
        check(input.peek(kLengthAt + 4).size() >= kLengthAt + 4);
        const std::size_t length_size = input.buffered()[kLengthAt - 2] == 1 ? 2 : 4;
        std::uint32_t length = 0;
        std::memcpy(&length, &input.buffered()[kLengthAt], length_size);
        input.skip(kLengthAt + length_size);

        check(length <= kMaxRecordSize && input.peek(length).size() >= length);
        rest_ = input.buffered().substr(0, length);
        input.skip(length);
        dictionary_ = readLiteral(0);
    }

    BinaryLayout layout(TableKind kind) const {
        BinaryLayout layout;
        const Literal& descr = entry("descr");
        std::vector<std::uint64_t> shape = shapeOf(entry("shape"));
        if (descr.word.empty()) {
            addFields(descr, "", 1, layout);
        } else if (shape.empty() || shape.back() != valueCount(kind)) {
            throw Error(input_.name(),
                        fmt::format("the array's shape is ({}), but {}s need (n, {})",
                                    fmt::join(shape, ", "), rowNoun(kind), valueCount(kind)));
        } else {
            shape.pop_back();
            for (std::size_t value = 0; value < valueCount(kind); ++value) {
                check(layout.add(std::string(valueName(kind, value)), fieldOf(descr.word), 1));
            }
        }

        if (entry("fortran_order").word == "True") {
            if (shape.size() > 1) {
                throw Error(input_.name(),
                            "a grid in Fortran order cannot be read row by row; save "
                            "numpy.ascontiguousarray of it");
            }
            layout.is_column_major = !descr.word.empty();
        }
        layout.row_count = product(shape);
        return layout;
    }

private:
    void check(bool is_sound) const {
        if (!is_sound) {
            throw Error(input_.name(),
                        "the header of this NumPy file is damaged, or past the limit of 1 MiB");
        }
    }

    /// What comes after any blanks, commas and colons.
    char next() {
        const std::size_t start = rest_.find_first_not_of(" \n,:");
        check(start != std::string_view::npos);
        rest_.remove_prefix(start);
        return rest_.front();
    }

    Literal readLiteral(int depth) {
        constexpr int kMaxDepth = 32;
        constexpr std::string_view kOpening = "([{";
        constexpr std::string_view kClosing = ")]}";

        Literal literal;
        const char first = next();
        if (const std::size_t bracket = kOpening.find(first); bracket != std::string_view::npos) {
            check(depth < kMaxDepth);
            for (rest_.remove_prefix(1); next() != kClosing[bracket];) {
                literal.items.push_back(readLiteral(depth + 1));
            }
            rest_.remove_prefix(1);
            return literal;
        }

        const std::size_t quotes = first == '\'' || first == '"' ? 1 : 0;
        const std::size_t end = quotes == 1 ? rest_.find(first, 1) : rest_.find_first_of(" ,)]}");
        check(end != std::string_view::npos && end > 0);
        literal.word = rest_.substr(quotes, end - quotes);
        rest_.remove_prefix(end + quotes);
        return literal;
    }

    const Literal& entry(std::string_view key) const {
        const auto found = std::ranges::find(dictionary_.items, key, &Literal::word);
        check(dictionary_.items.end() - found >= 2);
        return found[1];
    }

    /// Reads the digits that the text starts with.
    std::uint64_t countOf(std::string_view text) const {
        std::uint64_t count = 0;
        check(std::from_chars(text.data(), text.data() + text.size(), count).ec == std::errc());
        return count;
    }

    std::vector<std::uint64_t> shapeOf(const Literal& tuple) const {
        std::vector<std::uint64_t> shape;
        for (const Literal& side : tuple.items) {
            shape.push_back(countOf(side.word));
        }
        return shape;
    }

    std::uint64_t product(const std::vector<std::uint64_t>& factors) const {
        std::uint64_t result = 1;
        for (const std::uint64_t factor : factors) {
            check(tryMultiply(result, factor));
        }
        return result;
    }

    /// As in "<f8".
    BinaryField fieldOf(std::string_view type) const {
        check(type.size() >= 2);
        if (type[1] == 'O') {
            throw Error(input_.name(), "the array holds Python objects; save it as floats");
        }
        const std::uint64_t size = product({countOf(type.substr(2)), type[1] == 'U' ? 4U : 1U});
        return {.type = type[1], .size = size, .is_big_endian = type[0] == '>'};
    }

    /// Each field of a structured array is (name, type) or (name, type, shape). A type may be more
    /// fields. Those of a repeated type only take their room, as none is a column.
    void addFields(const Literal& fields, const std::string& prefix, std::uint64_t repeats,
                   BinaryLayout& layout) const {
        for (const Literal& field : fields.items) {
            check(field.items.size() >= 2);
            const std::string name = repeats == 1 ? prefix + std::string(field.items[0].word) : "-";
            const Literal& type = field.items[1];
            const std::uint64_t count =
                product({repeats, field.items.size() > 2 ? product(shapeOf(field.items[2])) : 1});
            if (type.word.empty()) {
                addFields(type, name.substr(0, kLongestPrefix) + "_", count, layout);
            } else {
                check(layout.add(name, fieldOf(type.word), count));
            }
        }
    }

    /// No column's name is longer, and names are copied for each member.
    static constexpr std::size_t kLongestPrefix = 32;

    InputFile& input_;
    std::string_view rest_;
    Literal dictionary_;
};

}  // namespace

std::unique_ptr<TableReader> openNpy(InputFile& input, TableKind kind) {
    return openBinary(input, kind, NpyHeader(input).layout(kind));
}

}  // namespace kouten::cli
