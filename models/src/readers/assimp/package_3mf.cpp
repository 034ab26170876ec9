#include "models/src/readers/assimp/package_3mf.h"

#include <array>
#include <cstdio>
#include <memory>

#include <fmt/format.h>
#include <minizip/unzip.h>
#include <pugixml.hpp>

#include "core/src/text/text.h"

namespace kouten::readers {
namespace {

/// Unpacks every file, and so tests its checksum. Only those that are XML of 3MF are kept.
std::map<std::string, std::string> unpackXmlFiles(std::string_view bytes, const Reading& reading) {
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = [](void* /*opaque*/, const void* source, int /*mode*/) -> void* {
        const auto& view = *static_cast<const std::string_view*>(source);
        return fmemopen(const_cast<char*>(view.data()), view.size(), "rb");
    };
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2_64(&bytes, &functions), unzClose);
    const auto check = [&](bool is_sound) {
        if (!is_sound) {
            reading.refuse("its ZIP archive is damaged or cut short");
        }
    };

    std::map<std::string, std::string> files;
    std::array<char, 1 << 14> block{};
    for (int status = unzGoToFirstFile(zip.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip.get())) {
        unz_file_info64 info{};
        check(status == UNZ_OK &&
              unzGetCurrentFileInfo64(zip.get(), &info, block.data(), block.size() - 1, nullptr, 0,
                                      nullptr, 0) == UNZ_OK &&
              info.size_filename < block.size() && unzOpenCurrentFile(zip.get()) == UNZ_OK);
        const std::string name(block.data(), info.size_filename);
        const bool is_kept = name.ends_with(".rels") || lowerCase(name).ends_with(".model");

        std::size_t total = 0;
        for (int size = 0;
             (size = unzReadCurrentFile(zip.get(), block.data(), block.size())) > 0;) {
            total += static_cast<std::size_t>(size);
            if (is_kept) {
                files[name].append(block.data(), static_cast<std::size_t>(size));
            }
        }
        check(unzCloseCurrentFile(zip.get()) == UNZ_OK && total == info.uncompressed_size);
    }
    return files;
}

}  // namespace

std::map<std::string, std::string> inspect3mf(std::string_view bytes, const Reading& reading) {
    std::map<std::string, std::string> files = unpackXmlFiles(bytes, reading);
    pugi::xml_document xml;
    const auto parse = [&](const std::string& name) {
        std::string& text = files[name];
        if (!xml.load_buffer_inplace(text.data(), text.size())) {
            reading.refuse(
                fmt::format("it is not a 3MF package: {} is missing or damaged", quote(name)));
        }
    };

    parse("_rels/.rels");
    const std::string root =
        xml.select_node("//Relationship[contains(@Type, '2013/01/3dmodel')]/@Target")
            .attribute()
            .value();
    parse(root.substr(root.starts_with('/') ? 1 : 0));

    // An object must be defined before it is used, and so cannot hold itself.
    std::map<std::string, std::string> names;
    const auto key_of = [](const pugi::xml_attribute& id) {
        return fmt::format("Object_{}", id.as_int());
    };
    const auto check_uses = [&](const pugi::xml_node& list, const char* tag) {
        for (const pugi::xml_node& use : list.children(tag)) {
            if (!use.select_node("@*[local-name() = 'path']").attribute().empty()) {
                reading.refuse(
                    "its objects are in files of their own (3MF's production extension), "
                    "which is not read; export it as plain 3MF or as STL");
            }
            if (!names.contains(key_of(use.attribute("objectid")))) {
                reading.refuse(fmt::format("it uses the object {}, which it has not defined",
                                           quote(use.attribute("objectid").value())));
            }
        }
    };
    for (const pugi::xml_node& object : xml.child("model").child("resources").children("object")) {
        check_uses(object.child("components"), "component");
        const std::string key = key_of(object.attribute("id"));
        const std::string name = toUtf8(object.attribute("name").value());
        names[key] = name.empty() ? key : name;
    }
    check_uses(xml.child("model").child("build"), "item");
    return names;
}

}  // namespace kouten::readers
