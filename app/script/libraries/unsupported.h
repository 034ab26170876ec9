#pragma once

// What the original has and this interpreter lacks, known by name so that messages can say so.

#include <string_view>

#include "app/script/location.h"

namespace kouten::script {

/// Whether the original comes with a library of this name.
bool isOriginalLibrary(std::string_view name);

/// Throws ScriptError if an undeclared function, constant or type is known to be the original's.
/// The name may be qualified.
void refuseIfUnsupported(std::string_view name, const Location& where);

}  // namespace kouten::script
