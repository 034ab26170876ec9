#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <glm/ext/vector_int2.hpp>

#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {

/// A place in pixels, from the top left.
using PixelPoint = glm::ivec2;

/// What a window shows: the pictures of its labels, in order, on white.
struct WindowContents {
    struct Layer {
        PixelPoint location{0};

        /// The picture is cut to this.
        PixelSize size;

        std::shared_ptr<Painting> painting;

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
