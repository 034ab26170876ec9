#include "app/cli/flag_values.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/input/record.h"
#include "app/stage/numbers.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// A whole number from `least` to `most`, which may be spelled 1e6.
std::optional<std::uint64_t> parseCount(std::string_view text, std::uint64_t least,
                                        std::uint64_t most) {
    const std::optional<double> value = parseNumber(trimmed(text));
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most)) {
        return std::nullopt;
    }
    return static_cast<std::uint64_t>(*value);
}

}  // namespace

std::vector<FlagValues> FlagValues::each(std::string_view flag) const {
    std::vector<FlagValues> uses;
    for (const auto& [name, value] : values_) {
        if (name == flag) {
            uses.emplace_back().add(name, value);
        }
    }
    return uses;
}

std::optional<std::string> FlagValues::text(std::string_view flag) const {
    for (const auto& [name, value] : values_) {
        if (name == flag) {
            return value;
        }
    }
    return std::nullopt;
}

std::optional<std::vector<double>> FlagValues::numbers(std::string_view flag,
                                                       std::string_view form) const {
    const std::optional<std::string> value = text(flag);
    if (!value) {
        return std::nullopt;
    }

    const auto commas = std::ranges::count(form, ',');
    if (std::ranges::count(*value, ',') != commas || trimmed(*value).ends_with(',')) {
        refuse(flag, commas == 0 ? "expected one number, with a decimal point"
                                 : fmt::format("expected {} numbers, as {} without spaces",
                                               commas + 1, form));
    }

    std::vector<double> result;
    for (std::size_t start = 0; start <= value->size();) {
        const std::size_t end = std::min(value->find(',', start), value->size());
        const std::string_view part = trimmed(std::string_view(*value).substr(start, end - start));
        const std::optional<double> parsed = parseNumber(part);
        if (!parsed || !std::isfinite(*parsed)) {
            refuse(flag, fmt::format("{} is not a {}number", commas == 0 ? "this" : quote(part),
                                     parsed ? "finite " : ""));
        }
        result.push_back(*parsed);
        start = end + 1;
    }
    return result;
}

std::optional<double> FlagValues::number(std::string_view flag) const {
    const auto parts = numbers(flag, "N");
    return parts ? std::optional(parts->front()) : std::nullopt;
}

std::optional<double> FlagValues::positiveNumber(std::string_view flag) const {
    const std::optional<double> value = number(flag);
    if (value && (*value <= 0 || *value > kMaxCoordinate)) {
        refuse(flag, *value <= 0 ? "must be above 0" : "must be at most 1e50");
    }
    return value;
}

std::optional<Vec3> FlagValues::vector(std::string_view flag) const {
    const auto parts = numbers(flag, "x,y,z");
    return parts ? std::optional(Vec3((*parts)[0], (*parts)[1], (*parts)[2])) : std::nullopt;
}

std::optional<Vec3> FlagValues::point(std::string_view flag) const {
    const std::optional<Vec3> value = vector(flag);
    if (value && !isValidPoint(*value)) {
        refuse(flag, "each coordinate must be at most 1e50 in size");
    }
    return value;
}

std::optional<Vec3> FlagValues::direction(std::string_view flag) const {
    const std::optional<Vec3> value = vector(flag);
    if (value == Vec3(0)) {
        refuse(flag, "a direction must not be zero");
    }
    return value;
}

std::optional<std::uint64_t> FlagValues::count(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
    const std::optional<std::string> value = text(flag);
    if (!value) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> result = parseCount(*value, least, most);
    if (!result) {
        refuse(flag, fmt::format("expected a whole number from {} to {}", least,
                                 app::withThousands(most)));
    }
    return result;
}

std::optional<std::array<int, 2>> FlagValues::size(std::string_view flag, int most) const {
    const std::optional<std::string> value = text(flag);
    if (!value) {
        return std::nullopt;
    }
    const std::size_t cross = value->find_first_of("xX");
    if (cross == std::string::npos) {
        refuse(flag, "expected two whole numbers with an x between them, as in 64x48");
    }
    const auto first = parseCount(value->substr(0, cross), 1, most);
    const auto second = parseCount(value->substr(cross + 1), 1, most);
    if (!first || !second) {
        refuse(flag, fmt::format("each side must be a whole number from 1 to {}",
                                 app::withThousands(most)));
    }
    return std::array{static_cast<int>(*first), static_cast<int>(*second)};
}

std::optional<std::uint32_t> FlagValues::bits(std::string_view flag) const {
    const std::optional<std::string> value = text(flag);
    if (!value) {
        return std::nullopt;
    }

    const std::optional<std::uint32_t> result = app::parseBits(*value);
    if (!result) {
        refuse(flag, "expected up to 32 bits, as in 5, 0b101 or 0xff");
    }
    return result;
}

std::optional<std::size_t> FlagValues::choice(std::string_view flag,
                                              std::initializer_list<std::string_view> words) const {
    const std::optional<std::string> value = text(flag);
    if (!value) {
        return std::nullopt;
    }

    std::string list;
    std::size_t position = 0;
    for (const std::string_view word : words) {
        if (word == lowerCase(*value)) {
            return position;
        }
        ++position;
        list.append(position == 1 ? "" : position == words.size() ? " or " : ", ").append(word);
    }
    refuse(flag, "expected " + list);
}

void FlagValues::checkApart(std::string_view flag,
                            std::initializer_list<std::string_view> others) const {
    for (const std::string_view other : others) {
        if (has(flag) && has(other)) {
            throw Error(fmt::format("{} and {} cannot be used together", flag, other));
        }
    }
}

void FlagValues::checkPresentFor(std::string_view flag,
                                 std::initializer_list<std::string_view> dependents) const {
    for (const std::string_view dependent : dependents) {
        if (has(dependent) && !has(flag)) {
            throw Error(fmt::format("{} needs {}", dependent, flag));
        }
    }
}

void FlagValues::refuse(std::string_view flag, std::string_view cause) const {
    throw Error(fmt::format("{} {}: {}", flag, quote(text(flag).value_or("")), cause));
}

}  // namespace kouten::cli
