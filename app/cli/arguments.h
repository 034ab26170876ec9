#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace kouten::cli {

/// Sorts the words after a command's name into its flags, and its models with theirs.
/// Throws Error for a flag that is unknown, repeated, misplaced or without its value, and for too
/// few or too many models.
Invocation parseArguments(const Command& command, std::span<const std::string> words);

}  // namespace kouten::cli
