#pragma once

// A point file as a whole, with the numbers that its points carry, for the viewer.

#include <functional>
#include <string>
#include <vector>

#include <kouten/models/mesh.h>

namespace kouten::cli {

/// A number for each point of a cloud or vertex of a mesh, or else for each face. NaN is none.
struct PointField {
    std::string name;
    std::vector<double> values = {};
    bool is_per_face = false;
};

struct CloudFile {
    /// Positions, and colours if the file has any. Missing points are left out.
    Mesh points;

    std::vector<PointField> fields;
};

/// Whether a name ends as those of point files do, other than .ply.
bool hasTableExtension(const std::string& name);

/// Whether a file holds points and no faces: a .ply by its header, our own JSON by its first row,
/// and the rest by their names.
bool isCloudFile(const std::string& path);

/// Reads any file that `nearest --points` takes. Throws Error for a bad one, or one without points.
/// `progress` is told the fraction that is read, and may throw to stop.
CloudFile readCloudFile(const std::string& path, const std::function<void(double)>& progress);

/// The numbers that the vertices and the faces of a mesh carry in its file. Only a .ply has any.
std::vector<PointField> readMeshFields(const std::string& path, const Mesh& mesh);

}  // namespace kouten::cli
