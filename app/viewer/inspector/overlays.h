#pragma once

#include <cstddef>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/viewer/inspector/inspector.h"
#include "app/viewer/layout.h"

namespace kouten::app {

/// More boxes than this make a slow blur, so only those nearest to the eye are drawn.
inline constexpr std::size_t kMostDrawnBoxes = 6000;

inline constexpr Rgba kMeasureColor{0.96, 0.96, 1, 1};

Rgba colorOf(Relation relation);

/// Points round the proxies, and at the start of the ray if that is at hand, for framing.
std::vector<Vec3> outlineOfFindings(const Inspector& inspector, const Layout& layout);

/// Adds all that the inspector has found, to a frame whose camera is set.
void drawFindings(const Inspector& inspector, const Layout& layout, Frame& frame);

}  // namespace kouten::app
