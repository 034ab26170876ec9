#pragma once

#include <string>
#include <string_view>

#include "models/src/readers/obj/statements.h"

namespace kouten::readers::obj {

/// The corners of an `f` statement, spelt so that tinyobjloader reads them rightly. Those that are
/// so already are not copied; others are rewritten into `storage`. Throws Error, with the bare
/// cause, if they have no one reading.
std::string_view cleanCorners(std::string_view corners, std::string& storage);

/// Throws Error, with the bare cause, if the file was certainly cut in this `f` statement.
/// Otherwise says whether it may have been.
bool checkLastFace(const Statement& face);

}  // namespace kouten::readers::obj
