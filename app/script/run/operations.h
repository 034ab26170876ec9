#pragma once

// Conversions and operators. They throw Error for a division by zero, for text that is no number,
// and for arrays whose sizes differ.

#include "app/script/syntax.h"

namespace kouten::script {

/// An array is converted item by item.
Value convert(const Value& value, const Type& from, Base to);

/// Both sides are single values of the type `work`. Ints wrap round.
Value apply(Operator op, Base work, const Value& left, const Value& right);

/// Item by item. One side may be a single value.
Value applyToArrays(Operator op, Base work, const Value& left, std::size_t left_rank,
                    const Value& right, std::size_t right_rank);

Value join(const Value& strings, std::string_view separator);

}  // namespace kouten::script
