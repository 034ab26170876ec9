#pragma once

#include <kouten/core.h>
#include <kouten/models/measure.h>
#include <kouten/models/mesh.h>
#include <kouten/models/model.h>
#include <kouten/models/obj.h>
#include <kouten/models/shapes.h>
#include <kouten/models/texture.h>
