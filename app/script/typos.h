#pragma once

#include <span>
#include <string_view>

namespace kouten::script {

/// The name that `typed` is a typo for, or empty if there is none. Case is ignored, and a longer
/// name may have more wrong letters.
std::string_view likelyMeant(std::string_view typed, std::span<const std::string_view> names);

}  // namespace kouten::script
