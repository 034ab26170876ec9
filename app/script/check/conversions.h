#pragma once

// Which types turn into which, and how gladly.

#include <cstdint>
#include <optional>

#include "app/script/syntax.h"

namespace kouten::script {

/// Of converting arguments. Any number of one kind of conversion costs less than one of the next.
using Cost = std::uint64_t;

inline constexpr Cost kWideningCost = 1;
inline constexpr Cost kNarrowingCost = Cost{1} << 13;
inline constexpr Cost kToTextCost = Cost{1} << 26;
inline constexpr Cost kFromTextCost = Cost{1} << 39;

/// Of taking an array for its one element.
inline constexpr Cost kOnlyItemCost = Cost{1} << 52;

/// Empty if there is no implicit conversion.
std::optional<Cost> conversionCost(const Type& from, const Type& to);

/// The type that two values are brought to, to stand side by side. Empty if there is none.
std::optional<Type> commonType(const Type& a, const Type& b);

/// Makes a checked expression the only operand of a new one, which takes its place.
void enclose(Expression& expression, ExpressionKind kind, Type type);

/// Makes a checked expression yield another type. Throws ScriptError if that takes a cast, or more.
void convertTo(Expression& expression, const Type& type);

}  // namespace kouten::script
