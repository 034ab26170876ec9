// The vertices of a .ply, whether it is a cloud or a mesh.

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/input/binary_reader.h"
#include "models/src/readers/ply/ply_reader.h"

namespace kouten::cli {
namespace {

class PlyTableReader : public TableReader {
public:
    PlyTableReader(InputFile& input, TableKind kind) : input_(input), kind_(kind), reader_(input) {
        const auto found =
            std::ranges::find(reader_.elements(), "vertex", &readers::PlyElement::name);
        if (found == reader_.elements().end()) {
            throw Error(input.name(), "this PLY file has no vertices");
        }
        vertices_ = &*found;

        for (const readers::PlyProperty& property : vertices_->properties) {
            names_.push_back(property.length_type ? "" : property.name);
        }
        columns_ = requireColumns(input.name(), names_, kind);
    }

    std::vector<std::string> keepOtherColumns() override {
        others_ = otherColumns(names_, columns_);
        return namesAt(names_, others_);
    }

    void read(TableBlock& block) override {
        block.others.clear();
        block.rows.clear();
        block.fault.reset();
        block.is_last = false;
        try {
            while (block.rows.size() < kRowsPerBlock && !block.is_last) {
                const readers::PlyElement* element = reader_.next(record_);
                block.is_last = element == nullptr;
                if (element == vertices_) {
                    block.rows.push_back(takeRow());
                    for (const std::size_t index : others_) {
                        block.others.push_back(record_.value(index));
                    }
                }
            }
        } catch (const Error& error) {
            block.fault = error.what();
            block.is_last = true;
        }
    }

private:
    static constexpr std::size_t kRowsPerBlock = 2048;

    Row takeRow() {
        Row row = kDefaultRow;
        for (const Column& column : columns_) {
            row[column.value] = record_.value(column.index);
        }
        if (const std::optional<std::string> fault = checkBinaryRow(row, kind_)) {
            input_.refuse(fmt::format("{} {}: {}", rowNoun(kind_), rows_read_, *fault));
        }
        ++rows_read_;
        return row;
    }

    InputFile& input_;
    TableKind kind_;
    readers::PlyReader reader_;
    const readers::PlyElement* vertices_ = nullptr;
    std::vector<std::string> names_;
    std::vector<Column> columns_;
    std::vector<std::size_t> others_;
    readers::PlyRecord record_;
    std::uint64_t rows_read_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> openPly(InputFile& input, TableKind kind) {
    return std::make_unique<PlyTableReader>(input, kind);
}

}  // namespace kouten::cli
