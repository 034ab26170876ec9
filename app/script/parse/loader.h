#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "app/script/script.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// What to make of an imported file that has the name of a standard library. A copy of the
/// original's cannot run here, as it calls that runtime's internals.
enum class Namesakes : std::uint8_t { AreCopies, AreTheUsersOwn };

/// Parses a script and all that it imports or includes into `program`. The first of the libraries
/// needs no import. Throws ScriptError.
void loadProgram(const std::filesystem::path& path, std::string_view bytes,
                 std::span<const Library* const> libraries, const Options& options,
                 Namesakes namesakes, Program& program);

}  // namespace kouten::script
