#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "models/src/readers/reading.h"

namespace kouten::readers {

/// The ZIP archive that a 3MF file is. Paths start from its root, and their case does not matter.
class Package {
public:
    /// The bytes must outlive it.
    Package(std::string_view bytes, const Reading& reading);

    /// Refuses a file that is missing, or fails its checksum.
    std::string unpack(std::string_view path) const;

    /// The root element of a file, which lasts as long as the package.
    pugi::xml_node xml(const std::string& path);

private:
    struct XmlFile {
        std::string text;
        pugi::xml_document document;
    };

    void check(bool is_sound) const;

    const Reading& reading_;
    std::unique_ptr<void, int (*)(void*)> zip_;
    std::map<std::string, std::uint64_t> offsets_;
    std::map<std::string, XmlFile> xml_files_;
};

}  // namespace kouten::readers
