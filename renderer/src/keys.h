#pragma once

#include <kouten/renderer/events.h>

namespace kouten::detail {

/// `glfw_key` tells a key's place, as on a keyboard of the United States. `typed` is what it types
/// in the user's layout, in UTF-8 and without Shift, or empty.
Key keyOf(int glfw_key, std::string_view typed);

}  // namespace kouten::detail
