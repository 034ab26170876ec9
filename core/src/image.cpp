#include <kouten/core/image.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include <fmt/format.h>

// A private copy: stb's settings are global, and a program may change those of its own.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#endif
#include <stb_image.h>
#include <stb_image_write.h>

#include <kouten/core/error.h>

namespace kouten {
namespace {

constexpr int kChannels = sizeof(Pixel);

void checkImageSize(int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
        throw Error(fmt::format("an image cannot be {}x{}: each side must be from 1 to {} pixels",
                                width, height, kMaxImageSide));
    }
}

int readPnmNumber(std::istream& text, int largest) {
    while ((text >> std::ws).peek() == '#') {
        text.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    int number = 0;
    if (!(text >> number) || number < 0 || number > largest) {
        throw Error("the picture is damaged or cut short");
    }
    return number;
}

/// Reads a PGM or a PPM, or returns nothing for any other file. stb knows only their binary forms,
/// and takes no notice of the value that stands for white.
std::optional<Image> readPnm(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    const int letter = file.get();
    const int form = file.get() - '0';
    if (letter != 'P' || (form != 2 && form != 3 && form != 5 && form != 6)) {
        return std::nullopt;
    }
    const bool is_text = form <= 3;
    const bool is_grey = form == 2 || form == 5;

    const int width = readPnmNumber(file, std::numeric_limits<int>::max());
    const int height = readPnmNumber(file, std::numeric_limits<int>::max());
    const int white = std::max(readPnmNumber(file, 0xffff), 1);
    file.ignore();

    const auto read_level = [&] {
        int value = is_text ? readPnmNumber(file, white) : file.get();
        if (!is_text && white > 0xff) {
            value = value * 0x100 + file.get();
        }
        if (!file) {
            throw Error("the picture is cut short");
        }
        return static_cast<std::uint8_t>((std::min(value, white) * 255 + white / 2) / white);
    };

    Image image(width, height);
    for (Pixel& pixel : image.pixels()) {
        pixel[0] = read_level();
        pixel[1] = is_grey ? pixel[0] : read_level();
        pixel[2] = is_grey ? pixel[0] : read_level();
    }
    return image;
}

/// `read_size` and `read_pixels` are stb's two functions for one source, a file or memory.
template <typename ReadSize, typename ReadPixels>
Image readWithStb(const ReadSize& read_size, const ReadPixels& read_pixels) {
    // The size is checked first, so that a small file cannot ask for absurd memory.
    int width = 0;
    int height = 0;
    if (read_size(&width, &height) == 0) {
        throw Error("not a PNG, JPEG, BMP, TGA, GIF, PSD, PPM or PGM picture");
    }
    checkImageSize(width, std::abs(height));  // A BMP stored top row first has a negative height.

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(read_pixels(&width, &height),
                                                                     stbi_image_free);
    if (!bytes) {
        throw Error("the picture is damaged or cut short");
    }
    Image image(width, height);
    std::memcpy(image.pixels().data(), bytes.get(), image.pixels().size_bytes());
    return image;
}

Image readFileWithStb(const std::filesystem::path& path) {
    const auto close = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    if (!file) {
        throw Error(std::generic_category().message(errno));
    }
    return readWithStb(
        [&](int* x, int* y) { return stbi_info_from_file(file.get(), x, y, nullptr); },
        [&](int* x, int* y) { return stbi_load_from_file(file.get(), x, y, nullptr, kChannels); });
}

/// Where stb's writers put their output. `context` is a vector of bytes.
void appendBytes(void* context, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::uint8_t>*>(context);
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes.insert(bytes.end(), first, first + size);
}

/// Three levels a pixel, for formats without opacity.
std::vector<std::uint8_t> levelsOnWhite(const Image& image) {
    std::vector<std::uint8_t> levels;
    levels.reserve(3 * image.pixels().size());
    for (const Pixel& pixel : image.pixels()) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const int darkness = ((255 - pixel[channel]) * pixel[3] + 127) / 255;
            levels.push_back(static_cast<std::uint8_t>(255 - darkness));
        }
    }
    return levels;
}

}  // namespace

Image::Image(int width, int height, const Pixel& fill) : width_(width), height_(height) {
    checkImageSize(width, height);
    pixels_.assign(indexOf(0, height), fill);
}

Image loadImage(const std::filesystem::path& path) {
    try {
        std::optional<Image> image = readPnm(path);
        return image ? std::move(*image) : readFileWithStb(path);
    } catch (const Error& error) {
        throw Error(path.string(), error.what());
    }
}

Image decodeImage(std::span<const std::uint8_t> bytes) {
    const auto size =
        static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    return readWithStb(
        [&](int* x, int* y) { return stbi_info_from_memory(bytes.data(), size, x, y, nullptr); },
        [&](int* x, int* y) {
            return stbi_load_from_memory(bytes.data(), size, x, y, nullptr, kChannels);
        });
}

std::vector<std::uint8_t> encodePng(const Image& image) {
    const bool is_opaque =
        std::ranges::all_of(image.pixels(), [](const Pixel& pixel) { return pixel[3] == 255; });
    const int channels = is_opaque ? 3 : kChannels;

    std::vector<std::uint8_t> levels(image.pixels().size() * static_cast<std::size_t>(channels));
    auto next = levels.begin();
    for (const Pixel& pixel : image.pixels()) {
        next = std::copy_n(pixel.begin(), channels, next);
    }

    std::vector<std::uint8_t> png;
    if (stbi_write_png_to_func(appendBytes, &png, image.width(), image.height(), channels,
                               levels.data(), image.width() * channels) == 0) {
        throw Error("there is not enough memory to encode the PNG");
    }
    return png;
}

std::vector<std::uint8_t> encodeJpeg(const Image& image, int quality) {
    if (quality < 0 || quality > 100) {
        throw Error(fmt::format("a JPEG's quality must be from 0 to 100, not {}", quality));
    }
    // stb takes a quality of 0 to mean its default.
    std::vector<std::uint8_t> jpeg;
    stbi_write_jpg_to_func(appendBytes, &jpeg, image.width(), image.height(), 3,
                           levelsOnWhite(image).data(), std::max(quality, 1));
    return jpeg;
}

std::vector<std::uint8_t> encodeBmp(const Image& image) {
    std::vector<std::uint8_t> bmp;
    stbi_write_bmp_to_func(appendBytes, &bmp, image.width(), image.height(), 3,
                           levelsOnWhite(image).data());
    return bmp;
}

}  // namespace kouten
