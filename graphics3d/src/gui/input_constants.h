#pragma once

#include <string>
#include <utility>
#include <vector>

namespace kouten::graphics3d {

/// The names and values of the KEY_ and MOUSE_ constants, for the interpreter.
std::vector<std::pair<std::string, int>> inputConstants();

}  // namespace kouten::graphics3d
