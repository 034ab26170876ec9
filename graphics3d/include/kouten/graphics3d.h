#pragma once

// The VCSSL Graphics3D API, with its own names, ids and order of arguments. A wrong id, and any
// other bad argument, throws an Error that names the function, and changes nothing.
// Angles are in radians, and an argument whose name starts with `out` is written to.
//
// All kinds of object share one run of ids, from 1, and no id is used twice, so the message can say
// what a wrong one is.

#include <kouten/core/error.h>
#include <kouten/graphics3d/arrays.h>
#include <kouten/graphics3d/collision.h>
#include <kouten/graphics3d/context.h>
#include <kouten/graphics3d/coordinates.h>
#include <kouten/graphics3d/framework.h>
#include <kouten/graphics3d/graphics.h>
#include <kouten/graphics3d/graphics2d.h>
#include <kouten/graphics3d/gui.h>
#include <kouten/graphics3d/input.h>
#include <kouten/graphics3d/lights.h>
#include <kouten/graphics3d/materials.h>
#include <kouten/graphics3d/models.h>
#include <kouten/graphics3d/old_names.h>
#include <kouten/graphics3d/polygons.h>
#include <kouten/graphics3d/program.h>
#include <kouten/graphics3d/renderer.h>
#include <kouten/graphics3d/transforms.h>
#include <kouten/graphics3d/vectors.h>
#include <kouten/graphics3d/view.h>
#include <kouten/graphics3d/widgets.h>
