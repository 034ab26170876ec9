#pragma once

// Where the components of a window are. Nothing here recurses, so panels may nest to any depth.

#include <vector>

#include "graphics3d/src/gui/window_object.h"

namespace kouten::graphics3d {

struct PlacedComponent {
    int id = 0;

    /// In the window.
    PixelBox box;
};

/// Those that are visible, from the bottom to the top. Widgets lie on top of the window's pictures.
std::vector<PlacedComponent> visibleComponents(const ObjectTable& objects,
                                               const WindowObject& window);

/// Gives a grid panel's children, and theirs, their places and sizes. Does nothing for any other
/// component.
void layOutGrid(const ObjectTable& objects, const ComponentObject& component);

/// What a component is mounted on, by way of any panels; itself if it is not mounted.
int rootOf(const ObjectTable& objects, int component);

}  // namespace kouten::graphics3d
