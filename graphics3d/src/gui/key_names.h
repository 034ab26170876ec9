#pragma once

#include <optional>
#include <string>

#include <kouten/renderer/events.h>

namespace kouten::graphics3d {

/// What the handlers are told of a key.
struct KeyName {
    std::string label;
    int constant = 0;
};

/// Nothing for a key without a constant.
std::optional<KeyName> findKeyName(const KeyEvent& event);

}  // namespace kouten::graphics3d
