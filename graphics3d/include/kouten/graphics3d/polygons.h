#pragma once

// Loose faces. A face with a corner that is NaN, infinite or beyond 1e50 is neither drawn nor hit.
// Where ints stand for corners, they are vectors, whose values are copied.

#include <concepts>
#include <string>
#include <vector>

#include <kouten/graphics3d/arrays.h>

namespace kouten::graphics3d {

/// An unshaded disc that faces the camera. The radius is in scene units.
int newPointPolygon(double x, double y, double z, double radius);
int newPointPolygon(int center, double radius);

/// An unshaded segment. The width is in scene units. It is drawn at least a pixel wide.
int newLinePolygon(double ax, double ay, double az, double bx, double by, double bz);
int newLinePolygon(double ax, double ay, double az, double bx, double by, double bz, double width);
int newLinePolygon(int a, int b);
int newLinePolygon(int a, int b, double width);

/// The front is the side from which the corners run anticlockwise.
int newTrianglePolygon(double ax, double ay, double az, double bx, double by, double bz, double cx,
                       double cy, double cz);
int newTrianglePolygon(int a, int b, int c);
int newQuadranglePolygon(double ax, double ay, double az, double bx, double by, double bz,
                         double cx, double cy, double cz, double dx, double dy, double dz);
int newQuadranglePolygon(int a, int b, int c, int d);

/// UTF-8 text whose baseline starts at a point, facing the camera. The font's size is in scene
/// units.
int newTextPolygon(double x, double y, double z, double size, const std::string& text);
int newTextPolygon(int start, double size, const std::string& text);

/// A picture with its bottom left corner at a point, facing the camera. Its size is in scene units.
/// It shows the picture as that is at each paint, and nothing once that is deleted.
int newImagePolygon(double x, double y, double z, double width, double height, int graphics);
int newImagePolygon(int position, double width, double height, int graphics);

/// A copy, which is not mounted.
int newPolygon(int polygon);

/// Puts it on the world or on a system, and takes it off wherever it was.
void mountPolygon(int polygon, int renderer);
void mountPolygon(int polygon, int renderer, int system);

/// Takes it off every system of the renderer, or off one. Returns how many it was taken off.
int demountPolygon(int polygon, int renderer);
int demountPolygon(int polygon, int renderer, int system);

/// Demounts it too.
void deletePolygon(int polygon);

/// Takes as many corners as the polygon has, but a triangle may become a quadrangle and the
/// reverse.
void setPolygonVertex(int polygon, double x, double y, double z);
void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by,
                      double bz);
void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz);
void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz, double dx, double dy, double dz);
void setPolygonVertex(int polygon, const Array2<double>& corners);
void setPolygonVertex(int polygon, const std::vector<int>& vectors);

void setPolygonVertex(int polygon, std::same_as<int> auto... ids) {
    setPolygonVertex(polygon, std::vector<int>{ids...});
}

/// As [corner][xyz], or into vectors. With fewer vectors than corners, the first corners are read.
Array2<double> getPolygonVertex(int polygon);
void getPolygonVertex(int polygon, const std::vector<int>& outs);

void getPolygonVertex(int polygon, std::same_as<int> auto... ids) {
    getPolygonVertex(polygon, std::vector<int>{ids...});
}

/// A point's radius, a line's width, a text's size, or both sides of an image. A triangle or a
/// quadrangle has no size to set.
void setPolygonSize(int polygon, double size);

/// Of an image. Any other kind that has a size takes the width.
void setPolygonSize(int polygon, double width, double height);

/// Each takes only a polygon of its own kind.
void setPolygonText(int polygon, const std::string& text);
void setPolygonImage(int polygon, int graphics);

}  // namespace kouten::graphics3d
