#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/models/mesh.h>

#include "models/src/readers/files.h"
#include "models/src/readers/warnings.h"

namespace kouten::readers::obj {

/// The materials of an MTL file, with their textures as the file names them. What is not understood
/// is passed over, with a warning at `mtllib_line`.
std::vector<Material> parseMtl(std::string_view text, std::size_t mtllib_line, Warnings& warnings);

/// The materials of all the MTL files that a model names.
class MaterialCatalog {
public:
    /// `folder` and `encoding` are the model's.
    MaterialCatalog(std::filesystem::path folder, const std::string& encoding, Warnings& warnings);

    /// Takes the rest of an `mtllib` line: one name with spaces in it, or else several names.
    void addLibraries(std::string_view names, std::size_t line);

    /// The material that a `usemtl` line names, or a plain one of that name.
    Material find(const std::string& name, std::size_t line);

    /// The MTL files that have been found.
    const std::vector<std::filesystem::path>& files() const { return files_; }

private:
    struct Entry {
        Material material;
        std::filesystem::path folder;
    };

    void read(const std::filesystem::path& path, std::size_t line);
    const Entry* lookUp(const std::string& name) const;

    std::filesystem::path folder_;
    Warnings& warnings_;
    FileFinder finder_;
    std::set<std::string, std::less<>> libraries_;
    std::vector<std::filesystem::path> files_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, const Entry*> entries_by_loose_name_;
};

}  // namespace kouten::readers::obj
