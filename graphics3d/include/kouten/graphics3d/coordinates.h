#pragma once

// Coordinate systems form a tree. Its root is a renderer's view, whose child is the world.
// `move` and `rot` go by the parent's axes, and `walk` and `spin` by the system's own.
// An int that stands for an offset, an axis or a pivot is a vector.

#include <vector>

#include <kouten/graphics3d/arrays.h>

namespace kouten::graphics3d {

/// At first it coincides with its parent.
int newCoordinate();

/// The camera's system, and the one that things are mounted on by default. Neither can be mounted,
/// demounted or deleted.
/// Moving the view's system has no effect, as it is the root: use the calls of view.h.
int getViewCoordinate(int renderer);
int getWorldCoordinate(int renderer);

/// A system has one parent, so this takes it from any other. A cycle is refused.
void mountCoordinate(int system, int renderer);
void mountCoordinate(int system, int renderer, int parent);

/// Returns 1 if it was mounted anywhere in that renderer, or on that parent, and otherwise 0.
int demountCoordinate(int system, int renderer);
int demountCoordinate(int system, int renderer, int parent);

/// What was mounted on it is demounted, and lives on.
void deleteCoordinate(int system);

void moveCoordinate(int system, double dx, double dy, double dz);
void moveCoordinate(int system, int offset);
void walkCoordinate(int system, double dx, double dy, double dz);
void walkCoordinate(int system, int offset);

/// The origin swings round too.
void rotCoordinateX(int system, double angle);
void rotCoordinateY(int system, double angle);
void rotCoordinateZ(int system, double angle);
void rotCoordinate(int system, double angle, double ax, double ay, double az);
void rotCoordinate(int system, double angle, double ax, double ay, double az, double px, double py,
                   double pz);
void rotCoordinate(int system, double angle, int axis);
void rotCoordinate(int system, double angle, int axis, int pivot);

/// The origin stays, unless a pivot is given.
void spinCoordinateX(int system, double angle);
void spinCoordinateY(int system, double angle);
void spinCoordinateZ(int system, double angle);
void spinCoordinate(int system, double angle, double ax, double ay, double az);
void spinCoordinate(int system, double angle, double ax, double ay, double az, double px, double py,
                    double pz);
void spinCoordinate(int system, double angle, int axis);
void spinCoordinate(int system, double angle, int axis, int pivot);

/// The origin, in the parent.
void setCoordinateLocation(int system, double x, double y, double z);
void setCoordinateLocation(int system, const std::vector<double>& xyz);
void setCoordinateLocation(int system, int vector);
std::vector<double> getCoordinateLocation(int system);

/// Z-X-Z Euler angles: the map to the parent is Rz(alpha) Rx(beta) Rz(gamma). The getter's beta is
/// from 0 to pi, and where it is at either end gamma is 0.
void setCoordinateAngle(int system, double alpha, double beta, double gamma);
void setCoordinateAngle(int system, const std::vector<double>& angles);

/// Alpha and gamma are from 0 to 2 pi, and beta from 0 to pi. At either end of that, gamma is 0.
std::vector<double> getCoordinateAngle(int system);

/// The axes, in the parent. They are kept as given, so they may stretch and shear.
void setCoordinateBaseX(int system, double x, double y, double z);
void setCoordinateBaseX(int system, int vector);
void setCoordinateBaseY(int system, double x, double y, double z);
void setCoordinateBaseY(int system, int vector);
void setCoordinateBaseZ(int system, double x, double y, double z);
void setCoordinateBaseZ(int system, int vector);
std::vector<double> getCoordinateBaseX(int system);
std::vector<double> getCoordinateBaseY(int system);
std::vector<double> getCoordinateBaseZ(int system);

/// The 4 x 4 map to the parent, as [row][column], whose columns are X, Y, Z and the origin.
void setCoordinateTransformL(int system, const Array2<double>& matrix);
Array2<double> getCoordinateTransformL(int system);
void setCoordinateMatrixL(int system, const Array2<double>& matrix);
Array2<double> getCoordinateMatrixL(int system);

/// Its transpose, for row vectors.
void setCoordinateTransformR(int system, const Array2<double>& matrix);
Array2<double> getCoordinateTransformR(int system);
void setCoordinateMatrixR(int system, const Array2<double>& matrix);
Array2<double> getCoordinateMatrixR(int system);

/// Gives `out` the coordinates that the object has in `system`, which may be anywhere in its tree.
/// An object that is not mounted counts as being on the world. A shape's `out` must have as many
/// corners or faces, so make it by copying; it keeps its own colours.
/// An object that is mounted several times goes from its latest mount in that tree.
void transformVector(int vector, int out, int system);
void transformPolygon(int polygon, int out, int system);
void transformModel(int model, int out, int system);

}  // namespace kouten::graphics3d
