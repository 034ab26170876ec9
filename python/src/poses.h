#pragma once

#include <glm/matrix.hpp>

#include <kouten/core/placement.h>

namespace kouten::python {

/// NumPy keeps a matrix row by row, and glm column by column.
inline Placement placementOf(const Mat4& rows) {
    return Placement::fromMatrix(glm::transpose(rows));
}

}  // namespace kouten::python
