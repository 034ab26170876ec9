#pragma once

#include <string>
#include <string_view>

namespace kouten::script {

/// A script's bytes as UTF-8, with "\n" ending each line. It heeds a byte order mark or a `coding`
/// line, and otherwise tells the encoding from the bytes.
std::string decodeSource(const std::string& file, std::string_view bytes);

}  // namespace kouten::script
