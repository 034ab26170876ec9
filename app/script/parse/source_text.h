#pragma once

#include <string>
#include <string_view>

namespace kouten::script {

/// With "\n" for each CR LF or CR. No encoding that spells ASCII as ASCII uses these bytes within a
/// character.
std::string withPlainLineEnds(std::string_view text);

/// A script's bytes as UTF-8, with "\n" ending each line. It heeds a byte order mark or a `coding`
/// line, and otherwise tells the encoding from the bytes.
std::string decodeSource(const std::string& file, std::string_view bytes);

}  // namespace kouten::script
