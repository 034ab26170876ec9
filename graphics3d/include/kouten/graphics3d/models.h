#pragma once

// A model is a list of faces, numbered from 0. Round shapes have Z as their axis, and their slices
// run from +X toward +Y. A size may be zero or negative; the faces still point outward.
// There must be at least 3 slices and 1 band, or 2 bands for a sphere.
//
// A standard model has at most 5 million faces. They and their corners come in the original's
// order, and a cone's bands run from the base to the tip. Vertices left over in a list, a ragged
// array and a face out of range are errors.

#include <concepts>
#include <initializer_list>
#include <string>
#include <vector>

#include <kouten/graphics3d/arrays.h>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
/// The formats in which an array of vertices gives faces.
inline constexpr int TRIANGLE_LIST = 300;
inline constexpr int TRIANGLE_STRIP = 301;
inline constexpr int TRIANGLE_FAN = 302;
inline constexpr int QUADRANGLE_LIST = 400;
inline constexpr int QUADRANGLE_GRID = 401;
// NOLINTEND(readability-identifier-naming)

/// Centred, with these edge lengths, and divided along each axis. The sides come in the order +Z,
/// -Z, +X, -X, -Y, +Y.
int newBoxModel(double lx, double ly, double lz);
int newBoxModel(double lx, double ly, double lz, int nx, int ny);
int newBoxModel(double lx, double ly, double lz, int nx, int ny, int nz);

/// A centred ellipsoid, in bands from the +Z pole down. Polar faces have a repeated corner.
int newSphereModel(double rx, double ry, double rz, int slices, int bands);

/// An open and a closed pipe, from z = 0 to z = height. The lids' faces come last, the top one
/// first.
int newTubeModel(double rx, double ry, double height, int slices, int bands);
int newCylinderModel(double rx, double ry, double height, int slices, int bands);

/// An open and a closed cone, with the base at z = 0 and the tip at z = height.
int newShadeModel(double rx, double ry, double height, int slices, int bands);
int newConeModel(double rx, double ry, double height, int slices, int bands);

/// In z = 0, facing +Z.
int newDiskModel(double rx, double ry, int slices);

/// Unshaded arrows along +X (red), +Y (green) and +Z (blue). Each is ten lines, a point of no size
/// and a tip of four faces. The counts are ignored.
int newAxisModel(double lx, double ly, double lz);
int newAxisModel(double lx, double ly, double lz, int nx, int ny, int nz);

/// Shares polygons of any kind: a change to either side is one to both. The second form keeps
/// `newModel({polygon})` from meaning a copy of a model.
/// Deleting a polygon leaves the model its face. Copies share nothing, nor does a model after
/// setModelVertex.
int newModel(const std::vector<int>& polygons);
int newModel(std::initializer_list<int> polygons);

/// From [index][xyz], in any format but the grid. A strip gives the faces (0, 1, 2), (1, 3, 2), and
/// a fan (0, 1, 2), (0, 2, 3).
int newModel(const Array2<double>& vertices, int format);
int newModel(int format, const Array2<double>& vertices);

/// From [i][j][xyz], as a QUADRANGLE_GRID. A cell is (i, j), (i, j+1), (i+1, j+1), (i+1, j).
int newModel(const Array3<double>& vertices, int format);
int newModel(int format, const Array3<double>& vertices);

/// A copy, which is not mounted. It takes no time, and no memory until either is edited.
int newModel(int model);

/// **Kouten's extension.** Reads any file that loadModel does, with its colours and textures. Both
/// sides of its faces are drawn. A face that is no triangle or convex quad becomes several faces.
/// setModelColor replaces its colours, and tints its textures.
int newModelFromObj(const std::string& path);

/// Puts it on the world or on a system, besides wherever it is mounted already.
void mountModel(int model, int renderer);
void mountModel(int model, int renderer, int system);

/// Takes it off every system of the renderer, or off one. Returns how many it was taken off.
int demountModel(int model, int renderer);
int demountModel(int model, int renderer, int system);

/// Demounts it too.
void deleteModel(int model);

/// Replaces all faces. Colours of single faces are kept if there are as many faces as before.
void setModelVertex(int model, const Array2<double>& vertices, int format);
void setModelVertex(int model, int format, const Array2<double>& vertices);
void setModelVertex(int model, const Array3<double>& vertices, int format);
void setModelVertex(int model, int format, const Array3<double>& vertices);

/// Makes a standard model anew, at the origin, from the sizes that its constructor takes.
void setModelSize(int model, const std::vector<double>& sizes);

void setModelSize(int model, std::convertible_to<double> auto... sizes) {
    setModelSize(model, std::vector<double>{static_cast<double>(sizes)...});
}

/// Sets one face's corners, as setPolygonVertex does a polygon's.
void setModelPolygonVertex(int model, int face, double x, double y, double z);
void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz);
void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz, double cx, double cy, double cz);
void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz, double cx, double cy, double cz, double dx,
                           double dy, double dz);
void setModelPolygonVertex(int model, int face, const Array2<double>& corners);
void setModelPolygonVertex(int model, int face, const std::vector<int>& vectors);

void setModelPolygonVertex(int model, int face, std::same_as<int> auto... ids) {
    setModelPolygonVertex(model, face, std::vector<int>{ids...});
}

/// Reads one face's corners, as getPolygonVertex does a polygon's. The array for a point or a line
/// is filled up to four rows with zeros.
Array2<double> getModelPolygonVertex(int model, int face);
void getModelPolygonVertex(int model, int face, const std::vector<int>& outs);

void getModelPolygonVertex(int model, int face, std::same_as<int> auto... ids) {
    getModelPolygonVertex(model, face, std::vector<int>{ids...});
}

}  // namespace kouten::graphics3d
