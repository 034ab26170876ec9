#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::cli {

/// The flags that were given, by their long names, as in "--from". Each reader is empty for a flag
/// that was not given, and throws an Error that names the flag for a value that it cannot take.
class FlagValues {
public:
    void add(std::string_view flag, const std::string& value) { values_.emplace_back(flag, value); }

    /// Each use of a flag that may repeat, in order.
    std::vector<FlagValues> each(std::string_view flag) const;

    bool isEmpty() const { return values_.empty(); }

    bool has(std::string_view flag) const { return text(flag).has_value(); }

    std::optional<std::string> text(std::string_view flag) const;

    /// Finite numbers between commas. `form` shows how many, as in "LO,HI".
    std::optional<std::vector<double>> numbers(std::string_view flag, std::string_view form) const;

    std::optional<double> number(std::string_view flag) const;
    std::optional<double> positiveNumber(std::string_view flag) const;

    /// No part of a point is larger than kMaxCoordinate. A direction is not zero.
    std::optional<Vec3> point(std::string_view flag) const;
    std::optional<Vec3> direction(std::string_view flag) const;

    std::optional<std::uint64_t> count(std::string_view flag, std::uint64_t least,
                                       std::uint64_t most) const;

    /// Two counts from 1 to `most`, as in 640x480.
    std::optional<std::array<int, 2>> size(std::string_view flag, int most) const;

    /// In decimal, or as 0xff or 0b101.
    std::optional<std::uint32_t> bits(std::string_view flag) const;

    /// The position of the value among `words`.
    std::optional<std::size_t> choice(std::string_view flag,
                                      std::initializer_list<std::string_view> words) const;

    /// Throws Error if `flag` is given together with one of `others`.
    void checkApart(std::string_view flag, std::initializer_list<std::string_view> others) const;

    /// Throws Error if one of `dependents` is given without `flag`.
    void checkPresentFor(std::string_view flag,
                         std::initializer_list<std::string_view> dependents) const;

    /// Throws the Error `--flag "value": cause`.
    [[noreturn]] void refuse(std::string_view flag, std::string_view cause) const;

private:
    std::optional<Vec3> vector(std::string_view flag) const;

    std::vector<std::pair<std::string, std::string>> values_;
};

}  // namespace kouten::cli
