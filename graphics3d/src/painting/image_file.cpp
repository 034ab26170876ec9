#include "graphics3d/src/painting/image_file.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/files/file_writer.h"
#include "core/src/text/text.h"

namespace kouten::graphics3d {

ImageFile::ImageFile(std::filesystem::path path, std::string_view format, double quality)
    : path_(std::move(path)) {
    if (path_.empty()) {
        throw Error("the file's name is empty");
    }
    const std::string name = lowerCase(format);
    if (name == "jpeg" || name == "jpg") {
        if (!(quality >= 0 && quality <= 100)) {
            throw Error(fmt::format("the quality must be from 0 to 100, but is {}", quality));
        }
        format_ = Format::Jpeg;
        quality_ = static_cast<int>(std::lround(quality));
    } else if (name == "bmp") {
        format_ = Format::Bmp;
    } else if (name != "png") {
        throw Error(fmt::format("the format must be PNG, JPEG or BMP, but is \"{}\"", format));
    }
}

void ImageFile::write(const Image& image) const {
    const std::vector<std::uint8_t> bytes = format_ == Format::Jpeg  ? encodeJpeg(image, quality_)
                                            : format_ == Format::Bmp ? encodeBmp(image)
                                                                     : encodePng(image);
    writeWholeFile(path_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace kouten::graphics3d
