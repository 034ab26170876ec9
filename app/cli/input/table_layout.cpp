#include "app/cli/input/table_layout.h"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// A vector's columns are one of these, followed by x, y and z. The first that is there wins.
using Prefixes = std::span<const std::string_view>;
constexpr std::array<std::string_view, 8> kOriginPrefixes{"o",     "origin",   "from", "",
                                                          "start", "position", "pos",  "p"};
constexpr std::array<std::string_view, 3> kDirectionPrefixes{"d", "dir", "direction"};
constexpr std::array<std::string_view, 5> kPointPrefixes{"", "point", "position", "pos", "p"};

/// "Origin X (mm)" becomes "originx".
std::string bareName(std::string_view cell) {
    std::string name = lowerCase(trimmed(cell.substr(0, cell.find_first_of("(["))));
    std::erase_if(name,
                  [](char c) { return std::string_view(" _./\n").find(c) != std::string::npos; });
    return name;
}

/// A bare name without hyphens, and without a unit or a word for "coordinate" after its axis:
/// "origin-xmm" becomes "originx". A sign stays, because a column "-z" does not hold z.
std::string withoutTrimmings(std::string name) {
    constexpr std::array<std::string_view, 9> kSuffixes{"m",  "mm",    "cm",         "km",  "in",
                                                        "ft", "coord", "coordinate", "座標"};
    if (!name.starts_with('-')) {
        std::erase(name, '-');
    }
    const std::size_t axis = name.find_last_of("xyz");
    if (axis != std::string::npos &&
        std::ranges::find(kSuffixes, name.substr(axis + 1)) != kSuffixes.end()) {
        name.resize(axis + 1);
    }
    return name;
}

std::size_t countAxes(const std::vector<std::string>& names, std::string_view prefix) {
    return static_cast<std::size_t>(std::ranges::count_if(std::string_view("xyz"), [&](char axis) {
        return std::ranges::find(names, std::string(prefix) + axis) != names.end();
    }));
}

/// The name that each number goes by among these columns, as far as they tell.
std::vector<std::string> chooseNames(const std::vector<std::string>& names, TableKind kind) {
    std::vector<std::string> chosen;
    const auto choose = [&](Prefixes prefixes) {
        const std::string_view best = *std::ranges::max_element(
            prefixes, {}, [&](std::string_view prefix) { return countAxes(names, prefix); });
        for (const char axis : {'x', 'y', 'z'}) {
            chosen.push_back(std::string(best) + axis);
        }
    };
    if (kind == TableKind::Rays) {
        choose(kOriginPrefixes);
        choose(kDirectionPrefixes);
    } else {
        choose(kPointPrefixes);
    }
    return chosen;
}

std::vector<std::string> namesOf(const Record& record, char separator) {
    std::vector<std::string> names;
    for (const std::string_view cell : record.cells) {
        // Between blanks, a unit in brackets looks like a cell of its own.
        if (separator != kBlanks || !(cell.starts_with('(') || cell.starts_with('['))) {
            names.push_back(bareName(cell));
        }
    }
    return names;
}

HeaderReading readNames(const std::vector<std::string>& names, std::string_view header,
                        char separator, TableKind kind) {
    TableLayout layout{.kind = kind, .width = names.size(), .header = std::string(header)};
    const std::vector<std::string> wanted = chooseNames(names, kind);
    std::size_t found = 0;
    std::string flaw;
    for (std::size_t value = wanted.size(); value-- > 0;) {
        const auto count = std::ranges::count(names, wanted[value]);
        layout.cells[value] =
            static_cast<std::size_t>(std::ranges::find(names, wanted[value]) - names.begin());
        found += count > 0 ? 1 : 0;
        if (count != 1) {
            flaw = fmt::format("the header has {} column named {}",
                               count == 0 ? "no" : "more than one", wanted[value]);
        }
    }

    if (!flaw.empty()) {
        return {.flaw = found >= 2 ? flaw : ""};
    }
    if (names.size() > wanted.size()) {
        layout.separator = separator;
    }
    return {.layout = layout};
}

}  // namespace

std::string_view rowNoun(TableKind kind) {
    return kind == TableKind::Rays ? "ray" : "point";
}

std::string_view valueName(TableKind kind, std::size_t value) {
    return kind == TableKind::Rays ? std::string_view("oxoyozdxdydz").substr(2 * value, 2)
                                   : std::string_view("xyz").substr(value, 1);
}

std::string valueNames(TableKind kind) {
    return kind == TableKind::Rays ? "ox oy oz dx dy dz" : "x y z";
}

std::size_t TableLayout::lastWantedCell() const {
    return *std::max_element(cells.begin(), cells.begin() + valueCount(kind));
}

HeaderReading readHeader(std::string_view text, TableKind kind) {
    HeaderReading closest;
    Record record;
    for (const char separator : kSeparators) {
        record.split(text, separator, valueCount(kind) - 1);
        if (record.has_stray_quote) {
            continue;
        }

        // Exact names come first, so that a column x_mm may stand beside x.
        std::vector<std::string> names = namesOf(record, separator);
        HeaderReading reading = readNames(names, record.text, separator, kind);
        if (!reading.layout) {
            std::ranges::transform(names, names.begin(), withoutTrimmings);
            reading = readNames(names, record.text, separator, kind);
        }
        if (reading.layout) {
            return reading;
        }
        if (closest.flaw.empty()) {
            closest = reading;
        }
    }
    return closest;
}

}  // namespace kouten::cli
