#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "app/script/script.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// Parses a script and all that it imports or includes into `program`. The first of the libraries
/// needs no import. Throws ScriptError.
void loadProgram(const std::filesystem::path& path, std::string_view bytes,
                 std::span<const Library* const> libraries, const Options& options,
                 Program& program);

}  // namespace kouten::script
