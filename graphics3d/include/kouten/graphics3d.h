#pragma once

#include <kouten/graphics3d/context.h>
