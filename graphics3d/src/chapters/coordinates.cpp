#include <kouten/graphics3d/coordinates.h>

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/model/shared_polygons.h"
#include "graphics3d/src/motion.h"
#include "graphics3d/src/mounting.h"

namespace kouten::graphics3d {
namespace {

Affine& frameOf(const Call& call, int system) {
    return call.get<CoordinateObject>(system).to_parent;
}

// A motion in the parent's terms comes after the system's map, and one in its own terms before.

void moveSystem(const Call& call, int system, const Vec3& offset) {
    Affine& frame = frameOf(call, system);
    frame = frame.then(translation(call, offset));
}

void walkSystem(const Call& call, int system, const Vec3& offset) {
    Affine& frame = frameOf(call, system);
    frame = translation(call, offset).then(frame);
}

void rotSystem(const Call& call, int system, double angle, const Vec3& axis,
               const Vec3& pivot = Vec3(0)) {
    Affine& frame = frameOf(call, system);
    frame = frame.then(rotation(call, angle, axis, pivot));
}

void spinSystem(const Call& call, int system, double angle, const Vec3& axis,
                const Vec3& pivot = Vec3(0)) {
    Affine& frame = frameOf(call, system);
    frame = rotation(call, angle, axis, pivot).then(frame);
}

void setOrigin(const Call& call, int system, const Vec3& origin) {
    frameOf(call, system).origin = call.finite(origin, "the location");
}

void setBase(const Call& call, int system, int axis, const Vec3& base) {
    frameOf(call, system).linear[axis] = call.finite(base, "the axis");
}

/// How a 4 x 4 array holds X, Y, Z and the origin.
enum class Layout { Columns, Rows };

template <typename Matrix>
auto& entryOf(Matrix& matrix, Layout layout, int vector, int component) {
    return layout == Layout::Rows ? matrix[vector][component] : matrix[component][vector];
}

Array2<double> matrixOf(const Affine& frame, Layout layout) {
    Array2<double> matrix(4, std::vector<double>(4));
    for (int vector = 0; vector < 4; ++vector) {
        for (int component = 0; component < 3; ++component) {
            entryOf(matrix, layout, vector, component) =
                vector < 3 ? frame.linear[vector][component] : frame.origin[component];
        }
    }
    matrix[3][3] = 1;
    return matrix;
}

void setMatrix(const Call& call, int system, const Array2<double>& matrix, Layout layout) {
    Affine& target = frameOf(call, system);
    const auto is_short_or_long = [](const std::vector<double>& row) { return row.size() != 4; };
    if (matrix.size() != 4 || std::any_of(matrix.begin(), matrix.end(), is_short_or_long)) {
        call.fail("the matrix must be 4 x 4");
    }

    // The corner may be left at 0, as in an array that was only partly filled. Anything else there
    // is a projection, or a matrix that was meant for the other side.
    Affine frame;
    for (int vector = 0; vector < 4; ++vector) {
        const double last = entryOf(matrix, layout, vector, 3);
        if (last != 0 && !(vector == 3 && last == 1)) {
            call.fail(fmt::format("the matrix's last {} must be 0, 0, 0, 1",
                                  layout == Layout::Rows ? "column" : "row"));
        }
        for (int component = 0; component < 3; ++component) {
            (vector < 3 ? frame.linear[vector] : frame.origin)[component] =
                call.finite(entryOf(matrix, layout, vector, component), "each entry");
        }
    }
    target = frame;
}

}  // namespace

int newCoordinate() {
    return Call().add(CoordinateObject());
}

int getViewCoordinate(int renderer) {
    return Call().get<RendererObject>(renderer).view;
}

int getWorldCoordinate(int renderer) {
    return Call().get<RendererObject>(renderer).world;
}

void mountCoordinate(int system, int renderer) {
    mount(Call(), Kind::Coordinate, system, renderer);
}

void mountCoordinate(int system, int renderer, int parent) {
    mount(Call(), Kind::Coordinate, system, renderer, parent);
}

int demountCoordinate(int system, int renderer) {
    return demount(Call(), Kind::Coordinate, system, renderer);
}

int demountCoordinate(int system, int renderer, int parent) {
    return demount(Call(), Kind::Coordinate, system, renderer, parent);
}

void deleteCoordinate(int system) {
    deleteMountable(Call(), Kind::Coordinate, system);
}

void moveCoordinate(int system, double dx, double dy, double dz) {
    moveSystem(Call(), system, {dx, dy, dz});
}

void moveCoordinate(int system, int offset) {
    const Call call;
    moveSystem(call, system, call.vector(offset));
}

void walkCoordinate(int system, double dx, double dy, double dz) {
    walkSystem(Call(), system, {dx, dy, dz});
}

void walkCoordinate(int system, int offset) {
    const Call call;
    walkSystem(call, system, call.vector(offset));
}

void rotCoordinateX(int system, double angle) {
    rotSystem(Call(), system, angle, kAxisX);
}

void rotCoordinateY(int system, double angle) {
    rotSystem(Call(), system, angle, kAxisY);
}

void rotCoordinateZ(int system, double angle) {
    rotSystem(Call(), system, angle, kAxisZ);
}

void rotCoordinate(int system, double angle, double ax, double ay, double az) {
    rotSystem(Call(), system, angle, {ax, ay, az});
}

void rotCoordinate(int system, double angle, double ax, double ay, double az, double px, double py,
                   double pz) {
    rotSystem(Call(), system, angle, {ax, ay, az}, {px, py, pz});
}

void rotCoordinate(int system, double angle, int axis) {
    const Call call;
    rotSystem(call, system, angle, call.vector(axis));
}

void rotCoordinate(int system, double angle, int axis, int pivot) {
    const Call call;
    rotSystem(call, system, angle, call.vector(axis), call.vector(pivot));
}

void spinCoordinateX(int system, double angle) {
    spinSystem(Call(), system, angle, kAxisX);
}

void spinCoordinateY(int system, double angle) {
    spinSystem(Call(), system, angle, kAxisY);
}

void spinCoordinateZ(int system, double angle) {
    spinSystem(Call(), system, angle, kAxisZ);
}

void spinCoordinate(int system, double angle, double ax, double ay, double az) {
    spinSystem(Call(), system, angle, {ax, ay, az});
}

void spinCoordinate(int system, double angle, double ax, double ay, double az, double px, double py,
                    double pz) {
    spinSystem(Call(), system, angle, {ax, ay, az}, {px, py, pz});
}

void spinCoordinate(int system, double angle, int axis) {
    const Call call;
    spinSystem(call, system, angle, call.vector(axis));
}

void spinCoordinate(int system, double angle, int axis, int pivot) {
    const Call call;
    spinSystem(call, system, angle, call.vector(axis), call.vector(pivot));
}

void setCoordinateLocation(int system, double x, double y, double z) {
    setOrigin(Call(), system, {x, y, z});
}

void setCoordinateLocation(int system, const std::vector<double>& xyz) {
    const Call call;
    setOrigin(call, system, call.triple(xyz));
}

void setCoordinateLocation(int system, int vector) {
    const Call call;
    setOrigin(call, system, call.vector(vector));
}

std::vector<double> getCoordinateLocation(int system) {
    return toArray(frameOf(Call(), system).origin);
}

void setCoordinateAngle(int system, double alpha, double beta, double gamma) {
    const Call call;
    frameOf(call, system).linear = fromZxzAngles(call, {alpha, beta, gamma});
}

void setCoordinateAngle(int system, const std::vector<double>& angles) {
    const Call call;
    frameOf(call, system).linear = fromZxzAngles(call, call.triple(angles));
}

std::vector<double> getCoordinateAngle(int system) {
    // An angle that is negative only by rounding would become a whole turn.
    constexpr double kRounding = 1e-14;

    std::vector<double> angles = toArray(toZxzAngles(frameOf(Call(), system).linear));
    for (double& angle : angles) {
        angle = angle < -kRounding ? angle + 2 * std::numbers::pi : std::max(0.0, angle);
    }
    return angles;
}

void setCoordinateBaseX(int system, double x, double y, double z) {
    setBase(Call(), system, 0, {x, y, z});
}

void setCoordinateBaseX(int system, int vector) {
    const Call call;
    setBase(call, system, 0, call.vector(vector));
}

void setCoordinateBaseY(int system, double x, double y, double z) {
    setBase(Call(), system, 1, {x, y, z});
}

void setCoordinateBaseY(int system, int vector) {
    const Call call;
    setBase(call, system, 1, call.vector(vector));
}

void setCoordinateBaseZ(int system, double x, double y, double z) {
    setBase(Call(), system, 2, {x, y, z});
}

void setCoordinateBaseZ(int system, int vector) {
    const Call call;
    setBase(call, system, 2, call.vector(vector));
}

std::vector<double> getCoordinateBaseX(int system) {
    return toArray(frameOf(Call(), system).linear[0]);
}

std::vector<double> getCoordinateBaseY(int system) {
    return toArray(frameOf(Call(), system).linear[1]);
}

std::vector<double> getCoordinateBaseZ(int system) {
    return toArray(frameOf(Call(), system).linear[2]);
}

void setCoordinateTransformL(int system, const Array2<double>& matrix) {
    setMatrix(Call(), system, matrix, Layout::Columns);
}

Array2<double> getCoordinateTransformL(int system) {
    return matrixOf(frameOf(Call(), system), Layout::Columns);
}

void setCoordinateMatrixL(int system, const Array2<double>& matrix) {
    setMatrix(Call(), system, matrix, Layout::Columns);
}

Array2<double> getCoordinateMatrixL(int system) {
    return matrixOf(frameOf(Call(), system), Layout::Columns);
}

void setCoordinateTransformR(int system, const Array2<double>& matrix) {
    setMatrix(Call(), system, matrix, Layout::Rows);
}

Array2<double> getCoordinateTransformR(int system) {
    return matrixOf(frameOf(Call(), system), Layout::Rows);
}

void setCoordinateMatrixR(int system, const Array2<double>& matrix) {
    setMatrix(Call(), system, matrix, Layout::Rows);
}

Array2<double> getCoordinateMatrixR(int system) {
    return matrixOf(frameOf(Call(), system), Layout::Rows);
}

void transformVector(int vector, int out, int system) {
    const Call call;
    const auto& source = call.get<VectorObject>(vector);
    Vec3& result = call.vector(out);
    result = mapInto(call, source, system)(source.value);
}

void transformPolygon(int polygon, int out, int system) {
    const Call call;
    const auto& source = call.get<PolygonObject>(polygon);
    Corners& result = call.get<PolygonObject>(out).corners;
    checkReplacement(call, result, source.corners);
    result = source.corners.mapped(mapInto(call, source, system));
    passOnChanges<PolygonObject>(call, out);
}

void transformModel(int model, int out, int system) {
    const Call call;
    const auto& source = call.get<ModelObject>(model);
    auto& result = call.get<ModelObject>(out);
    if (result.faceCount() != source.faceCount()) {
        call.fail(
            fmt::format("model {} has {} faces, but the output has {}; make it with newModel({})",
                        model, source.faceCount(), result.faceCount(), model));
    }
    const Affine map = mapInto(call, source, system);
    result.shareFacesOf(source);
    result.transform(map);
    passOnChanges<ModelObject>(call, out);
}

}  // namespace kouten::graphics3d
