#pragma once

// What the original has and this interpreter lacks, known by name so that messages can say so.

#include <string_view>

namespace kouten::script {

/// Whether the original comes with a library of this name.
bool isOriginalLibrary(std::string_view name);

/// What an undeclared function, constant or type belongs to, as in "2D drawing". Empty if that is
/// not known.
std::string_view unsupportedFeatureOf(std::string_view name);

}  // namespace kouten::script
