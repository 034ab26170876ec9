#pragma once

#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

#include "graphics3d/src/object_table.h"

namespace kouten::graphics3d {

/// A picture that never changes. Its pixels are worked out only if they are asked for, so a frame
/// that nobody sees costs no OpenGL call.
class Painting {
public:
    /// Each lies over those before it, and is cut to the first.
    using Stack = std::vector<std::shared_ptr<Painting>>;

    Painting(PixelSize size, const Pixel& fill) : size_(size), source_(fill) {}

    Painting(PixelSize size, Frame frame) : size_(size), source_(std::move(frame)) {}

    explicit Painting(Image image);

    explicit Painting(Stack stack);

    PixelSize size() const { return size_; }

    /// What it is still to be drawn from, or null.
    const Frame* frame() const { return std::get_if<Frame>(&source_); }

    /// Throws Error if it needs OpenGL and there is none.
    const std::shared_ptr<const Image>& image();

private:
    PixelSize size_;
    std::variant<Pixel, Frame, Stack, std::shared_ptr<const Image>> source_;
};

/// The pixels, to be changed. If nothing else holds them they are moved out, and the caller must
/// replace the painting.
Image takeImage(const std::shared_ptr<Painting>& painting);

struct GraphicsObject : Object {
    static constexpr Kind kKind = Kind::Graphics;

    /// Null while it is empty.
    std::shared_ptr<Painting> painting;
};

/// Null if that graphics resource is empty or has been deleted.
std::shared_ptr<Painting> findPainting(const ObjectTable& objects, int graphics);

}  // namespace kouten::graphics3d
