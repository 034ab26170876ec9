#pragma once

// Between the arrays and ids of the public functions, and the values inside.

#include <span>
#include <vector>

#include <kouten/graphics3d/arrays.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {

std::vector<double> toArray(const Vec3& vector);
Array2<double> toArray(const Corners& corners);

/// Each fails unless there are one to four.
Corners cornersOfArray(const Call& call, const Array2<double>& rows);
Corners cornersOfVectors(const Call& call, std::span<const int> vectors);

/// Fails unless a face that has the old corners can take the new ones.
void checkReplacement(const Call& call, const Corners& old, const Corners& replacement);

/// Sets a vector from each of the first corners.
void copyToVectors(const Call& call, const Corners& corners, std::span<const int> vectors);

/// Fails unless the model has a face of this index.
ModelObject& modelWithFace(const Call& call, int model, int face);

}  // namespace kouten::graphics3d
