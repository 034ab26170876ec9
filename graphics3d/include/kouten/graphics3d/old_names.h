#pragma once

// Names from earlier versions of the original, which scripts still use. Here m is a model, p a
// polygon, l a light, v a vector, c a coordinate system, r a renderer and g a graphics resource.

#include <concepts>
#include <string>
#include <vector>

#include <kouten/graphics3d/models.h>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
inline constexpr int VERTEX_TRIANGLE_LIST = TRIANGLE_LIST;
inline constexpr int VERTEX_TRIANGLE_STRIP = TRIANGLE_STRIP;
inline constexpr int VERTEX_TRIANGLE_FAN = TRIANGLE_FAN;
inline constexpr int VERTEX_QUADRANGLE_LIST = QUADRANGLE_LIST;
inline constexpr int VERTEX_QUADRANGLE_GRID = QUADRANGLE_GRID;
// NOLINTEND(readability-identifier-naming)

// For mount and demount.
void addModel(int m, int r);
void addModel(int m, int r, int c);
void addPolygon(int p, int r);
void addPolygon(int p, int r, int c);
void addLight(int l, int r);
void addLight(int l, int r, int c);
void addVector(int v, int r);
void addVector(int v, int r, int c);
void addCoordinate(int c, int r);
void addCoordinate(int c, int r, int parent);
int removeModel(int m, int r);
int removeModel(int m, int r, int c);
int removePolygon(int p, int r);
int removePolygon(int p, int r, int c);
int removeLight(int l, int r);
int removeLight(int l, int r, int c);
int removeVector(int v, int r);
int removeVector(int v, int r, int c);
int removeCoordinate(int c, int r);
int removeCoordinate(int c, int r, int parent);

// With the axis in the middle: rotXModel is rotModelX.
void rotXModel(int m, double angle);
void rotYModel(int m, double angle);
void rotZModel(int m, double angle);
void rotXPolygon(int p, double angle);
void rotYPolygon(int p, double angle);
void rotZPolygon(int p, double angle);
void rotXLight(int l, double angle);
void rotYLight(int l, double angle);
void rotZLight(int l, double angle);
void rotXVector(int v, double angle);
void rotYVector(int v, double angle);
void rotZVector(int v, double angle);
void rotXCoordinate(int c, double angle);
void rotYCoordinate(int c, double angle);
void rotZCoordinate(int c, double angle);
void rotXView(int r, double angle);
void rotYView(int r, double angle);
void rotZView(int r, double angle);
void spinXCoordinate(int c, double angle);
void spinYCoordinate(int c, double angle);
void spinZCoordinate(int c, double angle);
void spinXView(int r, double angle);
void spinYView(int r, double angle);
void spinZView(int r, double angle);

// With Camera for View.
void moveCamera(int r, double dx, double dy, double dz);
void moveCamera(int r, int v);
void walkCamera(int r, double dx, double dy, double dz);
void walkCamera(int r, int v);
void rotCamera(int r, double angle, double ax, double ay, double az);
void rotCamera(int r, double angle, double ax, double ay, double az, double px, double py,
               double pz);
void rotCamera(int r, double angle, int v);
void rotCamera(int r, double angle, int v, int at);
void spinCamera(int r, double angle, double ax, double ay, double az);
void spinCamera(int r, double angle, double ax, double ay, double az, double px, double py,
                double pz);
void spinCamera(int r, double angle, int v);
void spinCamera(int r, double angle, int v, int at);
void rotCameraX(int r, double angle);
void rotCameraY(int r, double angle);
void rotCameraZ(int r, double angle);
void rotXCamera(int r, double angle);
void rotYCamera(int r, double angle);
void rotZCamera(int r, double angle);
void spinCameraX(int r, double angle);
void spinCameraY(int r, double angle);
void spinCameraZ(int r, double angle);
void spinXCamera(int r, double angle);
void spinYCamera(int r, double angle);
void spinZCamera(int r, double angle);
void setCameraLocation(int r, double x, double y, double z);
void setCameraLocation(int r, const std::vector<double>& xyz);
void setCameraLocation(int r, int v);
void setCameraAngle(int r, double alpha, double beta, double gamma);

