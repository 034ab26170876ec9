#include "graphics3d/src/painting/image_file.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <kouten/core/error.h>

namespace kouten::graphics3d {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwErrno() {
    throw std::system_error(errno, std::generic_category());
}

/// Takes null for a file that has just failed to open.
void writeAndClose(std::FILE* file, std::span<const std::uint8_t> bytes) {
    if (file == nullptr) {
        throwErrno();
    }
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) != 0 || !is_written) {
        throwErrno();
    }
}

/// Writes beside the file, and then renames. A link stays a link, and a pipe or a device is written
/// to as it is. Throws std::system_error.
void replaceFile(const fs::path& path, std::span<const std::uint8_t> bytes) {
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        writeAndClose(std::fopen(path.c_str(), "wb"), bytes);
        return;
    }
    if (fs::exists(old) && ::access(path.c_str(), W_OK) != 0) {
        throwErrno();
    }

    const fs::path target = fs::weakly_canonical(path);
    fs::path temporary;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
        temporary = target.parent_path() / fmt::format(".kouten-{}-{}.tmp", ::getpid(), attempt);
        file = std::fopen(temporary.c_str(), "wbx");
        if (file == nullptr && errno != EEXIST) {
            throwErrno();
        }
    }

    std::error_code ignored;
    try {
        if (fs::exists(old)) {
            fs::permissions(temporary, old.permissions(), ignored);
        }
        writeAndClose(file, bytes);
        fs::rename(temporary, target);
    } catch (...) {
        fs::remove(temporary, ignored);
        throw;
    }
}

}  // namespace

ImageFile::ImageFile(fs::path path, std::string_view format, double quality)
    : path_(std::move(path)) {
    if (path_.empty()) {
        throw Error("the file's name is empty");
    }
    std::string name(format);
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    if (name == "JPEG" || name == "JPG") {
        if (!(quality >= 0 && quality <= 100)) {
            throw Error(fmt::format("the quality must be from 0 to 100, but is {}", quality));
        }
        format_ = Format::Jpeg;
        quality_ = static_cast<int>(std::lround(quality));
    } else if (name == "BMP") {
        format_ = Format::Bmp;
    } else if (name != "PNG") {
        throw Error(fmt::format("the format must be PNG, JPEG or BMP, but is \"{}\"", format));
    }
}

void ImageFile::write(const Image& image) const {
    const std::vector<std::uint8_t> bytes = format_ == Format::Jpeg  ? encodeJpeg(image, quality_)
                                            : format_ == Format::Bmp ? encodeBmp(image)
                                                                     : encodePng(image);
    try {
        replaceFile(path_, bytes);
    } catch (const std::system_error& error) {
        throw Error(path_.string(), "cannot write: " + error.code().message());
    }
}

}  // namespace kouten::graphics3d
