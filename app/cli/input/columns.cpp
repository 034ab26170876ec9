#include "app/cli/input/columns.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

using Names = std::vector<std::string>;

/// "Origin X (mm)" becomes "originx".
std::string bareName(const std::string& name) {
    std::string bare = lowerCase(name.substr(0, name.find_first_of("([")));
    std::erase_if(bare,
                  [](char c) { return c == ' ' || c == '_' || c == '.' || c == '/' || c == '\n'; });
    return bare;
}

/// "origin-xmm" becomes "originx". A sign stays, because a column "-z" does not hold z.
std::string withoutSuffix(std::string name) {
    if (!name.starts_with('-')) {
        std::erase(name, '-');
    }
    const std::size_t end = name.find("distance") == 3 ? std::string_view("mindistance").size()
                                                       : name.find_last_of("xyz") + 1;
    const std::string suffix = name.substr(end);
    const bool is_suffix = std::ranges::count(kUnits, suffix) > 0 || suffix == "coord" ||
                           suffix == "coordinate" || suffix == "座標";
    return is_suffix ? name.substr(0, end) : name;
}

/// Adds the names of a vector's three columns, with the first prefix that fits best.
void addVector(const Names& names, std::initializer_list<std::string> prefixes, Names& wanted) {
    const std::string best =
        *std::ranges::max_element(prefixes, {}, [&](const std::string& prefix) {
            return std::ranges::count_if(std::string_view("xyz"), [&](char axis) {
                return std::ranges::find(names, prefix + axis) != names.end();
            });
        });
    wanted.insert(wanted.end(), {best + 'x', best + 'y', best + 'z'});
}

}  // namespace

std::string_view valueName(TableKind kind, std::size_t value) {
    constexpr std::array<std::string_view, 8> kNames{"ox", "oy", "oz",           "dx",
                                                     "dy", "dz", "min_distance", "max_distance"};
    return kNames.at(value).substr(kind == TableKind::Rays ? 0 : 1);
}

std::optional<std::string> findFault(const Row& row, TableKind kind) {
    for (std::size_t value = 0; value < valueCount(kind); ++value) {
        if (value < 3 ? !(std::abs(row[value]) <= kMaxCoordinate) : !std::isfinite(row[value])) {
            return fmt::format("{} is {}, but must be finite{}", valueName(kind, value), row[value],
                               value < 3 ? " and at most 1e50 in size" : "");
        }
    }
    if (kind == TableKind::Rays && row[3] == 0 && row[4] == 0 && row[5] == 0) {
        return "the direction is zero";
    }
    if (!(0 <= row[6] && row[6] <= row[7])) {
        return fmt::format("the range is {} to {}, but needs 0 <= min_distance <= max_distance",
                           row[6], row[7]);
    }
    return std::nullopt;
}

std::optional<std::string> checkBinaryRow(Row& row, TableKind kind) {
    if (kind == TableKind::Points && !isFinite(Vec3(row[0], row[1], row[2]))) {
        row = {NAN, NAN, NAN};
        return std::nullopt;
    }
    return findFault(row, kind);
}

std::vector<Column> plainColumns(TableKind kind) {
    std::vector<Column> columns(valueCount(kind));
    for (std::size_t value = 0; value < columns.size(); ++value) {
        columns[value] = {value, value};
    }
    return columns;
}

std::vector<std::size_t> otherColumns(const Names& names, const std::vector<Column>& columns) {
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!names[index].empty() && std::ranges::count(columns, index, &Column::index) == 0) {
            others.push_back(index);
        }
    }
    return others;
}

Names namesAt(const Names& names, const std::vector<std::size_t>& indices) {
    Names chosen(indices.size());
    std::ranges::transform(indices, chosen.begin(), [&](std::size_t i) { return names[i]; });
    return chosen;
}

NamedColumns findColumns(const Names& names, TableKind kind) {
    Names exact(names.size());
    Names loose(names.size());
    std::ranges::transform(names, exact.begin(), bareName);
    std::ranges::transform(exact, loose.begin(), withoutSuffix);

    Names wanted;
    if (kind == TableKind::Rays) {
        addVector(loose, {"o", "origin", "from", "", "start", "position", "pos", "p"}, wanted);
        addVector(loose, {"d", "dir", "direction"}, wanted);
        wanted.insert(wanted.end(), {"mindistance", "maxdistance"});
    } else {
        addVector(loose, {"", "point", "position", "pos", "p"}, wanted);
    }

    NamedColumns found;
    for (std::size_t value = 0; value < wanted.size(); ++value) {
        // An exact name comes first, so that a column x_mm may stand beside x.
        const Names& among = std::ranges::count(exact, wanted[value]) > 0 ? exact : loose;
        const auto count = std::ranges::count(among, wanted[value]);
        if (count > 0) {
            const auto index = std::ranges::find(among, wanted[value]) - among.begin();
            found.columns.push_back({value, static_cast<std::size_t>(index)});
        }
        if (found.flaw.empty() && (count > 1 || (count == 0 && value < valueCount(kind)))) {
            found.flaw =
                fmt::format("the header has {} column named {}; it needs {}",
                            count == 0 ? "no" : "more than one", wanted[value], valueNames(kind));
        }
    }
    return found;
}

std::vector<Column> requireColumns(std::string_view file, const Names& names, TableKind kind) {
    const NamedColumns found = findColumns(names, kind);
    if (!found.flaw.empty()) {
        throw Error(file, found.flaw);
    }
    return found.columns;
}

}  // namespace kouten::cli
