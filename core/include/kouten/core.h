#pragma once

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>
#include <kouten/core/image.h>
#include <kouten/core/placement.h>
