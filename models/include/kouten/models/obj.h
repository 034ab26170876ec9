#pragma once

#include <filesystem>
#include <string_view>

#include <kouten/models/model.h>

namespace kouten {

using ObjOptions = ModelOptions;

/// Like loadModel and parseModel, but refuse all that is not a Wavefront OBJ file.
Mesh loadObj(const std::filesystem::path& path, const ObjOptions& options = {});
Mesh parseObj(std::string_view bytes, const std::filesystem::path& name,
              const ObjOptions& options = {});

}  // namespace kouten
