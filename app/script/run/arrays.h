#pragma once

// These throw Error where sizes do not fit.

#include <span>
#include <string>

#include "app/script/value.h"

namespace kouten::script {

/// As in `[2][3]`.
std::string describe(const Extents& extents);

void checkSameExtents(const Extents& a, const Extents& b);

/// Joins arrays of `rank` dimensions, or single values, into an array of one dimension more.
Value stackRows(std::span<const Value> rows, std::size_t rank);

/// Refuses rows that are empty, of which there could be any number.
std::size_t rowCountOf(const Value& array);

/// The part of an array of `rank` dimensions at an index of the first, which must be in range.
Value rowOf(const Value& array, std::size_t rank, std::size_t index);

/// Keeps what lies within both the old extents and the new. New places hold `item`.
void resize(Value& array, const Extents& extents, const Value& item);

/// Gives a variable of `rank` dimensions a new value. A single value fills an array, or becomes its
/// only item if it never had a size.
void store(Value& target, std::size_t rank, Value value, std::size_t value_rank);

}  // namespace kouten::script
