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
    const std::size_t width = pixels.empty() ? 0 : pixels.front().size();
    Image image =
        call.guard([&] { return Image(static_cast<int>(width), static_cast<int>(pixels.size())); });
    auto next = image.pixels().begin();
    for (const Array2<int>& row : pixels) {
        if (row.size() != width) {
            call.fail(fmt::format("one row has {} pixels, and another {}", width, row.size()));
        }
        next = std::transform(row.begin(), row.end(), next,
                              [&](const std::vector<int>& levels) { return call.color(levels); });
    }
    return addGraphics(call, std::move(image));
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
    const Call call;
    const std::shared_ptr<Painting>& painting = call.get<GraphicsObject>(graphics).painting;
    if (!painting) {
        return {};
    }
    const Image& image = *call.guard([&] { return painting->image().get(); });
    Array3<int> rows(image.height());
    for (int y = 0; y < image.height(); ++y) {
        rows[y].reserve(image.width());
        for (int x = 0; x < image.width(); ++x) {
            rows[y].emplace_back(image.at(x, y).begin(), image.at(x, y).end());
        }
    }
    return rows;
}

void exportGraphics(int graphics, const std::string& path, const std::string& format) {
    exportGraphics(graphics, path, format, kDefaultJpegQuality);
}

void exportGraphics(int graphics, const std::string& path, const std::string& format,
                    double quality) {
    const Call call;
    const std::shared_ptr<Painting>& painting = call.get<GraphicsObject>(graphics).painting;
    if (!painting) {
        call.fail(fmt::format("graphics resource {} is empty", graphics));
    }
    call.guard([&] { ImageFile(path, format, quality).write(*painting->image()); });
}

}  // namespace kouten::graphics3d
