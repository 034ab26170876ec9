#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include <kouten/models/mesh.h>

namespace kouten {

struct ObjOptions {
    /// The most threads to use; 0 is all. The result does not depend on it.
    int threads = 0;

    /// Whether to read MTL files and look for textures. Without it no other file is opened, and
    /// materials have only their names.
    bool read_materials = true;

    /// Told the fraction of the work that is done, rising to 1. It is called from any of the
    /// threads, one call at a time. It may throw to stop the reading.
    std::function<void(double fraction)> progress = {};
};

/// Reads a Wavefront OBJ file, which may be a pipe, and cuts its faces into triangles.
///
/// What has one reading is read, and what was odd about it is in Mesh::warnings. What has none or
/// several throws Error with the line and the cause, as does a file without faces.
Mesh loadObj(const std::filesystem::path& path, const ObjOptions& options = {});

/// The same for the bytes of a file in memory. `name` stands for the file in messages, and MTL
/// files are looked for in its folder.
Mesh parseObj(std::string_view bytes, const std::filesystem::path& name,
              const ObjOptions& options = {});

}  // namespace kouten
