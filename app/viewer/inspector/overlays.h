#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/viewer/inspector/inspector.h"
#include "app/viewer/layout.h"
#include "app/viewer/timeline.h"

namespace kouten::app {

/// More boxes than this make a slow blur, so only those nearest to the eye are drawn.
inline constexpr std::size_t kMostDrawnBoxes = 6000;

inline constexpr Rgba kMeasureColor{0.96, 0.96, 1, 1};

/// Of the two parts of the clash that is shown.
inline constexpr std::array<Rgba, 2> kClashColors{{{1, 0.74, 0.2, 1}, {0.3, 0.8, 0.72, 1}}};

Rgba colorOf(Relation relation);

/// Points round the proxies, and at the start of the ray if that is at hand, for framing.
std::vector<Vec3> outlineOfFindings(const Inspector& inspector, const Layout& layout);

/// Adds all that the inspector has found, to a frame whose camera is set.
void drawFindings(const Inspector& inspector, const Layout& layout, Frame& frame);

/// Adds the trail of each item that moves, and the first contact.
void drawPaths(const EditableScene& scene, const Timeline& timeline, Frame& frame);

}  // namespace kouten::app
