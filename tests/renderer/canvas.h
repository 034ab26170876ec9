#pragma once

#include <cmath>
#include <memory>
#include <utility>

#include <gtest/gtest.h>

#include <kouten/renderer.h>

#include "tests/support/expectations.h"

namespace kouten::test {

/// A square picture, seen from 0,0,10 in white ambient light, on black.
class Canvas : public ::testing::Test {
public:
    static constexpr int kSide = 128;

    /// In the plane z = 0.
    static constexpr double kPixelsPerUnit = 20;

    Canvas() {
        frame.camera.fov_y = 2 * std::atan(kSide / 2.0 / (10 * kPixelsPerUnit));
        frame.lights = {{.kind = LightKind::Ambient}};
    }

    void draw() {
        renderer.draw(frame, {kSide, kSide});
        image = renderer.capture();
    }

    /// Adds a mesh in a plain colour.
    Surface& add(Mesh mesh, const Color& color = Color(1), const Placement& placement = {}) {
        return frame.surfaces.emplace_back(
            Surface{.mesh = std::make_shared<const Mesh>(std::move(mesh)),
                    .instances = {{placement}},
                    .material = Material{.diffuse = color}});
    }

    /// Whether the pixel over a point of the plane z = 0 has a colour, to within rounding.
    ::testing::AssertionResult shows(const Vec2& point, const Vec3& color,
                                     double levels = 2.5) const {
        const Pixel& pixel = image.at(static_cast<int>(kSide / 2.0 + point.x * kPixelsPerUnit),
                                      static_cast<int>(kSide / 2.0 - point.y * kPixelsPerUnit));
        return isNear(Vec3(pixel[0], pixel[1], pixel[2]), color * 255.0, levels);
    }

    /// The sum of the red channel, in pixels: the area of what is drawn in white or red.
    double area() const { return moments().z; }

    /// Of the red channel, as a point of the plane z = 0.
    Vec3 centroid() const {
        const Vec3 sums = moments();
        return Vec3(sums.x, sums.y, 0) / (sums.z * kPixelsPerUnit);
    }

    Renderer renderer;
    Frame frame;
    Image image{1, 1};

private:
    Vec3 moments() const {
        Vec3 sums(0);
        for (int y = 0; y < kSide; ++y) {
            for (int x = 0; x < kSide; ++x) {
                const Vec3 place(x + 0.5 - kSide / 2.0, kSide / 2.0 - y - 0.5, 1);
                sums += place * (image.at(x, y)[0] / 255.0);
            }
        }
        return sums;
    }
};

/// One face in the plane z = 0, facing +Z.
inline Mesh makeSquare(double half_edge) {
    const double h = half_edge;
    return {.positions = {{-h, -h, 0}, {h, -h, 0}, {h, h, 0}, {-h, h, 0}},
            .triangles = {{0, 1, 2}, {0, 2, 3}},
            .triangle_faces = {0, 0},
            .faces = {{}}};
}

inline constexpr Vec3 kBlack(0);
inline constexpr Vec3 kWhite(1);
inline constexpr Vec3 kRed(1, 0, 0);
inline constexpr Vec3 kGreen(0, 1, 0);
inline constexpr Vec3 kBlue(0, 0, 1);

}  // namespace kouten::test
