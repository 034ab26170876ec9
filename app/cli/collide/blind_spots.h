#pragma once

// What `collide` cannot see. A check that is blind should not pass in silence.

#include <span>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/shape.h>

#include "app/cli/model_arguments.h"

namespace kouten::cli {

void warnIfNoPairIsAdmitted(const Console& console, std::span<const PairFilter> filters);

/// Warns once of each file that has no area, or is inside out.
void warnOfModelsWithoutInside(const Console& console, std::span<const LoadedModel> models);

/// Whether both shapes are models, and a corner of `inner` is inside `outer`, closed or not.
bool windsRound(const Shape& outer, const Shape& inner);

}  // namespace kouten::cli
