#pragma once

#include "graphics3d/src/call.h"
#include "graphics3d/src/face.h"

namespace kouten::graphics3d {

struct Renderer2DObject : Object {
    static constexpr Kind kKind = Kind::Renderer2D;

    /// What it draws into, which may have been deleted since.
    int graphics = 0;

    PixelSize size;
    Pixel background = kWhite;
    Pixel color{0, 0, 0, 255};
    int font_size = 12;
};

}  // namespace kouten::graphics3d
