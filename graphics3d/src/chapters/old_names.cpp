#include <numbers>

#include <kouten/graphics3d.h>

#include "core/src/platform/compiler.h"
#include "graphics3d/src/motion.h"

namespace kouten::graphics3d {
namespace {

/// Makes a call, so that an error names the old function that the user wrote.
template <typename Action>
auto alias(const Action& action, const char* old_name = KOUTEN_CALLER_NAME) {
    return Call(old_name).guard(action);
}

std::vector<double> flattened(const Array2<double>& rows) {
    std::vector<double> numbers;
    for (const std::vector<double>& row : rows) {
        numbers.insert(numbers.end(), row.begin(), row.end());
    }
    return numbers;
}

void turnWorldBack(int renderer, const Vec3& angles) {
    const Call call;
    worldOf(call, renderer).linear = fromXyzAngles(call, -angles);
}

/// The Z-Y-Z angles, which are the Z-X-Z ones but for a quarter turn at either end.
Vec3 oldAnglesOf(int system) {
    return toZxzAngles(Call().get<CoordinateObject>(system).to_parent.linear) +
           Vec3(-1, 0, 1) * (std::numbers::pi / 2);
}

}  // namespace

// clang-format off
int getComponentValueInt(int w) { return alias([&] { return getComponentInt(w); }); }
void setComponentValueInt(int w, int v) { alias([&] { setComponentInt(w, v); }); }
double getComponentValueFloat(int w) { return alias([&] { return getComponentFloat(w); }); }
void setComponentValueFloat(int w, double v) { alias([&] { setComponentFloat(w, v); }); }
bool getComponentValueBool(int w) { return alias([&] { return getComponentBool(w); }); }
void setComponentValueBool(int w, bool v) { alias([&] { setComponentBool(w, v); }); }
std::string getComponentString(int c) { return alias([&] { return getComponentText(c); }); }
void setComponentString(int c, const std::string& text) { alias([&] { setComponentText(c, text); }); }

void addModel(int m, int r) { alias([&] { mountModel(m, r); }); }
void addModel(int m, int r, int c) { alias([&] { mountModel(m, r, c); }); }
void addPolygon(int p, int r) { alias([&] { mountPolygon(p, r); }); }
void addPolygon(int p, int r, int c) { alias([&] { mountPolygon(p, r, c); }); }
void addLight(int l, int r) { alias([&] { mountLight(l, r); }); }
void addLight(int l, int r, int c) { alias([&] { mountLight(l, r, c); }); }
void addVector(int v, int r) { alias([&] { mountVector(v, r); }); }
void addVector(int v, int r, int c) { alias([&] { mountVector(v, r, c); }); }
void addCoordinate(int c, int r) { alias([&] { mountCoordinate(c, r); }); }
void addCoordinate(int c, int r, int parent) { alias([&] { mountCoordinate(c, r, parent); }); }
int removeModel(int m, int r) { return alias([&] { return demountModel(m, r); }); }
int removeModel(int m, int r, int c) { return alias([&] { return demountModel(m, r, c); }); }
int removePolygon(int p, int r) { return alias([&] { return demountPolygon(p, r); }); }
int removePolygon(int p, int r, int c) { return alias([&] { return demountPolygon(p, r, c); }); }
int removeLight(int l, int r) { return alias([&] { return demountLight(l, r); }); }
int removeLight(int l, int r, int c) { return alias([&] { return demountLight(l, r, c); }); }
int removeVector(int v, int r) { return alias([&] { return demountVector(v, r); }); }
int removeVector(int v, int r, int c) { return alias([&] { return demountVector(v, r, c); }); }
int removeCoordinate(int c, int r) { return alias([&] { return demountCoordinate(c, r); }); }
int removeCoordinate(int c, int r, int parent) {
    return alias([&] { return demountCoordinate(c, r, parent); });
}

void rotXModel(int m, double angle) { alias([&] { rotModelX(m, angle); }); }
void rotYModel(int m, double angle) { alias([&] { rotModelY(m, angle); }); }
void rotZModel(int m, double angle) { alias([&] { rotModelZ(m, angle); }); }
void rotXPolygon(int p, double angle) { alias([&] { rotPolygonX(p, angle); }); }
void rotYPolygon(int p, double angle) { alias([&] { rotPolygonY(p, angle); }); }
void rotZPolygon(int p, double angle) { alias([&] { rotPolygonZ(p, angle); }); }
void rotXLight(int l, double angle) { alias([&] { rotLightX(l, angle); }); }
void rotYLight(int l, double angle) { alias([&] { rotLightY(l, angle); }); }
void rotZLight(int l, double angle) { alias([&] { rotLightZ(l, angle); }); }
void rotXVector(int v, double angle) { alias([&] { rotVectorX(v, angle); }); }
void rotYVector(int v, double angle) { alias([&] { rotVectorY(v, angle); }); }
void rotZVector(int v, double angle) { alias([&] { rotVectorZ(v, angle); }); }
void rotXCoordinate(int c, double angle) { alias([&] { rotCoordinateX(c, angle); }); }
void rotYCoordinate(int c, double angle) { alias([&] { rotCoordinateY(c, angle); }); }
void rotZCoordinate(int c, double angle) { alias([&] { rotCoordinateZ(c, angle); }); }
void rotXView(int r, double angle) { alias([&] { rotViewX(r, angle); }); }
void rotYView(int r, double angle) { alias([&] { rotViewY(r, angle); }); }
void rotZView(int r, double angle) { alias([&] { rotViewZ(r, angle); }); }
void spinXCoordinate(int c, double angle) { alias([&] { spinCoordinateX(c, angle); }); }
void spinYCoordinate(int c, double angle) { alias([&] { spinCoordinateY(c, angle); }); }
void spinZCoordinate(int c, double angle) { alias([&] { spinCoordinateZ(c, angle); }); }
void spinXView(int r, double angle) { alias([&] { spinViewX(r, angle); }); }
void spinYView(int r, double angle) { alias([&] { spinViewY(r, angle); }); }
void spinZView(int r, double angle) { alias([&] { spinViewZ(r, angle); }); }

void moveCamera(int r, double dx, double dy, double dz) { alias([&] { moveView(r, dx, dy, dz); }); }
void moveCamera(int r, int v) { alias([&] { moveView(r, v); }); }
void walkCamera(int r, double dx, double dy, double dz) { alias([&] { walkView(r, dx, dy, dz); }); }
void walkCamera(int r, int v) { alias([&] { walkView(r, v); }); }
void rotCamera(int r, double angle, double ax, double ay, double az) {
    alias([&] { rotView(r, angle, ax, ay, az); });
}
void rotCamera(int r, double angle, double ax, double ay, double az, double px, double py,
               double pz) {
    alias([&] { rotView(r, angle, ax, ay, az, px, py, pz); });
}
void rotCamera(int r, double angle, int v) { alias([&] { rotView(r, angle, v); }); }
void rotCamera(int r, double angle, int v, int at) { alias([&] { rotView(r, angle, v, at); }); }
void spinCamera(int r, double angle, double ax, double ay, double az) {
    alias([&] { spinView(r, angle, ax, ay, az); });
}
void spinCamera(int r, double angle, double ax, double ay, double az, double px, double py,
                double pz) {
    alias([&] { spinView(r, angle, ax, ay, az, px, py, pz); });
}
void spinCamera(int r, double angle, int v) { alias([&] { spinView(r, angle, v); }); }
void spinCamera(int r, double angle, int v, int at) { alias([&] { spinView(r, angle, v, at); }); }
void rotCameraX(int r, double angle) { alias([&] { rotViewX(r, angle); }); }
void rotCameraY(int r, double angle) { alias([&] { rotViewY(r, angle); }); }
void rotCameraZ(int r, double angle) { alias([&] { rotViewZ(r, angle); }); }
void rotXCamera(int r, double angle) { alias([&] { rotViewX(r, angle); }); }
void rotYCamera(int r, double angle) { alias([&] { rotViewY(r, angle); }); }
void rotZCamera(int r, double angle) { alias([&] { rotViewZ(r, angle); }); }
void spinCameraX(int r, double angle) { alias([&] { spinViewX(r, angle); }); }
void spinCameraY(int r, double angle) { alias([&] { spinViewY(r, angle); }); }
void spinCameraZ(int r, double angle) { alias([&] { spinViewZ(r, angle); }); }
void spinXCamera(int r, double angle) { alias([&] { spinViewX(r, angle); }); }
void spinYCamera(int r, double angle) { alias([&] { spinViewY(r, angle); }); }
void spinZCamera(int r, double angle) { alias([&] { spinViewZ(r, angle); }); }
void setCameraLocation(int r, double x, double y, double z) {
    alias([&] { setViewLocation(r, x, y, z); });
}
void setCameraLocation(int r, const std::vector<double>& xyz) {
    alias([&] { setViewLocation(r, xyz); });
}
void setCameraLocation(int r, int v) { alias([&] { setViewLocation(r, v); }); }
void setCameraAngle(int r, double alpha, double beta, double gamma) {
    alias([&] { setViewAngle(r, alpha, beta, gamma); });
}

void setViewOrigin(int r, double x, double y, double z) {
    alias([&] { setViewLocation(r, x, y, z); });
}
void setViewOrigin(int r, int v) { alias([&] { setViewLocation(r, v); }); }
void setCameraOrigin(int r, double x, double y, double z) {
    alias([&] { setViewLocation(r, x, y, z); });
}
void setCameraOrigin(int r, int v) { alias([&] { setViewLocation(r, v); }); }
void setCoordinateOrigin(int c, double x, double y, double z) {
    alias([&] { setCoordinateLocation(c, x, y, z); });
}
void setCoordinateOrigin(int c, int v) { alias([&] { setCoordinateLocation(c, v); }); }
std::vector<double> getCoordinateOrigin(int c) {
    return alias([&] { return getCoordinateLocation(c); });
}
double getCoordinateOriginX(int c) { return alias([&] { return getCoordinateLocation(c)[0]; }); }
double getCoordinateOriginY(int c) { return alias([&] { return getCoordinateLocation(c)[1]; }); }
double getCoordinateOriginZ(int c) { return alias([&] { return getCoordinateLocation(c)[2]; }); }
void setLightVector(int l, double x, double y, double z) {
    alias([&] { setLightLocation(l, x, y, z); });
}
void setLightVector(int l, int v) { alias([&] { setLightLocation(l, v); }); }
std::vector<double> getLightVector(int l) { return alias([&] { return getLightLocation(l); }); }
void getLightVector(int l, int out) { alias([&] { getLightLocation(l, out); }); }

void setCoordinateEulerAngle(int c, double alpha, double beta, double gamma) {
    alias([&] { setCoordinateAngle(c, alpha, beta, gamma); });
}
double getCoordinateEulerAngleAlpha(int c) {
    return alias([&] { return getCoordinateAngle(c)[0]; });
}
double getCoordinateEulerAngleBeta(int c) {
    return alias([&] { return getCoordinateAngle(c)[1]; });
}
double getCoordinateEulerAngleGamma(int c) {
    return alias([&] { return getCoordinateAngle(c)[2]; });
}

void setViewEulerAngle(int r, double x, double y, double z) {
    alias([&] { turnWorldBack(r, {x, y, z}); });
}
void setCameraEulerAngle(int r, double x, double y, double z) {
    alias([&] { turnWorldBack(r, {x, y, z}); });
}
double getCoordinateAlphaAngle(int c) { return alias([&] { return oldAnglesOf(c).x; }); }
double getCoordinateBetaAngle(int c) { return alias([&] { return oldAnglesOf(c).y; }); }
double getCoordinateGammaAngle(int c) { return alias([&] { return oldAnglesOf(c).z; }); }

void setPolygonVector(int p, double x, double y, double z) {
    alias([&] { setPolygonVertex(p, x, y, z); });
}
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz) {
    alias([&] { setPolygonVertex(p, ax, ay, az, bx, by, bz); });
}
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz) {
    alias([&] { setPolygonVertex(p, ax, ay, az, bx, by, bz, cx, cy, cz); });
}
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz, double dx, double dy, double dz) {
    alias([&] { setPolygonVertex(p, ax, ay, az, bx, by, bz, cx, cy, cz, dx, dy, dz); });
}
void setPolygonVector(int p, const std::vector<int>& vectors) {
    alias([&] { setPolygonVertex(p, vectors); });
}
std::vector<double> getPolygonVector(int p) {
    return alias([&] { return flattened(getPolygonVertex(p)); });
}
void getPolygonVector(int p, const std::vector<int>& outs) {
    alias([&] { getPolygonVertex(p, outs); });
}

