#pragma once

#include <kouten/collision/motion.h>

#include "app/cli/input/input_file.h"

namespace kouten::cli {

/// Reads a trajectory in the TUM form: a line `time x y z qx qy qz qw` for each pose. Throws Error
/// with the line of a fault.
Path readPathFile(InputFile& input);

}  // namespace kouten::cli
