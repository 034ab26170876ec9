#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <kouten/core/geometry.h>

#include "models/src/readers/obj/statements.h"

namespace kouten::readers::obj {

/// The numbers of a `v`, `vt` or `vn` statement.
struct Numbers {
    /// The first of them, then zeros.
    std::array<double, 6> values{};
    std::size_t count = 0;

    Vec3 firstThree() const { return {values[0], values[1], values[2]}; }
};

/// Throws Error, with the bare cause, if a word is not a number. The numbers may not be finite.
Numbers readNumbers(std::string_view text);

/// The same for a `v` statement, whose first three numbers must make a valid point.
Numbers readPosition(std::string_view text);

/// Throws Error, with the bare cause, if a statement with an unknown keyword is the wreck of a
/// vertex or a face. To pass over it would lose that, and shift every later index.
void checkUnknownStatement(const Statement& statement);

}  // namespace kouten::readers::obj
