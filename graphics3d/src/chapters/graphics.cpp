#include <kouten/graphics3d/graphics.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/painting/image_file.h"
#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {
namespace {

constexpr double kDefaultJpegQuality = 90;

int addGraphics(const Call& call, Image image) {
    GraphicsObject graphics;
    graphics.painting = std::make_shared<Painting>(std::move(image));
    return call.add(std::move(graphics));
}

PixelSize sizeOfGraphics(const Call& call, int graphics) {
    const std::shared_ptr<Painting>& painting = call.get<GraphicsObject>(graphics).painting;
    return painting ? painting->size() : PixelSize{};
}

const Image& imageOf(const Call& call, int graphics) {
    const std::shared_ptr<Painting>& painting = call.get<GraphicsObject>(graphics).painting;
    if (!painting) {
        call.fail(fmt::format("graphics resource {} is empty", graphics));
    }
    return *call.guard([&] { return painting->image().get(); });
}

template <typename T>
PixelSize sizeOfRows(const Call& call, const Array2<T>& rows) {
    const std::size_t width = rows.empty() ? 0 : rows.front().size();
    for (const std::vector<T>& row : rows) {
        if (row.size() != width) {
            call.fail(fmt::format("one row has {} pixels, and another {}", width, row.size()));
        }
    }
    return {static_cast<int>(width), static_cast<int>(rows.size())};
}

template <typename PixelAt>
Image makeImage(const Call& call, PixelSize size, const PixelAt& pixel_at) {
    Image image = call.guard([&] { return Image(size.width, size.height); });
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = call.color(pixel_at(x, y));
        }
    }
    return image;
}

Image imageOfPixels(const Call& call, const Array3<int>& pixels) {
    return makeImage(call, sizeOfRows(call, pixels),
                     [&](int x, int y) { return std::span(pixels[y][x]); });
}

Image imageOfPlanes(const Call& call, const std::array<const Array2<int>*, 4>& planes) {
    const PixelSize size = sizeOfRows(call, *planes[0]);
    for (const Array2<int>* plane : planes) {
        if (sizeOfRows(call, *plane) != size) {
            call.fail("the four planes differ in size");
        }
    }
    return makeImage(call, size, [&](int x, int y) {
        return std::array{(*planes[0])[y][x], (*planes[1])[y][x], (*planes[2])[y][x],
                          (*planes[3])[y][x]};
    });
}

/// As [y][x]. There are no rows while the picture is empty.
template <typename Read>
auto readPixels(const Call& call, int graphics, const Read& read) {
    Array2<decltype(read(Pixel()))> rows(sizeOfGraphics(call, graphics).height);
    for (int y = 0; y < std::ssize(rows); ++y) {
        const Image& image = imageOf(call, graphics);
        rows[y].resize(image.width());
        std::transform(&image.at(0, y), &image.at(0, y) + image.width(), rows[y].begin(), read);
    }
    return rows;
}

Array2<int> readPlane(const Call& call, int graphics, std::size_t channel) {
    return readPixels(call, graphics, [&](const Pixel& pixel) { return int{pixel[channel]}; });
}

}  // namespace

int newGraphics() {
    return Call().add(GraphicsObject());
}

int newGraphics(const std::string& path) {
    const Call call;
    return addGraphics(call, call.guard([&] { return loadImage(path); }));
}

int newGraphics(int graphics) {
    const Call call;
    return call.add(call.get<GraphicsObject>(graphics));
}

int newGraphics(const Array3<int>& pixels) {
    const Call call;
    return addGraphics(call, imageOfPixels(call, pixels));
}

int newGraphics(const Array2<int>& red, const Array2<int>& green, const Array2<int>& blue,
                const Array2<int>& alpha) {
    const Call call;
    return addGraphics(call, imageOfPlanes(call, {&red, &green, &blue, &alpha}));
}

int newGraphics(int graphics, int width, int height, bool is_smooth) {
    const Call call;
    const Image& image = imageOf(call, graphics);
    return addGraphics(
        call, call.guard([&] { return kouten::detail::resized(image, width, height, is_smooth); }));
}

int newGraphics(int graphics, int x, int y, int width, int height) {
    const Call call;
    const Image& image = imageOf(call, graphics);
    Image part = call.guard([&] { return Image(width, height, {0, 0, 0, 0}); });
    const PixelPoint corner = glm::clamp(PixelPoint(x, y), -kMaxImageSide, kMaxImageSide);
    Canvas(part).within({-corner, {image.width(), image.height()}}).drawImage(image);
    return addGraphics(call, std::move(part));
}

int newGraphics(int graphics, const std::vector<int>& from, const std::vector<int>& to) {
    const Call call;
    Image image = imageOf(call, graphics);
    std::ranges::replace(image.pixels(), call.color(from), call.color(to));
    return addGraphics(call, std::move(image));
}

int newGraphics(int graphics, int from_red, int from_green, int from_blue, int from_alpha,
                int to_red, int to_green, int to_blue, int to_alpha) {
    return newGraphics(graphics, {from_red, from_green, from_blue, from_alpha},
                       {to_red, to_green, to_blue, to_alpha});
}

void setGraphicsPixel(int graphics, const Array3<int>& pixels) {
    const Call call;
    call.get<GraphicsObject>(graphics).painting =
        std::make_shared<Painting>(imageOfPixels(call, pixels));
}

void setGraphicsPixel(int graphics, const Array2<int>& red, const Array2<int>& green,
                      const Array2<int>& blue, const Array2<int>& alpha) {
    const Call call;
    call.get<GraphicsObject>(graphics).painting =
        std::make_shared<Painting>(imageOfPlanes(call, {&red, &green, &blue, &alpha}));
}

void deleteGraphics(int graphics) {
    const Call call;
    call.get<GraphicsObject>(graphics);
    call.objects().remove(graphics);
}

int getGraphicsWidth(int graphics) {
    return sizeOfGraphics(Call(), graphics).width;
}

int getGraphicsHeight(int graphics) {
    return sizeOfGraphics(Call(), graphics).height;
}

Array3<int> getGraphicsPixel(int graphics) {
    return readPixels(Call(), graphics, [](const Pixel& pixel) {
        return std::vector<int>(pixel.begin(), pixel.end());
    });
}

Array2<int> getGraphicsPixelRed(int graphics) {
    return readPlane(Call(), graphics, 0);
}

Array2<int> getGraphicsPixelGreen(int graphics) {
    return readPlane(Call(), graphics, 1);
}

Array2<int> getGraphicsPixelBlue(int graphics) {
    return readPlane(Call(), graphics, 2);
}

Array2<int> getGraphicsPixelAlpha(int graphics) {
    return readPlane(Call(), graphics, 3);
}

void exportGraphics(int graphics, const std::string& path, const std::string& format) {
    exportGraphics(graphics, path, format, kDefaultJpegQuality);
}

void exportGraphics(int graphics, const std::string& path, const std::string& format,
                    double quality) {
    const Call call;
    const Image& image = imageOf(call, graphics);
    call.guard([&] { ImageFile(path, format, quality).write(image); });
}

}  // namespace kouten::graphics3d
