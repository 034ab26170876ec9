#pragma once

#include <string>

#include <kouten/core/geometry.h>

namespace kouten::app {

/// A widget as it was last laid out: how a test finds it, reads it and clicks it.
struct Spot {
    std::string name;

    /// What it shows, if that is more than its name.
    std::string text;

    /// In pixels.
    Vec2 center{0};

    /// False while it is scrolled out of sight.
    bool is_in_view = true;
};

}  // namespace kouten::app
