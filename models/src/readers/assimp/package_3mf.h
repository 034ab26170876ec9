#pragma once

#include <map>
#include <string>
#include <string_view>

#include "models/src/readers/reading.h"

namespace kouten::readers {

/// Refuses a 3MF package that assimp would abort on or read in part. Returns the names of its
/// objects, which assimp drops, by what assimp calls them: "Object_1".
std::map<std::string, std::string> inspect3mf(std::string_view bytes, const Reading& reading);

}  // namespace kouten::readers
