#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <glm/ext/vector_int2.hpp>

#include "graphics3d/src/gui/widget.h"
#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {

/// A place in pixels, from the top left.
using PixelPoint = glm::ivec2;

/// What a window shows: its pictures and widgets, in order, on grey.
struct WindowContents {
    /// One or the other, cut to the box.
    struct Layer {
        PixelBox box;
        std::shared_ptr<Painting> painting;
        std::optional<Widget> widget;

        bool operator==(const Layer&) const = default;
    };

    PixelSize size;
    std::vector<Layer> layers;

    /// The one frame that gives all of it, if there is one. That needs no reading back.
    std::optional<Frame> asFrame() const;

    Image compose() const;

    bool operator==(const WindowContents&) const = default;
};

}  // namespace kouten::graphics3d
