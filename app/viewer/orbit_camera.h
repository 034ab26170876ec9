#pragma once

#include <kouten/collision/ray.h>
#include <kouten/renderer/frame.h>

#include "app/viewer/layout.h"

namespace kouten::app {

/// A camera that circles a pivot, with Y up. Pixels count from the picture's top left corner.
class OrbitCamera {
public:
    explicit OrbitCamera(PixelSize size) : size_(size) {}

    PixelSize size() const { return size_; }

    void resize(PixelSize size) { size_ = size; }

    /// Fits the layout in the picture, keeping the direction of view.
    void frame(const Layout& layout);

    void turnTo(double yaw, double pitch) {
        yaw_ = yaw;
        pitch_ = pitch;
    }

    /// Each takes a drag in pixels, and the scene follows it.
    void orbit(const Vec2& drag);
    void pan(const Vec2& drag);

    /// Multiplies the distance from `anchor`, which stays where it is in the picture.
    void zoom(double factor, const Vec3& anchor);

    Camera camera() const;

    /// From the eye, over the distances that are drawn. Its direction is of unit length.
    Ray rayThrough(const Vec2& pixel) const;

    /// The point under a pixel that is as deep as the pivot.
    Vec3 pointUnder(const Vec2& pixel) const;

    /// The turn about Y, from looking along -Z.
    double yaw() const { return yaw_; }

private:
    /// Its columns point right, up and backward.
    Mat3 axes() const;

    /// In pixels.
    double focalLength() const;

    /// The way from the eye to a pixel, to a depth of 1.
    Vec3 directionThrough(const Vec2& pixel) const;

    PixelSize size_;
    Vec3 pivot_{0};
    double distance_ = 10;
    double scene_size_ = 1;

    // From above and to the right, so that three sides of a box show, each at its own slant.
    double yaw_ = 0.6;
    double pitch_ = 0.33;
};

}  // namespace kouten::app
