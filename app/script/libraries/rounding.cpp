#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/libraries/standard.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

enum class Rule : std::uint8_t { Up, Down, HalfUp, HalfDown, HalfEven };

struct RoundingMode {
    const char* name;
    int constant;
    Rule rule;

    /// Whether digits are counted from the first that is not zero, and not from the point.
    bool is_significant;
};

constexpr std::array<RoundingMode, 10> kRoundingModes{{
    {"UP", 21, Rule::Up, false},
    {"DOWN", 22, Rule::Down, false},
    {"HALF_UP", 23, Rule::HalfUp, false},
    {"HALF_DOWN", 24, Rule::HalfDown, false},
    {"HALF_TO_EVEN", 25, Rule::HalfEven, false},
    {"UP_SIGNIF", 1, Rule::Up, true},
    {"DOWN_SIGNIF", 2, Rule::Down, true},
    {"HALF_UP_SIGNIF", 3, Rule::HalfUp, true},
    {"HALF_DOWN_SIGNIF", 4, Rule::HalfDown, true},
    {"HALF_TO_EVEN_SIGNIF", 5, Rule::HalfEven, true},
}};

/// `dropped` is the digits of a fraction above zero, without zeros at its end.
bool roundsAway(Rule rule, std::string_view dropped, std::int64_t kept) {
    if (rule == Rule::Up || rule == Rule::Down) {
        return rule == Rule::Up;
    }
    if (dropped != "5") {
        return dropped > "5";
    }
    return rule == Rule::HalfUp || (rule == Rule::HalfEven && kept % 2 == 1);
}

/// Rounds the exact binary value, so 2.675 is just below a tie.
double roundByMode(double number, int digits, int constant) {
    // Rounding to more digits gives the same double again.
    constexpr std::int64_t kMostDigits = 17;

    const auto* const mode = std::ranges::find(kRoundingModes, constant, &RoundingMode::constant);
    if (mode == kRoundingModes.end()) {
        throw Error(fmt::format("round: {} is no mode; use one such as HALF_UP", constant));
    }
    if (!std::isfinite(number) || number == 0) {
        return number;
    }

    const Decimal decimal = exactDecimalOf(number);
    const std::int64_t count = std::int64_t{digits} + (mode->is_significant ? 0 : decimal.point);
    if (count >= std::ssize(decimal.digits) || count > kMostDigits) {
        return number;
    }

    const auto cut = static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
    std::int64_t kept = cut == 0 ? 0 : std::stoll(decimal.digits.substr(0, cut));
    const std::string dropped = std::string(count < 0 ? 1 : 0, '0') + decimal.digits.substr(cut);
    kept += roundsAway(mode->rule, dropped, kept) ? 1 : 0;
    const std::string text = fmt::format("{}e{}", number < 0 ? -kept : kept, decimal.point - count);
    return parseNumber(text).value_or(number);
}

double roundByName(double number, int digits, std::string_view name) {
    const auto mode = std::ranges::find(kRoundingModes, name, &RoundingMode::name);
    if (mode == kRoundingModes.end()) {
        throw Error(fmt::format("round: {} is no mode; use one such as HALF_UP", quote(name)));
    }
    return roundByMode(number, digits, mode->constant);
}

}  // namespace

void bindRounding(Binder& bind) {
    for (const RoundingMode& mode : kRoundingModes) {
        bind.constant(mode.name, mode.constant);
    }
    bind.function("round", roundByMode);
    bind.function("round", roundByName);
}

}  // namespace kouten::script
