#include <kouten/graphics3d/models.h>

#include <fmt/format.h>

#include <kouten/models/model.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/model/custom_models.h"
#include "graphics3d/src/model/mesh_models.h"
#include "graphics3d/src/model/shared_polygons.h"
#include "graphics3d/src/model/standard_models.h"
#include "graphics3d/src/mounting.h"

namespace kouten::graphics3d {
namespace {

int addStandard(const Call& call, const Recipe& recipe, const Vec3& size) {
    return call.add(standardModel(call, recipe, size));
}

template <typename Vertices>
int addModelOfVertices(const Call& call, const Vertices& vertices, int format) {
    return call.add(ModelObject(facesOfVertices(call, vertices, format)));
}

template <typename Vertices>
void replaceVertices(const Call& call, int model, const Vertices& vertices, int format) {
    auto& object = call.get<ModelObject>(model);
    object.setFaces(facesOfVertices(call, vertices, format));
    object.recipe.reset();
    object.polygons.clear();
}

void replaceFace(const Call& call, int model, int face, const Corners& corners) {
    ModelObject& object = modelWithFace(call, model, face);
    checkReplacement(call, object.corners(face), corners);
    object.setCorners(face, corners);
    passOnChangesOfFace(call, model, face);
}

}  // namespace

int newBoxModel(double lx, double ly, double lz) {
    return newBoxModel(lx, ly, lz, 1, 1, 1);
}

int newBoxModel(double lx, double ly, double lz, int nx, int ny) {
    return newBoxModel(lx, ly, lz, nx, ny, 1);
}

int newBoxModel(double lx, double ly, double lz, int nx, int ny, int nz) {
    return addStandard(Call(), {Recipe::Shape::Box, {nx, ny, nz}}, {lx, ly, lz});
}

int newSphereModel(double rx, double ry, double rz, int slices, int bands) {
    return addStandard(Call(), {Recipe::Shape::Sphere, {slices, bands}}, {rx, ry, rz});
}

int newTubeModel(double rx, double ry, double height, int slices, int bands) {
    return addStandard(Call(), {Recipe::Shape::Tube, {slices, bands}}, {rx, ry, height});
}

int newCylinderModel(double rx, double ry, double height, int slices, int bands) {
    return addStandard(Call(), {Recipe::Shape::Cylinder, {slices, bands}}, {rx, ry, height});
}

int newShadeModel(double rx, double ry, double height, int slices, int bands) {
    return addStandard(Call(), {Recipe::Shape::Shade, {slices, bands}}, {rx, ry, height});
}

int newConeModel(double rx, double ry, double height, int slices, int bands) {
    return addStandard(Call(), {Recipe::Shape::Cone, {slices, bands}}, {rx, ry, height});
}

int newDiskModel(double rx, double ry, int slices) {
    return addStandard(Call(), {Recipe::Shape::Disk, {slices}}, {rx, ry, 1});
}

int newAxisModel(double lx, double ly, double lz) {
    return addStandard(Call(), {Recipe::Shape::Axis}, {lx, ly, lz});
}

int newAxisModel(double lx, double ly, double lz, int /*nx*/, int /*ny*/, int /*nz*/) {
    return newAxisModel(lx, ly, lz);
}

int newModel(const std::vector<int>& polygons) {
    return addModelOfPolygons(Call(), polygons);
}

int newModel(std::initializer_list<int> polygons) {
    return newModel(std::vector<int>(polygons));
}

int newModel(const Array2<double>& vertices, int format) {
    return addModelOfVertices(Call(), vertices, format);
}

int newModel(int format, const Array2<double>& vertices) {
    return newModel(vertices, format);
}

int newModel(const Array3<double>& vertices, int format) {
    return addModelOfVertices(Call(), vertices, format);
}

int newModel(int format, const Array3<double>& vertices) {
    return newModel(vertices, format);
}

int newModel(int model) {
    const Call call;
    const int copy = addCopy<ModelObject>(call, model);
    call.get<ModelObject>(copy).polygons.clear();
    return copy;
}

int newModelFromObj(const std::string& path) {
    const Call call;
    return call.add(modelOfMesh(call.guard([&] { return loadModel(path); })));
}

void mountModel(int model, int renderer) {
    mount(Call(), Kind::Model, model, renderer);
}

void mountModel(int model, int renderer, int system) {
    mount(Call(), Kind::Model, model, renderer, system);
}

int demountModel(int model, int renderer) {
    return demount(Call(), Kind::Model, model, renderer);
}

int demountModel(int model, int renderer, int system) {
    return demount(Call(), Kind::Model, model, renderer, system);
}

void deleteModel(int model) {
    deleteMountable(Call(), Kind::Model, model);
}

void setModelVertex(int model, const Array2<double>& vertices, int format) {
    replaceVertices(Call(), model, vertices, format);
}

void setModelVertex(int model, int format, const Array2<double>& vertices) {
    setModelVertex(model, vertices, format);
}

void setModelVertex(int model, const Array3<double>& vertices, int format) {
    replaceVertices(Call(), model, vertices, format);
}

void setModelVertex(int model, int format, const Array3<double>& vertices) {
    setModelVertex(model, vertices, format);
}

void setModelSize(int model, const std::vector<double>& sizes) {
    const Call call;
    auto& object = call.get<ModelObject>(model);
    if (!object.recipe) {
        call.fail(fmt::format("model {} is no standard model, so use scaleModel", model));
    }
    const bool is_disk = object.recipe->shape == Recipe::Shape::Disk;
    const std::size_t count = is_disk ? 2 : 3;
    if (sizes.size() != count) {
        call.fail(fmt::format("model {} takes {} sizes, not {}", model, count, sizes.size()));
    }
    const Vec3 size(sizes[0], sizes[1], is_disk ? 1 : sizes[2]);
    object.setFaces(standardFaces(call, *object.recipe, size));
}

void setModelPolygonVertex(int model, int face, double x, double y, double z) {
    replaceFace(Call(), model, face, cornersAt({Vec3(x, y, z)}));
}

void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz) {
    replaceFace(Call(), model, face, cornersAt({{ax, ay, az}, {bx, by, bz}}));
}

void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz, double cx, double cy, double cz) {
    replaceFace(Call(), model, face, cornersAt({{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}}));
}

void setModelPolygonVertex(int model, int face, double ax, double ay, double az, double bx,
                           double by, double bz, double cx, double cy, double cz, double dx,
                           double dy, double dz) {
    replaceFace(Call(), model, face,
                cornersAt({{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}, {dx, dy, dz}}));
}

void setModelPolygonVertex(int model, int face, const Array2<double>& corners) {
    const Call call;
    Corners given = cornersOfArray(call, corners);
    if (const Corners old = modelWithFace(call, model, face).corners(face);
        !old.isSurface() && given.count == 4) {
        given.count = old.count;
    }
    replaceFace(call, model, face, given);
}

void setModelPolygonVertex(int model, int face, const std::vector<int>& vectors) {
    const Call call;
    replaceFace(call, model, face, cornersOfVectors(call, vectors));
}

Array2<double> getModelPolygonVertex(int model, int face) {
    const Corners corners = modelWithFace(Call(), model, face).corners(face);
    Array2<double> rows = toArray(corners);
    rows.resize(corners.isSurface() ? rows.size() : 4, std::vector<double>(3));
    return rows;
}

void getModelPolygonVertex(int model, int face, const std::vector<int>& outs) {
    const Call call;
    copyToVectors(call, modelWithFace(call, model, face).corners(face), outs);
}

}  // namespace kouten::graphics3d
