#pragma once

// A check that has nothing to test should not pass in silence.

#include <span>

#include <kouten/collision/broad_phase.h>

#include "app/cli/model_arguments.h"

namespace kouten::cli {

void warnIfNoPairIsAdmitted(const Console& console, std::span<const PairFilter> filters);

/// Warns once of each file.
void warnOfModelsWithoutArea(const Console& console, std::span<const LoadedModel> models);

}  // namespace kouten::cli
