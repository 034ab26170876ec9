#pragma once

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <kouten/graphics3d.h>

namespace kouten::graphics3d {

inline constexpr Pixel kClear{0, 0, 0, 0};
inline constexpr Pixel kOpaqueRed{255, 0, 0, 255};
inline constexpr Pixel kOpaqueGreen{0, 255, 0, 255};
inline constexpr Pixel kOpaqueBlue{0, 0, 255, 255};

constexpr Pixel grey(std::uint8_t level) {
    return {level, level, level, 255};
}

inline ::testing::AssertionResult isColor(const Pixel& actual, const Pixel& expected,
                                          int levels = 1) {
    return ::testing::AssertionResult(std::ranges::equal(
               actual, expected, [&](int a, int b) { return std::abs(a - b) <= levels; }))
           << fmt::format("the pixel is {} {} {} {}", actual[0], actual[1], actual[2], actual[3]);
}

/// A bare renderer with a small, square picture.
class Studio : public ::testing::Test {
public:
    static constexpr int kSide = 100;

    /// In the plane z = 0.
    static constexpr double kPixelsPerUnit = 10;

    Studio() { setGraphics3DMagnification(renderer, 10 * kPixelsPerUnit); }

    Image paint() const {
        paintGraphics3D(renderer);
        return lastPicture().value_or(Image(1, 1));
    }

    /// Paints, and looks at a point of the plane z = 0.
    ::testing::AssertionResult shows(double x, double y, const Pixel& color, int levels = 1) const {
        return isColor(paint().at(static_cast<int>(kSide / 2.0 + x * kPixelsPerUnit),
                                  static_cast<int>(kSide / 2.0 - y * kPixelsPerUnit)),
                       color, levels);
    }

    /// Paints, and gives what is covered, in square units of the plane z = 0.
    double area() const {
        const Image image = paint();
        double pixels = 0;
        for (const Pixel& pixel : image.pixels()) {
            pixels += pixel[3] / 255.0;
        }
        return pixels / (kPixelsPerUnit * kPixelsPerUnit);
    }

    /// A square of edge 2 that faces +Z.
    static int newSquare(double x = 0, double y = 0, double z = 0) {
        return newQuadranglePolygon(x - 1, y - 1, z, x + 1, y - 1, z, x + 1, y + 1, z, x - 1, y + 1,
                                    z);
    }

    /// Mounts a square that needs no light.
    int addGlowingSquare(const Pixel& color, double x = 0, double y = 0, double z = 0) const {
        const int square = newSquare(x, y, z);
        setPolygonColor(square, {color.begin(), color.end()});
        setPolygonEmissive(square, 1);
        mountPolygon(square, renderer);
        return square;
    }

    Context context;
    int graphics = newGraphics();
    int renderer = newGraphics3DRenderer(kSide, kSide, graphics);
};

}  // namespace kouten::graphics3d
