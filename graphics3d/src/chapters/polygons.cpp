#include <kouten/graphics3d/polygons.h>

#include <fmt/format.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/model/shared_polygons.h"
#include "graphics3d/src/mounting.h"

namespace kouten::graphics3d {
namespace {

int addNewPolygon(const Call& call, std::initializer_list<Vec3> corners,
                  std::optional<Mark> mark = {}) {
    PolygonObject polygon;
    polygon.corners = cornersAt(corners);
    polygon.mark = std::move(mark);
    return call.add(std::move(polygon));
}

/// Only a line is drawn at a size of zero or less.
Vec2 markSize(const Call& call, double width, double height) {
    return glm::max(Vec2(call.finite(width, "the size"), call.finite(height, "the size")), 0.0);
}

Mark markOfSize(const Call& call, Mark::Shape shape, double size) {
    return {shape, markSize(call, size, size)};
}

Mark& markOfShape(const Call& call, int polygon, Mark::Shape shape, std::string_view name) {
    std::optional<Mark>& mark = call.get<PolygonObject>(polygon).mark;
    if (!mark || mark->shape != shape) {
        call.fail(fmt::format("polygon {} is no {} polygon", polygon, name));
    }
    return *mark;
}

void replaceCorners(const Call& call, int polygon, const Corners& corners) {
    auto& object = call.get<PolygonObject>(polygon);
    checkReplacement(call, object.corners, corners);
    object.corners = corners;
    passOnChanges<PolygonObject>(call, polygon);
}

}  // namespace

int newPointPolygon(double x, double y, double z, double radius) {
    const Call call;
    return addNewPolygon(call, {Vec3(x, y, z)}, markOfSize(call, Mark::Shape::Point, radius));
}

int newPointPolygon(int center, double radius) {
    const Vec3 point = Call().vector(center);
    return newPointPolygon(point.x, point.y, point.z, radius);
}

int newLinePolygon(double ax, double ay, double az, double bx, double by, double bz) {
    return newLinePolygon(ax, ay, az, bx, by, bz, 0);
}

int newLinePolygon(double ax, double ay, double az, double bx, double by, double bz, double width) {
    const Call call;
    return addNewPolygon(call, {{ax, ay, az}, {bx, by, bz}},
                         markOfSize(call, Mark::Shape::Line, width));
}

int newLinePolygon(int a, int b) {
    return newLinePolygon(a, b, 0);
}

int newLinePolygon(int a, int b, double width) {
    const Call call;
    return addNewPolygon(call, {call.vector(a), call.vector(b)},
                         markOfSize(call, Mark::Shape::Line, width));
}

int newTrianglePolygon(double ax, double ay, double az, double bx, double by, double bz, double cx,
                       double cy, double cz) {
    return addNewPolygon(Call(), {{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}});
}

int newTrianglePolygon(int a, int b, int c) {
    const Call call;
    return addNewPolygon(call, {call.vector(a), call.vector(b), call.vector(c)});
}

int newQuadranglePolygon(double ax, double ay, double az, double bx, double by, double bz,
                         double cx, double cy, double cz, double dx, double dy, double dz) {
    return addNewPolygon(Call(), {{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}, {dx, dy, dz}});
}

int newQuadranglePolygon(int a, int b, int c, int d) {
    const Call call;
    return addNewPolygon(call, {call.vector(a), call.vector(b), call.vector(c), call.vector(d)});
}

int newTextPolygon(double x, double y, double z, double size, const std::string& text) {
    const Call call;
    return addNewPolygon(call, {Vec3(x, y, z)},
                         Mark{Mark::Shape::Text, markSize(call, size, size), text});
}

int newTextPolygon(int start, double size, const std::string& text) {
    const Vec3 point = Call().vector(start);
    return newTextPolygon(point.x, point.y, point.z, size, text);
}

int newImagePolygon(double x, double y, double z, double width, double height, int graphics) {
    const Call call;
    call.get(graphics, Kind::Graphics);
    const Mark image{
        .shape = Mark::Shape::Image, .size = markSize(call, width, height), .graphics = graphics};
    return addNewPolygon(call, {Vec3(x, y, z)}, image);
}

int newImagePolygon(int position, double width, double height, int graphics) {
    const Vec3 point = Call().vector(position);
    return newImagePolygon(point.x, point.y, point.z, width, height, graphics);
}

int newPolygon(int polygon) {
    const Call call;
    const int copy = addCopy<PolygonObject>(call, polygon);
    call.get<PolygonObject>(copy).uses.clear();
    return copy;
}

void mountPolygon(int polygon, int renderer) {
    mount(Call(), Kind::Polygon, polygon, renderer);
}

void mountPolygon(int polygon, int renderer, int system) {
    mount(Call(), Kind::Polygon, polygon, renderer, system);
}

int demountPolygon(int polygon, int renderer) {
    return demount(Call(), Kind::Polygon, polygon, renderer);
}

int demountPolygon(int polygon, int renderer, int system) {
    return demount(Call(), Kind::Polygon, polygon, renderer, system);
}

void deletePolygon(int polygon) {
    deleteMountable(Call(), Kind::Polygon, polygon);
}

void setPolygonVertex(int polygon, double x, double y, double z) {
    replaceCorners(Call(), polygon, cornersAt({Vec3(x, y, z)}));
}

void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by,
                      double bz) {
    replaceCorners(Call(), polygon, cornersAt({{ax, ay, az}, {bx, by, bz}}));
}

void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz) {
    replaceCorners(Call(), polygon, cornersAt({{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}}));
}

void setPolygonVertex(int polygon, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz, double dx, double dy, double dz) {
    replaceCorners(Call(), polygon,
                   cornersAt({{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}, {dx, dy, dz}}));
}

void setPolygonVertex(int polygon, const Array2<double>& corners) {
    const Call call;
    replaceCorners(call, polygon, cornersOfArray(call, corners));
}

void setPolygonVertex(int polygon, const std::vector<int>& vectors) {
    const Call call;
    replaceCorners(call, polygon, cornersOfVectors(call, vectors));
}

Array2<double> getPolygonVertex(int polygon) {
    return toArray(Call().get<PolygonObject>(polygon).corners);
}

void getPolygonVertex(int polygon, const std::vector<int>& outs) {
    const Call call;
    copyToVectors(call, call.get<PolygonObject>(polygon).corners, outs);
}

void setPolygonSize(int polygon, double size) {
    setPolygonSize(polygon, size, size);
}

void setPolygonSize(int polygon, double width, double height) {
    const Call call;
    std::optional<Mark>& mark = call.get<PolygonObject>(polygon).mark;
    if (!mark) {
        call.fail(fmt::format("polygon {} has corners and no size, so use scalePolygon", polygon));
    }
    mark->size = markSize(call, width, height);
    passOnChanges<PolygonObject>(call, polygon);
}

void setPolygonText(int polygon, const std::string& text) {
    const Call call;
    markOfShape(call, polygon, Mark::Shape::Text, "text").text = text;
    passOnChanges<PolygonObject>(call, polygon);
}

void setPolygonImage(int polygon, int graphics) {
    const Call call;
    Mark& mark = markOfShape(call, polygon, Mark::Shape::Image, "image");
    call.get(graphics, Kind::Graphics);
    mark.graphics = graphics;
    passOnChanges<PolygonObject>(call, polygon);
}

}  // namespace kouten::graphics3d
