#pragma once

#include <kouten/renderer/events.h>

namespace kouten::detail {

/// `glfw_key` tells a key's place, as on a keyboard of the United States. `typed` is what it types
/// in the user's layout, in UTF-8 and without Shift, or empty.
Key keyOf(int glfw_key, std::string_view typed);

/// The key that a press turns out to be, once it has typed a character. Other layouts have
/// punctuation on the row of digits, and behind Shift or AltGr.
Key keyOfTyping(Key pressed, char32_t character, bool shift);

}  // namespace kouten::detail