// With Origin or Vector for Location.
void setViewOrigin(int r, double x, double y, double z);
void setViewOrigin(int r, int v);
void setCameraOrigin(int r, double x, double y, double z);
void setCameraOrigin(int r, int v);
void setCoordinateOrigin(int c, double x, double y, double z);
void setCoordinateOrigin(int c, int v);
std::vector<double> getCoordinateOrigin(int c);
double getCoordinateOriginX(int c);
double getCoordinateOriginY(int c);
double getCoordinateOriginZ(int c);
void setLightVector(int l, double x, double y, double z);
void setLightVector(int l, int v);
std::vector<double> getLightVector(int l);
void getLightVector(int l, int out);

// For setCoordinateAngle and getCoordinateAngle.
void setCoordinateEulerAngle(int c, double alpha, double beta, double gamma);
double getCoordinateEulerAngleAlpha(int c);
double getCoordinateEulerAngleBeta(int c);
double getCoordinateEulerAngleGamma(int c);

// Not Z-X-Z. The setters turn the world about X, then Y, then Z, by the negated angles. The getters
// give alpha - pi / 2, beta and gamma + pi / 2, for alpha and gamma from -pi to pi.
void setViewEulerAngle(int r, double x, double y, double z);
void setCameraEulerAngle(int r, double x, double y, double z);
double getCoordinateAlphaAngle(int c);
double getCoordinateBetaAngle(int c);
double getCoordinateGammaAngle(int c);

// With Vector for Vertex. The array that is returned is flat: x, y, z, x, y, z and so on.
void setPolygonVector(int p, double x, double y, double z);
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz);
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz);
void setPolygonVector(int p, double ax, double ay, double az, double bx, double by, double bz,
                      double cx, double cy, double cz, double dx, double dy, double dz);
void setPolygonVector(int p, const std::vector<int>& vectors);
std::vector<double> getPolygonVector(int p);
void getPolygonVector(int p, const std::vector<int>& outs);

void setPolygonVector(int p, std::same_as<int> auto... ids) {
    setPolygonVector(p, std::vector<int>{ids...});
}

void getPolygonVector(int p, std::same_as<int> auto... ids) {
    getPolygonVector(p, std::vector<int>{ids...});
}

// With Graphics for Image.
int newGraphicsPolygon(double x, double y, double z, double w, double h, int g);
int newGraphicsPolygon(int v, double w, double h, int g);
void setPolygonGraphics(int p, int g);

// A depth offset along the view's Z, so a positive one brings the shape to the front.
void setModelSortOffset(int m, double offset);
void setPolygonSortOffset(int p, double offset);

// For getViewCoordinate, setGraphics3DDefaultEventHandler, setGraphics3DClipFront and its Back.
int getScreenCoordinate(int r);
void setGraphics3DDefaultEventSource(int r, int component);
void setGraphics3DFrontClip(int r, double near_z);
void setGraphics3DBackClip(int r, double far_z);

// For newImageLabel, getImageLabel, setComponentImage, mountComponent and demountComponent.
int newGraphicsLabel(int x, int y, int width, int height, int g);
int getGraphicsLabel();
void setComponentGraphics(int label, int g);
void addComponent(int label, int window);
void removeComponent(int label, int window);

// For the same without `Value`, and for getComponentText and setComponentText.
int getComponentValueInt(int w);
double getComponentValueFloat(int w);
bool getComponentValueBool(int w);
void setComponentValueInt(int w, int value);
void setComponentValueFloat(int w, double value);
void setComponentValueBool(int w, bool value);
std::string getComponentString(int c);
void setComponentString(int c, const std::string& text);

// The original's spelling of setModelPolygonVertex for a quadrangle.
void seModeltPolygonVertex(int m, int face, double ax, double ay, double az, double bx, double by,
                           double bz, double cx, double cy, double cz, double dx, double dy,
                           double dz);

}  // namespace kouten::graphics3d
