#pragma once

#include <filesystem>
#include <string_view>

#include <kouten/core/image.h>

namespace kouten::graphics3d {

/// A request to write a picture, checked before there need be one.
class ImageFile {
public:
    /// Throws Error for an empty path, an unknown format, or a JPEG quality outside 0 to 100.
    ImageFile(std::filesystem::path path, std::string_view format, double quality);

    /// Throws Error, naming the file. A file that was there is then as it was.
    void write(const Image& image) const;

private:
    enum class Format { Png, Jpeg, Bmp };

    std::filesystem::path path_;
    Format format_ = Format::Png;
    int quality_ = 0;
};

}  // namespace kouten::graphics3d
