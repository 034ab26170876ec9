#include "models/src/readers/3mf/package.h"

#include <array>
#include <cstdio>

#include <fmt/format.h>
#include <minizip/unzip.h>

#include "core/src/text/text.h"

namespace kouten::readers {

Package::Package(std::string_view bytes, const Reading& reading)
    : reading_(reading), zip_(nullptr, unzClose) {
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = [](void* /*opaque*/, const void* source, int /*mode*/) -> void* {
        const auto& view = *static_cast<const std::string_view*>(source);
        return fmemopen(const_cast<char*>(view.data()), view.size(), "rb");
    };
    zip_.reset(unzOpen2_64(&bytes, &functions));
    check(zip_ != nullptr);

    // A slicer writes a file for each object, and minizip would go through them all to find one.
    std::string name(1 << 16, '\0');
    for (int step = unzGoToFirstFile(zip_.get()); step == UNZ_OK;
         step = unzGoToNextFile(zip_.get())) {
        check(unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size(), nullptr, 0,
                                      nullptr, 0) == UNZ_OK);
        offsets_.emplace(lowerCase(name.data()), unzGetOffset64(zip_.get()));
    }
}

std::string Package::unpack(std::string_view path) const {
    const std::string name(path.substr(path.starts_with('/') ? 1 : 0));
    const auto found = offsets_.find(lowerCase(name));
    if (found == offsets_.end()) {
        reading_.refuse(fmt::format("it is not a whole 3MF package: {} is missing", quote(name)));
    }
    check(unzSetOffset64(zip_.get(), found->second) == UNZ_OK);
    unz_file_info64 info{};
    check(unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) ==
              UNZ_OK &&
          unzOpenCurrentFile(zip_.get()) == UNZ_OK);

    std::string bytes;
    std::array<char, 1 << 14> block{};
    for (int size = 0; (size = unzReadCurrentFile(zip_.get(), block.data(), block.size())) > 0;) {
        bytes.append(block.data(), static_cast<std::size_t>(size));
    }
    check(unzCloseCurrentFile(zip_.get()) == UNZ_OK && bytes.size() == info.uncompressed_size);
    return bytes;
}

pugi::xml_node Package::xml(const std::string& path) {
    const auto [entry, is_new] = xml_files_.try_emplace(lowerCase(path));
    auto& [text, document] = entry->second;
    if (is_new) {
        text = unpack(path);
        if (const auto result = document.load_buffer_inplace(text.data(), text.size()); !result) {
            reading_.refuse(fmt::format("the XML of {} is damaged at byte {}: {}", quote(path),
                                        result.offset, lowerCase(result.description())));
        }
    }
    return document.document_element();
}

void Package::check(bool is_sound) const {
    if (!is_sound) {
        reading_.refuse("its ZIP archive is damaged or cut short");
    }
}

}  // namespace kouten::readers