int newGraphicsPolygon(double x, double y, double z, double w, double h, int g) {
    return alias([&] { return newImagePolygon(x, y, z, w, h, g); });
}
int newGraphicsPolygon(int v, double w, double h, int g) {
    return alias([&] { return newImagePolygon(v, w, h, g); });
}
void setPolygonGraphics(int p, int g) { alias([&] { setPolygonImage(p, g); }); }

void setModelSortOffset(int m, double offset) {
    alias([&] { setModelDepthOffset(m, 0, 0, offset, VIEW); });
}
void setPolygonSortOffset(int p, double offset) {
    alias([&] { setPolygonDepthOffset(p, 0, 0, offset, VIEW); });
}

int getScreenCoordinate(int r) { return alias([&] { return getViewCoordinate(r); }); }
void setGraphics3DDefaultEventSource(int r, int component) {
    alias([&] { setGraphics3DDefaultEventHandler(r, component); });
}
void setGraphics3DFrontClip(int r, double near_z) {
    alias([&] { setGraphics3DClipFront(r, near_z); });
}
void setGraphics3DBackClip(int r, double far_z) { alias([&] { setGraphics3DClipBack(r, far_z); }); }

int newGraphicsLabel(int x, int y, int width, int height, int g) {
    return alias([&] { return newImageLabel(x, y, width, height, g); });
}
int getGraphicsLabel() { return getImageLabel(); }
void setComponentGraphics(int label, int g) { alias([&] { setComponentImage(label, g); }); }
void addComponent(int label, int window) { alias([&] { mountComponent(label, window); }); }
void removeComponent(int label, int window) { alias([&] { demountComponent(label, window); }); }

void seModeltPolygonVertex(int m, int face, double ax, double ay, double az, double bx, double by,
                           double bz, double cx, double cy, double cz, double dx, double dy,
                           double dz) {
    alias([&] { setModelPolygonVertex(m, face, ax, ay, az, bx, by, bz, cx, cy, cz, dx, dy, dz); });
}

// clang-format on

}  // namespace kouten::graphics3d
