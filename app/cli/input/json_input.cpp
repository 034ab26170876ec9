#include "app/cli/input/json_input.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/input/text_lines.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// The members of a row, as columns. A flag is 0 or 1, and whatever else is no number is NaN.
struct JsonRow {
    std::vector<std::string> names;
    std::vector<double> values;

    void add(std::string name, const nlohmann::json& value) {
        names.push_back(std::move(name));
        values.push_back(value.is_number()    ? value.get<double>()
                         : value.is_boolean() ? static_cast<double>(value.get<bool>())
                                              : NAN);
    }

    double valueOf(const std::string& name) const {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? NAN : values[found - names.begin()];
    }
};

std::optional<JsonRow> parseJsonRow(std::string_view line) {
    const nlohmann::json object = nlohmann::json::parse(line, nullptr, false);
    if (!object.is_object()) {
        return std::nullopt;
    }
    JsonRow row;
    for (const auto& [name, value] : object.items()) {
        if (value.is_array() && value.size() == 3) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                row.add(fmt::format("{}_{}", name, "xyz"[axis]), value[axis]);
            }
        } else if (!value.is_null()) {
            row.add(name, value);
        }
    }
    return row;
}

class JsonReader : public TableReader {
public:
    JsonReader(InputFile& input, TableKind kind) : lines_(input), kind_(kind) {}

    /// They are those of the first row that is no miss.
    std::vector<std::string> keepOtherColumns() override {
        for (std::size_t start = 0; start < lines_.text().size() || !lines_.hasEnded();) {
            const std::string_view rest = lines_.text().substr(start);
            if (!hasWholeLine(rest)) {
                lines_.readMore();
                continue;
            }
            const std::string_view line = rest.substr(0, rest.find('\n'));
            const std::optional<JsonRow> row = parseJsonRow(line);
            if (!stripped(line, " \t").empty() && !(row && isMiss(*row, line))) {
                other_names_ = row ? namesAt(names_, otherColumns(names_, columns_.columns))
                                   : std::vector<std::string>();
                break;
            }
            start += line.size() + 1;
        }
        return other_names_;
    }

    void read(TableBlock& block) override {
        block = {};
        lines_.readMore();
        while (!lines_.text().empty() && hasWholeLine(lines_.text())) {
            const std::string_view line = lines_.text().substr(0, lines_.text().find('\n'));
            if (const std::optional<std::string> fault = addRow(line, block)) {
                block.fault = lines_.error(*fault).what();
                break;
            }
            lines_.skip(line);
        }
        block.is_last = block.fault || lines_.hasEnded();
    }

private:
    /// A line that is too long counts, so that it is refused at once.
    bool hasWholeLine(std::string_view text) const {
        return lines_.hasEnded() || text.find('\n') != std::string_view::npos ||
               text.size() > kMaxRecordSize;
    }

    /// Finds the row's columns, and tells whether it is one of ours that has no point.
    bool isMiss(const JsonRow& row, std::string_view line) {
        if (row.names != names_ || row.names.empty()) {
            names_ = row.names;
            columns_ = findColumns(names_, kind_);
        }
        return kind_ == TableKind::Points && columns_.columns.empty() && startsAsOurJsonRow(line);
    }

    /// Returns the fault of a bad row.
    std::optional<std::string> addRow(std::string_view line, TableBlock& block) {
        if (stripped(line, " \t").empty()) {
            return std::nullopt;
        }
        const std::optional<JsonRow> members =
            line.size() <= kMaxRecordSize ? parseJsonRow(line) : std::nullopt;
        if (!members) {
            return "JSON rows must be one object a line, of at most 1 MiB, and this line is none";
        }

        Row row{NAN, NAN, NAN};
        if (!isMiss(*members, line)) {
            if (!columns_.flaw.empty()) {
                return fmt::format("the object needs one member for each of {}, or {}",
                                   valueNames(kind_),
                                   kind_ == TableKind::Rays ? "origin and direction" : "a point");
            }
            row = kDefaultRow;
            for (const Column& column : columns_.columns) {
                row[column.value] = members->values[column.index];
            }
            if (std::optional<std::string> fault = findFault(row, kind_)) {
                return fault;
            }
        }
        block.rows.push_back(row);
        for (const std::string& name : other_names_) {
            block.others.push_back(members->valueOf(name));
        }
        return std::nullopt;
    }

    TextLines lines_;
    TableKind kind_;

    /// Of the latest row. Most rows have the names of the one before.
    std::vector<std::string> names_;
    NamedColumns columns_;

    std::vector<std::string> other_names_;
};

}  // namespace

std::unique_ptr<TableReader> openJson(InputFile& input, TableKind kind) {
    return std::make_unique<JsonReader>(input, kind);
}

bool startsAsOurJsonRow(std::string_view text) {
    return text.starts_with("{\"ray\":") || text.starts_with("{\"query\":");
}

}  // namespace kouten::cli
