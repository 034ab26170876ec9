#include "app/viewer/snapshot.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::app {

Image cropped(const Image& image, const Area& area) {
    Image part(area.size.width, area.size.height);
    for (int y = 0; y < part.height(); ++y) {
        std::copy_n(&image.at(area.left, area.top + y), part.width(), &part.at(0, y));
    }
    return part;
}

std::filesystem::path saveSnapshot(const Image& image, const std::filesystem::path& folder) {
    const std::vector<std::uint8_t> png = encodePng(image);
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / fmt::format("kouten-{}.png", number);

        // With "x" it fails if the name is taken, even by a program that has only just taken it.
        std::FILE* const file = std::fopen(path.c_str(), "wbx");
        if (file == nullptr && errno == EEXIST) {
            continue;
        }
        const bool is_written =
            file != nullptr && std::fwrite(png.data(), 1, png.size(), file) == png.size();
        if (file != nullptr && std::fclose(file) == 0 && is_written) {
            return path;
        }

        const std::string cause = std::strerror(errno);
        if (file != nullptr) {
            std::remove(path.c_str());
        }
        throw Error(path.string(), "cannot save the screenshot: " + cause);
    }
}

}  // namespace kouten::app
