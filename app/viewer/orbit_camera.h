#pragma once

#include <optional>

#include <kouten/collision/ray.h>
#include <kouten/renderer/frame.h>

#include "app/viewer/layout.h"

namespace kouten::app {

/// A rectangle of a picture, in pixels.
struct Area {
    int left = 0;
    int top = 0;
    PixelSize size;

    Vec2 center() const { return {left + size.width / 2.0, top + size.height / 2.0}; }

    bool contains(const Vec2& pixel) const {
        return pixel.x >= left && pixel.x < left + size.width && pixel.y >= top &&
               pixel.y < top + size.height;
    }

    bool operator==(const Area&) const = default;
};

/// How much of the world the picture's height spans, at about the depth of a point.
double pictureHeightAt(const Camera& camera, const Vec3& point);

/// From above and to the right, so that three sides of a box show, each at its own slant.
inline constexpr Vec2 kHomeAngles(0.6, 0.33);

/// A camera that circles a pivot. Pixels count from the picture's top left corner.
class OrbitCamera {
public:
    explicit OrbitCamera(PixelSize size) : size_(size), area_{.size = size} {}

    PixelSize size() const { return size_; }

    /// The part of the picture that no panel covers. The pivot is in its middle.
    const Area& area() const { return area_; }

    void resize(PixelSize size, const Area& area) {
        size_ = size;
        area_ = area;
    }

    void setUp(UpAxis up) { upright_ = uprightFor(up); }

    Vec3 upward() const { return upright_[1]; }

    /// Fits the layout in the area, keeping the direction of view.
    void frame(const Layout& layout);

    /// Takes the turn about the up axis, and the angle above the horizon.
    void turnTo(const Vec2& angles);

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

    /// Empty for a point behind the eye.
    std::optional<Vec2> pixelOf(const Vec3& point) const;

    /// The unit vector at an angle round the up axis from the camera, and one above the horizon.
    Vec3 toward(double turn, double elevation) const;

private:
    /// Its columns point right, up and backward.
    Mat3 axes() const;

    /// In pixels.
    double focalLength() const;

    /// The way from the eye to a pixel, to a depth of 1.
    Vec3 directionThrough(const Vec2& pixel) const;

    PixelSize size_;
    Area area_;
    Mat3 upright_{1};
    Vec3 pivot_{0};
    double distance_ = 10;
    double scene_size_ = 1;
    double yaw_ = kHomeAngles.x;
    double pitch_ = kHomeAngles.y;
};

}  // namespace kouten::app
