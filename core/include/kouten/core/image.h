#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace kouten {

/// Red, green, blue (sRGB) and opacity. The colour is not multiplied by the opacity.
using Pixel = std::array<std::uint8_t, 4>;

/// The most pixels along either side of an image. The largest image takes 1 GiB.
inline constexpr int kMaxImageSide = 16384;

/// A picture, with its origin at the top left.
class Image {
public:
    /// Throws Error unless each side is from 1 to kMaxImageSide.
    Image(int width, int height, const Pixel& fill = {0, 0, 0, 255});

    int width() const { return width_; }

    int height() const { return height_; }

    /// Row by row, top row first.
    std::span<const Pixel> pixels() const { return pixels_; }

    std::span<Pixel> pixels() { return pixels_; }

    /// The place must be inside the image.
    const Pixel& at(int x, int y) const { return pixels_[indexOf(x, y)]; }

    Pixel& at(int x, int y) { return pixels_[indexOf(x, y)]; }

    bool operator==(const Image&) const = default;

private:
    std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(x);
    }

    int width_;
    int height_;
    std::vector<Pixel> pixels_;
};

/// Reads a PNG, JPEG, BMP, TGA, GIF, PSD, PPM or PGM file, whatever its name.
/// Throws Error, naming the file, if it cannot be read or is too large.
Image loadImage(const std::filesystem::path& path);

/// The same for the bytes of a file in memory. Of PPM and PGM it knows only the binary forms.
Image decodeImage(std::span<const std::uint8_t> bytes);

/// The bytes of a PNG file: RGB if every pixel is opaque, and otherwise RGBA.
std::vector<std::uint8_t> encodePng(const Image& image);

/// The bytes of a JPEG file, with what is translucent laid on white. The quality runs from 0, for
/// the smallest file, to 100; throws Error for any other.
std::vector<std::uint8_t> encodeJpeg(const Image& image, int quality = 90);

/// The bytes of a 24-bit BMP file, with what is translucent laid on white.
std::vector<std::uint8_t> encodeBmp(const Image& image);

}  // namespace kouten
