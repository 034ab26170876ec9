#pragma once

#include <string>
#include <string_view>

#include "app/cli/command.h"

namespace kouten::cli {

std::string programHelp();
std::string commandHelp(const Command& command);

/// One line that says what was probably meant.
std::string describeUnknownCommand(std::string_view word);
std::string describeUnknownFlag(const Command& command, std::string_view word);

}  // namespace kouten::cli
