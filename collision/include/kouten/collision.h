#pragma once

#include <kouten/collision/ball.h>
#include <kouten/collision/bounds.h>
#include <kouten/collision/collider.h>
#include <kouten/collision/falling_point.h>
#include <kouten/collision/hull.h>
#include <kouten/collision/manifold.h>
#include <kouten/collision/point_queries.h>
#include <kouten/collision/primitives.h>
#include <kouten/collision/ray.h>
#include <kouten/collision/ray_grid.h>
#include <kouten/collision/ray_queries.h>
#include <kouten/collision/scene.h>
#include <kouten/collision/shape.h>
#include <kouten/collision/sweep.h>
#include <kouten/collision/target.h>
#include <kouten/core.h>
