#include "app/script/libraries/rounding.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/run/number_text.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

enum class Rule : std::uint8_t { Up, Down, HalfUp, HalfDown, HalfEven };

struct RoundingMode {
    const char* name;
    Rule rule;

    /// Whether digits are counted from the first that is not zero, and not from the point.
    bool is_significant;
};

/// A mode's constant is its place here.
constexpr std::array<RoundingMode, 12> kRoundingModes{{
    {"UP", Rule::Up, false},
    {"DOWN", Rule::Down, false},
    {"HALF_UP", Rule::HalfUp, false},
    {"HALF_DOWN", Rule::HalfDown, false},
    {"HALF_EVEN", Rule::HalfEven, false},
    {"HALF_TO_EVEN", Rule::HalfEven, false},
    {"UP_SIGNIF", Rule::Up, true},
    {"DOWN_SIGNIF", Rule::Down, true},
    {"HALF_UP_SIGNIF", Rule::HalfUp, true},
    {"HALF_DOWN_SIGNIF", Rule::HalfDown, true},
    {"HALF_EVEN_SIGNIF", Rule::HalfEven, true},
    {"HALF_TO_EVEN_SIGNIF", Rule::HalfEven, true},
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

/// Rounds the decimal that the number prints as, so 2.675 is a tie.
double roundByMode(double number, int digits, int mode_index) {
    if (mode_index < 0 || mode_index >= std::ssize(kRoundingModes)) {
        throw Error(fmt::format("round: {} is no mode; use one such as HALF_UP", mode_index));
    }
    if (!std::isfinite(number) || number == 0) {
        return number;
    }
    const RoundingMode& mode = kRoundingModes[static_cast<std::size_t>(mode_index)];
    const Decimal decimal = decimalOf(number);
    const std::int64_t count = std::int64_t{digits} + (mode.is_significant ? 0 : decimal.point);
    if (count >= std::ssize(decimal.digits)) {
        return number;
    }

    const auto cut = static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
    std::int64_t kept = cut == 0 ? 0 : std::stoll(decimal.digits.substr(0, cut));
    const std::string dropped = std::string(count < 0 ? 1 : 0, '0') + decimal.digits.substr(cut);
    kept += roundsAway(mode.rule, dropped, kept) ? 1 : 0;
    const std::string text = fmt::format("{}e{}", number < 0 ? -kept : kept, decimal.point - count);
    return parseNumber(text).value_or(number);
}

double roundByName(double number, int digits, std::string_view name) {
    const auto mode = std::ranges::find(kRoundingModes, name, &RoundingMode::name);
    if (mode == kRoundingModes.end()) {
        throw Error(fmt::format("round: {} is no mode; use one such as HALF_UP", quote(name)));
    }
    return roundByMode(number, digits, static_cast<int>(mode - kRoundingModes.begin()));
}

}  // namespace

void bindRounding(Binder& bind) {
    for (int index = 0; const RoundingMode& mode : kRoundingModes) {
        bind.constant(mode.name, index++);
    }
    bind.function("round", roundByMode);
    bind.function("round", roundByName);
}

}  // namespace kouten::script
