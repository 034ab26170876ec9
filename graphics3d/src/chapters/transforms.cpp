#include <kouten/graphics3d/transforms.h>

#include "graphics3d/src/model/shared_polygons.h"
#include "graphics3d/src/motion.h"

namespace kouten::graphics3d {
namespace {

template <typename T>
void transformObject(const Call& call, int id, const Affine& map) {
    call.get<T>(id).transform(map);
    passOnChanges<T>(call, id);
}

template <typename T>
void moveObject(const Call& call, int id, const Vec3& offset) {
    transformObject<T>(call, id, translation(call, offset));
}

template <typename T>
void turnObject(const Call& call, int id, double angle, const Vec3& axis,
                const Vec3& pivot = Vec3(0)) {
    transformObject<T>(call, id, rotation(call, angle, axis, pivot));
}

template <typename T>
void scaleObject(const Call& call, int id, const Vec3& factors) {
    transformObject<T>(call, id, scaling(call, factors));
}

Vec3 mirrorFactors(bool x, bool y, bool z) {
    return {x ? -1 : 1, y ? -1 : 1, z ? -1 : 1};
}

}  // namespace

void moveModel(int model, double dx, double dy, double dz) {
    moveObject<ModelObject>(Call(), model, {dx, dy, dz});
}

void moveModel(int model, int offset) {
    const Call call;
    moveObject<ModelObject>(call, model, call.vector(offset));
}

void rotModelX(int model, double angle) {
    turnObject<ModelObject>(Call(), model, angle, kAxisX);
}

void rotModelY(int model, double angle) {
    turnObject<ModelObject>(Call(), model, angle, kAxisY);
}

void rotModelZ(int model, double angle) {
    turnObject<ModelObject>(Call(), model, angle, kAxisZ);
}

void rotModel(int model, double angle, double ax, double ay, double az) {
    turnObject<ModelObject>(Call(), model, angle, {ax, ay, az});
}

void rotModel(int model, double angle, double ax, double ay, double az, double px, double py,
              double pz) {
    turnObject<ModelObject>(Call(), model, angle, {ax, ay, az}, {px, py, pz});
}

void rotModel(int model, double angle, int axis) {
    const Call call;
    turnObject<ModelObject>(call, model, angle, call.vector(axis));
}

void rotModel(int model, double angle, int axis, int pivot) {
    const Call call;
    turnObject<ModelObject>(call, model, angle, call.vector(axis), call.vector(pivot));
}

void scaleModel(int model, double sx, double sy, double sz) {
    scaleObject<ModelObject>(Call(), model, {sx, sy, sz});
}

void mirrorModel(int model, bool x, bool y, bool z) {
    scaleObject<ModelObject>(Call(), model, mirrorFactors(x, y, z));
}

void reverseModel(int model) {
    const Call call;
    call.get<ModelObject>(model).reverse();
    passOnChanges<ModelObject>(call, model);
}

void movePolygon(int polygon, double dx, double dy, double dz) {
    moveObject<PolygonObject>(Call(), polygon, {dx, dy, dz});
}

void movePolygon(int polygon, int offset) {
    const Call call;
    moveObject<PolygonObject>(call, polygon, call.vector(offset));
}

void rotPolygonX(int polygon, double angle) {
    turnObject<PolygonObject>(Call(), polygon, angle, kAxisX);
}

void rotPolygonY(int polygon, double angle) {
    turnObject<PolygonObject>(Call(), polygon, angle, kAxisY);
}

void rotPolygonZ(int polygon, double angle) {
    turnObject<PolygonObject>(Call(), polygon, angle, kAxisZ);
}

void rotPolygon(int polygon, double angle, double ax, double ay, double az) {
    turnObject<PolygonObject>(Call(), polygon, angle, {ax, ay, az});
}

void rotPolygon(int polygon, double angle, double ax, double ay, double az, double px, double py,
                double pz) {
    turnObject<PolygonObject>(Call(), polygon, angle, {ax, ay, az}, {px, py, pz});
}

void rotPolygon(int polygon, double angle, int axis) {
    const Call call;
    turnObject<PolygonObject>(call, polygon, angle, call.vector(axis));
}

void rotPolygon(int polygon, double angle, int axis, int pivot) {
    const Call call;
    turnObject<PolygonObject>(call, polygon, angle, call.vector(axis), call.vector(pivot));
}

void scalePolygon(int polygon, double sx, double sy, double sz) {
    scaleObject<PolygonObject>(Call(), polygon, {sx, sy, sz});
}

void mirrorPolygon(int polygon, bool x, bool y, bool z) {
    scaleObject<PolygonObject>(Call(), polygon, mirrorFactors(x, y, z));
}

void reversePolygon(int polygon) {
    const Call call;
    auto& object = call.get<PolygonObject>(polygon);
    object.corners.points = reverseWinding(object.corners.points, object.corners.count);
    object.colors = reverseWinding(object.colors, object.corners.count);
    passOnChanges<PolygonObject>(call, polygon);
}

void moveLight(int light, double dx, double dy, double dz) {
    moveObject<LightObject>(Call(), light, {dx, dy, dz});
}

void moveLight(int light, int offset) {
    const Call call;
    moveObject<LightObject>(call, light, call.vector(offset));
}

void rotLightX(int light, double angle) {
    turnObject<LightObject>(Call(), light, angle, kAxisX);
}

void rotLightY(int light, double angle) {
    turnObject<LightObject>(Call(), light, angle, kAxisY);
}

void rotLightZ(int light, double angle) {
    turnObject<LightObject>(Call(), light, angle, kAxisZ);
}

void rotLight(int light, double angle, double ax, double ay, double az) {
    turnObject<LightObject>(Call(), light, angle, {ax, ay, az});
}

void rotLight(int light, double angle, double ax, double ay, double az, double px, double py,
              double pz) {
    turnObject<LightObject>(Call(), light, angle, {ax, ay, az}, {px, py, pz});
}

void rotLight(int light, double angle, int axis) {
    const Call call;
    turnObject<LightObject>(call, light, angle, call.vector(axis));
}

void rotLight(int light, double angle, int axis, int pivot) {
    const Call call;
    turnObject<LightObject>(call, light, angle, call.vector(axis), call.vector(pivot));
}

void scaleLight(int light, double sx, double sy, double sz) {
    scaleObject<LightObject>(Call(), light, {sx, sy, sz});
}

void mirrorLight(int light, bool x, bool y, bool z) {
    scaleObject<LightObject>(Call(), light, mirrorFactors(x, y, z));
}

void moveVector(int vector, double dx, double dy, double dz) {
    moveObject<VectorObject>(Call(), vector, {dx, dy, dz});
}

void moveVector(int vector, int offset) {
    const Call call;
    moveObject<VectorObject>(call, vector, call.vector(offset));
}

void rotVectorX(int vector, double angle) {
    turnObject<VectorObject>(Call(), vector, angle, kAxisX);
}

void rotVectorY(int vector, double angle) {
    turnObject<VectorObject>(Call(), vector, angle, kAxisY);
}

void rotVectorZ(int vector, double angle) {
    turnObject<VectorObject>(Call(), vector, angle, kAxisZ);
}

void rotVector(int vector, double angle, double ax, double ay, double az) {
    turnObject<VectorObject>(Call(), vector, angle, {ax, ay, az});
}

void rotVector(int vector, double angle, double ax, double ay, double az, double px, double py,
               double pz) {
    turnObject<VectorObject>(Call(), vector, angle, {ax, ay, az}, {px, py, pz});
}

void rotVector(int vector, double angle, int axis) {
    const Call call;
    turnObject<VectorObject>(call, vector, angle, call.vector(axis));
}

void rotVector(int vector, double angle, int axis, int pivot) {
    const Call call;
    turnObject<VectorObject>(call, vector, angle, call.vector(axis), call.vector(pivot));
}

void scaleVector(int vector, double sx, double sy, double sz) {
    scaleObject<VectorObject>(Call(), vector, {sx, sy, sz});
}

void mirrorVector(int vector, bool x, bool y, bool z) {
    scaleObject<VectorObject>(Call(), vector, mirrorFactors(x, y, z));
}

}  // namespace kouten::graphics3d
