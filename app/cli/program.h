#pragma once

#include <span>
#include <string>

#include "app/cli/console.h"

namespace kouten::cli {

/// Runs `kouten WORDS...` and returns its exit status. Errors are reported, not thrown.
int runProgram(std::span<const std::string> words, const Console& console);

}  // namespace kouten::cli
