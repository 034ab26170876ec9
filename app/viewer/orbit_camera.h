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

    void setOrthographic(bool is_orthographic) { is_orthographic_ = is_orthographic; }

    /// What the zoom's limits and an orthographic view's depths are to suit.
    void setScene(const Layout& layout);

    const Vec3& pivot() const { return pivot_; }

    double distance() const { return distance_; }

    Vec2 angles() const { return {yaw_, pitch_}; }

    void place(const Vec3& pivot, double distance);

    /// Makes a point the pivot. In perspective the eye stays, and turns toward it.
    void lookAt(const Vec3& point);

    /// Each takes the eye through whatever is in its way: level and ahead, or round on the spot.
    void walk(double length);
    void turnHead(double radians);

    /// Fits the layout in the area, keeping the direction of view.
    void frame(const Layout& layout);

    /// Takes the turn about the up axis, and the angle above the horizon.
    void turnTo(const Vec2& angles);

    /// Each takes a drag in pixels, and the scene follows it.
    void orbit(const Vec2& drag);
    void pan(const Vec2& drag);

    /// Multiplies the distance from `anchor`, which stays where it is in the picture.
    void zoom(double factor, const Vec3& anchor);

    /// An anchor for a pixel with nothing under it. It lies beyond the scene if the pixel's ray
    /// passes through that, so that zooming leads on through an opening.
    Vec3 anchorInTheOpen(const Vec2& pixel) const;

    Camera camera() const;

    /// The direction in which a point is seen, of any length.
    Vec3 sightTo(const Vec3& point) const;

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

    /// From the view's axis to a pixel, at a depth of 1.
    Vec3 slopesOf(const Vec2& pixel) const;

    PixelSize size_;
    Area area_;
    Mat3 upright_{1};
    Vec3 pivot_{0};
    double distance_ = 10;
    bool is_orthographic_ = false;
    Aabb scene_bounds_;
    double scene_size_ = 1;
    double yaw_ = kHomeAngles.x;
    double pitch_ = kHomeAngles.y;
};

}  // namespace kouten::app
