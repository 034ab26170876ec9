#pragma once

// A model that is made from polygons shares them. Each side keeps its own copy of a face, as the
// model's are packed for drawing and for rays, so each call that changes one passes that on.

#include <cstddef>
#include <span>

#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {

int addModelOfPolygons(const Call& call, std::span<const int> polygons);

/// Only models and polygons have anything to pass on.
template <typename T>
void passOnChanges(const Call& /*call*/, int /*id*/) {}

template <>
void passOnChanges<PolygonObject>(const Call& call, int id);

template <>
void passOnChanges<ModelObject>(const Call& call, int id);

void passOnChangesOfFace(const Call& call, int model, std::size_t face);

}  // namespace kouten::graphics3d
