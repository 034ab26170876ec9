#pragma once

#include <string>
#include <string_view>

#include "models/src/readers/reading.h"

namespace kouten::readers {

/// The same scene as UTF-8, spelt so that assimp reads it rightly. Refuses what assimp would abort
/// on, or read in part without a word.
std::string daeForAssimp(std::string_view bytes, const Reading& reading);

}  // namespace kouten::readers
