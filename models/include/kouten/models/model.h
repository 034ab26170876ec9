#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

namespace kouten {

struct ModelOptions {
    /// The most threads to use; 0 is all. The result does not depend on it.
    int threads = 0;

    /// Whether to read MTL files and look for textures. Without it no other file is opened but a
    /// glTF's buffers, and an OBJ's materials have only their names.
    bool read_materials = true;

    /// Told the fraction of the work that is done, rising to 1. It is called from any of the
    /// threads, one call at a time. It may throw to stop the reading.
    std::function<void(double fraction)> progress = {};
};

/// Reads an OBJ, STL, PLY, glTF, GLB, OFF, DAE, 3MF or FBX file, which may be a pipe, and cuts its
/// faces into triangles. The format is told by the content. Each node of a scene is a part, in its
/// place.
///
/// What has one reading is read, and what was odd about it is in Mesh::warnings. What has none or
/// several throws Error with the cause, as does a file without faces.
///
/// A node that is mirrored still faces outward, and one without a name takes its mesh's or its
/// parent's. A face's colour becomes a material; after 4,096, further ones are rounded to 16 levels
/// a channel. But for FBX, a count that the file cannot hold is refused before memory is taken.
///
/// A file that the model names is looked for from its folder, and a texture first from its MTL
/// file's: by the whole name; with `/` for a backslash, whatever the case and the encoding; without
/// its leading folders, one by one; and for a texture in `../materials/textures/`, as in Gazebo.
Mesh loadModel(const std::filesystem::path& path, const ModelOptions& options = {});

/// The same for the bytes of a file in memory. `name` stands for the file in messages, and the
/// files that it names are looked for in its folder.
Mesh parseModel(std::string_view bytes, const std::filesystem::path& name,
                const ModelOptions& options = {});

/// A node of a scene: one use of a mesh.
struct MeshInstance {
    /// An index into Assembly::meshes.
    std::size_t mesh = 0;

    std::string name = {};
    Placement placement = {};
};

/// A scene that holds each mesh once, however many nodes use it.
struct Assembly {
    std::vector<Mesh> meshes = {};
    std::vector<MeshInstance> instances = {};

    /// As in Mesh.
    std::vector<std::filesystem::path> material_files = {};
    std::vector<std::string> warnings = {};
};

/// Like loadModel, but keeps the instances, so that those of one mesh can share a Collider. A
/// format that has no nodes gives one mesh, and one instance without a name.
Assembly loadAssembly(const std::filesystem::path& path, const ModelOptions& options = {});

/// Whether a name ends as those of the formats above do, in either case.
bool hasModelExtension(const std::filesystem::path& name);

}  // namespace kouten
