#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "app/script/script.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// What to make of imported files that have the names of standard libraries. A copy of the
/// original's cannot run here, as it calls that runtime's internals. Any other file is read.
struct Namesakes {
    bool are_copies_beside_the_script = true;
    std::set<std::string> known_copies;
};

/// Parses a script and all that it imports or includes into `program`. The first of the libraries
/// needs no import. Throws ScriptError.
void loadProgram(const std::filesystem::path& path, std::string_view bytes,
                 std::span<const Library* const> libraries, const Options& options,
                 const Namesakes& namesakes, Program& program);

}  // namespace kouten::script
