#include <kouten/graphics3d.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"

namespace kouten::bindings {
namespace {

int loadModel(script::Runtime& runtime, const Text& path) {
    return graphics3d::newModelFromObj(runtime.host().resolve(path));
}

void bindRenderer(script::Binder& bind) {
    KOUTEN_BIND(newGraphics3DRenderer, int(int, int, int));
    KOUTEN_BIND(deleteGraphics3DRenderer, void(int));
    KOUTEN_BIND(paintGraphics3D, void(int));
    KOUTEN_BIND(clearGraphics3D, void(int, bool, bool, bool));
    KOUTEN_BIND(setGraphics3DColor, void(int, int, int, int, int));
    KOUTEN_BIND(setGraphics3DColor, void(int, const Ints&));
    KOUTEN_BIND(setGraphics3DSize, void(int, int, int));
    KOUTEN_BIND(setGraphics3DDefaultEventHandler, void(int, int));
}

void bindLights(script::Binder& bind) {
    KOUTEN_BIND(newDirectionalLight, int(double, double, double, double));
    KOUTEN_BIND(newLight, int(double, double, double, double));
    KOUTEN_BIND(newPointLight, int(double, double, double, double));
    KOUTEN_BIND(newAmbientLight, int(double, double, double, double));
    KOUTEN_BIND(newLight, int(int));
    KOUTEN_BIND(mountLight, void(int, int));
    KOUTEN_BIND(mountLight, void(int, int, int));
    KOUTEN_BIND(demountLight, int(int, int));
    KOUTEN_BIND(demountLight, int(int, int, int));
    KOUTEN_BIND(deleteLight, void(int));
    KOUTEN_BIND(setLightBrightness, void(int, double));
    KOUTEN_BIND(getLightBrightness, double(int));
    KOUTEN_BIND(setLightColor, void(int, int, int, int, int));
    KOUTEN_BIND(setLightColor, void(int, const Ints&));
    KOUTEN_BIND(getLightColor, Floats(int));
    KOUTEN_BIND(setLightLocation, void(int, double, double, double));
    KOUTEN_BIND(setLightLocation, void(int, int));
    KOUTEN_BIND(getLightLocation, Floats(int));
    KOUTEN_BIND(getLightLocation, void(int, int));
}

void bindModels(script::Binder& bind) {
    KOUTEN_BIND(newBoxModel, int(double, double, double));
    KOUTEN_BIND(newBoxModel, int(double, double, double, int, int));
    KOUTEN_BIND(newBoxModel, int(double, double, double, int, int, int));
    KOUTEN_BIND(newSphereModel, int(double, double, double, int, int));
    KOUTEN_BIND(newTubeModel, int(double, double, double, int, int));
    KOUTEN_BIND(newCylinderModel, int(double, double, double, int, int));
    KOUTEN_BIND(newShadeModel, int(double, double, double, int, int));
    KOUTEN_BIND(newConeModel, int(double, double, double, int, int));
    KOUTEN_BIND(newDiskModel, int(double, double, int));
    KOUTEN_BIND(newAxisModel, int(double, double, double));
    KOUTEN_BIND(newAxisModel, int(double, double, double, int, int, int));
    KOUTEN_BIND(newModel, int(const Ints&));
    KOUTEN_BIND(newModel, int(const Floats2&, int));
    KOUTEN_BIND(newModel, int(int, const Floats2&));
    KOUTEN_BIND(newModel, int(const Floats3&, int));
    KOUTEN_BIND(newModel, int(int, const Floats3&));
    KOUTEN_BIND(newModel, int(int));
    KOUTEN_BIND(mountModel, void(int, int));
    KOUTEN_BIND(mountModel, void(int, int, int));
    KOUTEN_BIND(demountModel, int(int, int));
    KOUTEN_BIND(demountModel, int(int, int, int));
    KOUTEN_BIND(deleteModel, void(int));
    KOUTEN_BIND(setModelVertex, void(int, const Floats2&, int));
    KOUTEN_BIND(setModelVertex, void(int, int, const Floats2&));
    KOUTEN_BIND(setModelVertex, void(int, const Floats3&, int));
    KOUTEN_BIND(setModelVertex, void(int, int, const Floats3&));
    KOUTEN_BIND_MANY(setModelSize, void(int, const Floats&));
    KOUTEN_BIND(setModelPolygonVertex, void(int, int, double, double, double));
    KOUTEN_BIND(setModelPolygonVertex,
                void(int, int, double, double, double, double, double, double));
    KOUTEN_BIND(setModelPolygonVertex, void(int, int, double, double, double, double, double,
                                            double, double, double, double));
    KOUTEN_BIND(setModelPolygonVertex,
                void(int, int, double, double, double, double, double, double, double, double,
                     double, double, double, double));
    KOUTEN_BIND(setModelPolygonVertex, void(int, int, const Floats2&));
    KOUTEN_BIND_MANY(setModelPolygonVertex, void(int, int, const Ints&));
    KOUTEN_BIND(getModelPolygonVertex, Floats2(int, int));
    KOUTEN_BIND_MANY(getModelPolygonVertex, void(int, int, const Ints&));
    KOUTEN_BIND_CONSTANT(TRIANGLE_LIST);
    KOUTEN_BIND_CONSTANT(TRIANGLE_STRIP);
    KOUTEN_BIND_CONSTANT(TRIANGLE_FAN);
    KOUTEN_BIND_CONSTANT(QUADRANGLE_LIST);
    KOUTEN_BIND_CONSTANT(QUADRANGLE_GRID);
    bind.function("newModelFromObj", loadModel);
}

void bindPolygons(script::Binder& bind) {
    KOUTEN_BIND(newPointPolygon, int(double, double, double, double));
    KOUTEN_BIND(newPointPolygon, int(int, double));
    KOUTEN_BIND(newLinePolygon, int(double, double, double, double, double, double));
    KOUTEN_BIND(newLinePolygon, int(double, double, double, double, double, double, double));
    KOUTEN_BIND(newLinePolygon, int(int, int));
    KOUTEN_BIND(newLinePolygon, int(int, int, double));
    KOUTEN_BIND(newTrianglePolygon,
                int(double, double, double, double, double, double, double, double, double));
    KOUTEN_BIND(newTrianglePolygon, int(int, int, int));
    KOUTEN_BIND(newQuadranglePolygon, int(double, double, double, double, double, double, double,
                                          double, double, double, double, double));
    KOUTEN_BIND(newQuadranglePolygon, int(int, int, int, int));
    KOUTEN_BIND(newTextPolygon, int(double, double, double, double, const Text&));
    KOUTEN_BIND(newTextPolygon, int(int, double, const Text&));
    KOUTEN_BIND(newImagePolygon, int(double, double, double, double, double, int));
    KOUTEN_BIND(newImagePolygon, int(int, double, double, int));
    KOUTEN_BIND(newPolygon, int(int));
    KOUTEN_BIND(mountPolygon, void(int, int));
    KOUTEN_BIND(mountPolygon, void(int, int, int));
    KOUTEN_BIND(demountPolygon, int(int, int));
    KOUTEN_BIND(demountPolygon, int(int, int, int));
    KOUTEN_BIND(deletePolygon, void(int));
    KOUTEN_BIND(setPolygonVertex, void(int, double, double, double));
    KOUTEN_BIND(setPolygonVertex, void(int, double, double, double, double, double, double));
    KOUTEN_BIND(setPolygonVertex,
                void(int, double, double, double, double, double, double, double, double, double));
    KOUTEN_BIND(setPolygonVertex, void(int, double, double, double, double, double, double, double,
                                       double, double, double, double, double));
    KOUTEN_BIND(setPolygonVertex, void(int, const Floats2&));
    KOUTEN_BIND_MANY(setPolygonVertex, void(int, const Ints&));
    KOUTEN_BIND(getPolygonVertex, Floats2(int));
    KOUTEN_BIND_MANY(getPolygonVertex, void(int, const Ints&));
    KOUTEN_BIND(setPolygonSize, void(int, double));
    KOUTEN_BIND(setPolygonSize, void(int, double, double));
    KOUTEN_BIND(setPolygonText, void(int, const Text&));
    KOUTEN_BIND(setPolygonImage, void(int, int));
}

void bindTransforms(script::Binder& bind) {
    KOUTEN_BIND(moveModel, void(int, double, double, double));
    KOUTEN_BIND(moveModel, void(int, int));
    KOUTEN_BIND(rotModelX, void(int, double));
    KOUTEN_BIND(rotModelY, void(int, double));
    KOUTEN_BIND(rotModelZ, void(int, double));
    KOUTEN_BIND(rotModel, void(int, double, double, double, double));
    KOUTEN_BIND(rotModel, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotModel, void(int, double, int));
    KOUTEN_BIND(rotModel, void(int, double, int, int));
    KOUTEN_BIND(scaleModel, void(int, double, double, double));
    KOUTEN_BIND(mirrorModel, void(int, bool, bool, bool));
    KOUTEN_BIND(reverseModel, void(int));
    KOUTEN_BIND(movePolygon, void(int, double, double, double));
    KOUTEN_BIND(movePolygon, void(int, int));
    KOUTEN_BIND(rotPolygonX, void(int, double));
    KOUTEN_BIND(rotPolygonY, void(int, double));
    KOUTEN_BIND(rotPolygonZ, void(int, double));
    KOUTEN_BIND(rotPolygon, void(int, double, double, double, double));
    KOUTEN_BIND(rotPolygon, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotPolygon, void(int, double, int));
    KOUTEN_BIND(rotPolygon, void(int, double, int, int));
    KOUTEN_BIND(scalePolygon, void(int, double, double, double));
    KOUTEN_BIND(mirrorPolygon, void(int, bool, bool, bool));
    KOUTEN_BIND(reversePolygon, void(int));
    KOUTEN_BIND(moveLight, void(int, double, double, double));
    KOUTEN_BIND(moveLight, void(int, int));
    KOUTEN_BIND(rotLightX, void(int, double));
    KOUTEN_BIND(rotLightY, void(int, double));
    KOUTEN_BIND(rotLightZ, void(int, double));
    KOUTEN_BIND(rotLight, void(int, double, double, double, double));
    KOUTEN_BIND(rotLight, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotLight, void(int, double, int));
    KOUTEN_BIND(rotLight, void(int, double, int, int));
    KOUTEN_BIND(scaleLight, void(int, double, double, double));
    KOUTEN_BIND(mirrorLight, void(int, bool, bool, bool));
    KOUTEN_BIND(moveVector, void(int, double, double, double));
    KOUTEN_BIND(moveVector, void(int, int));
    KOUTEN_BIND(rotVectorX, void(int, double));
    KOUTEN_BIND(rotVectorY, void(int, double));
    KOUTEN_BIND(rotVectorZ, void(int, double));
    KOUTEN_BIND(rotVector, void(int, double, double, double, double));
    KOUTEN_BIND(rotVector, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotVector, void(int, double, int));
    KOUTEN_BIND(rotVector, void(int, double, int, int));
    KOUTEN_BIND(scaleVector, void(int, double, double, double));
    KOUTEN_BIND(mirrorVector, void(int, bool, bool, bool));
}

void bindMaterials(script::Binder& bind) {
    KOUTEN_BIND(setModelColor, void(int, int, int, int, int));
    KOUTEN_BIND(setModelColor, void(int, const Ints&));
    KOUTEN_BIND(setPolygonColor, void(int, int, int, int, int));
    KOUTEN_BIND(setPolygonColor, void(int, const Ints&));
    KOUTEN_BIND(setModelColor, void(int, const Ints2&));
    KOUTEN_BIND(setModelColor, void(int, const Ints3&));
    KOUTEN_BIND(setModelPolygonColor, void(int, int, int, int, int, int));
    KOUTEN_BIND(setModelPolygonColor, void(int, int, const Ints&));
    KOUTEN_BIND(getModelPolygonColor, Ints2(int, int));
    KOUTEN_BIND(getPolygonColor, Ints2(int));
    KOUTEN_BIND(setModelAmbient, void(int, double));
    KOUTEN_BIND(setPolygonAmbient, void(int, double));
    KOUTEN_BIND(setModelDiffuse, void(int, double));
    KOUTEN_BIND(setPolygonDiffuse, void(int, double));
    KOUTEN_BIND(setModelDiffractive, void(int, double));
    KOUTEN_BIND(setPolygonDiffractive, void(int, double));
    KOUTEN_BIND(setModelSpecular, void(int, double, double));
    KOUTEN_BIND(setPolygonSpecular, void(int, double, double));
    KOUTEN_BIND(setModelEmissive, void(int, double));
    KOUTEN_BIND(setPolygonEmissive, void(int, double));
    KOUTEN_BIND(setModelFill, void(int, bool));
    KOUTEN_BIND(setPolygonFill, void(int, bool));
    KOUTEN_BIND(setModelCull, void(int, bool, bool));
    KOUTEN_BIND(setModelCullFront, void(int, bool));
    KOUTEN_BIND(setModelCullBack, void(int, bool));
    KOUTEN_BIND(setPolygonCull, void(int, bool, bool));
    KOUTEN_BIND(setPolygonCullFront, void(int, bool));
    KOUTEN_BIND(setPolygonCullBack, void(int, bool));
    KOUTEN_BIND(setModelVertexOffset, void(int, double, double, double, int));
    KOUTEN_BIND(setModelVertexOffset, void(int, int, int));
    KOUTEN_BIND(setPolygonVertexOffset, void(int, double, double, double, int));
    KOUTEN_BIND(setPolygonVertexOffset, void(int, int, int));
    KOUTEN_BIND(setModelDepthOffset, void(int, double, double, double, int));
    KOUTEN_BIND(setModelDepthOffset, void(int, int, int));
    KOUTEN_BIND(setPolygonDepthOffset, void(int, double, double, double, int));
    KOUTEN_BIND(setPolygonDepthOffset, void(int, int, int));
    KOUTEN_BIND_CONSTANT(VIEW);
    KOUTEN_BIND_CONSTANT(LOCAL);
}

void bindVectors(script::Binder& bind) {
    KOUTEN_BIND(newVector, int());
    KOUTEN_BIND(newVector, int(double, double, double));
    KOUTEN_BIND(newVector, int(const Floats&));
    KOUTEN_BIND(newVector, int(int));
    KOUTEN_BIND(mountVector, void(int, int));
    KOUTEN_BIND(mountVector, void(int, int, int));
    KOUTEN_BIND(demountVector, int(int, int));
    KOUTEN_BIND(demountVector, int(int, int, int));
    KOUTEN_BIND(deleteVector, void(int));
    KOUTEN_BIND(setVector, void(int, double, double, double));
    KOUTEN_BIND(setVector, void(int, const Floats&));
    KOUTEN_BIND(setVector, void(int, int));
    KOUTEN_BIND(setVectorX, void(int, double));
    KOUTEN_BIND(setVectorY, void(int, double));
    KOUTEN_BIND(setVectorZ, void(int, double));
    KOUTEN_BIND(getVectorX, double(int));
    KOUTEN_BIND(getVectorY, double(int));
    KOUTEN_BIND(getVectorZ, double(int));
    KOUTEN_BIND(setVectorLength, void(int, double));
    KOUTEN_BIND(getVectorLength, double(int));
    KOUTEN_BIND(getVectorInnerProduct, double(int, int));
    KOUTEN_BIND(getVectorCrossProduct, void(int, int, int));
    KOUTEN_BIND(getVectorCrossProduct, int(int, int));
}

void bindCoordinates(script::Binder& bind) {
    KOUTEN_BIND(newCoordinate, int());
    KOUTEN_BIND(getViewCoordinate, int(int));
    KOUTEN_BIND(getWorldCoordinate, int(int));
    KOUTEN_BIND(mountCoordinate, void(int, int));
    KOUTEN_BIND(mountCoordinate, void(int, int, int));
    KOUTEN_BIND(demountCoordinate, int(int, int));
    KOUTEN_BIND(demountCoordinate, int(int, int, int));
    KOUTEN_BIND(deleteCoordinate, void(int));
    KOUTEN_BIND(moveCoordinate, void(int, double, double, double));
    KOUTEN_BIND(moveCoordinate, void(int, int));
    KOUTEN_BIND(walkCoordinate, void(int, double, double, double));
    KOUTEN_BIND(walkCoordinate, void(int, int));
    KOUTEN_BIND(rotCoordinateX, void(int, double));
    KOUTEN_BIND(rotCoordinateY, void(int, double));
    KOUTEN_BIND(rotCoordinateZ, void(int, double));
    KOUTEN_BIND(rotCoordinate, void(int, double, double, double, double));
    KOUTEN_BIND(rotCoordinate, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotCoordinate, void(int, double, int));
    KOUTEN_BIND(rotCoordinate, void(int, double, int, int));
    KOUTEN_BIND(spinCoordinateX, void(int, double));
    KOUTEN_BIND(spinCoordinateY, void(int, double));
    KOUTEN_BIND(spinCoordinateZ, void(int, double));
    KOUTEN_BIND(spinCoordinate, void(int, double, double, double, double));
    KOUTEN_BIND(spinCoordinate, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(spinCoordinate, void(int, double, int));
    KOUTEN_BIND(spinCoordinate, void(int, double, int, int));
    KOUTEN_BIND(setCoordinateLocation, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateLocation, void(int, const Floats&));
    KOUTEN_BIND(setCoordinateLocation, void(int, int));
    KOUTEN_BIND(getCoordinateLocation, Floats(int));
    KOUTEN_BIND(setCoordinateAngle, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateAngle, void(int, const Floats&));
    KOUTEN_BIND(getCoordinateAngle, Floats(int));
    KOUTEN_BIND(setCoordinateBaseX, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateBaseX, void(int, int));
    KOUTEN_BIND(setCoordinateBaseY, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateBaseY, void(int, int));
    KOUTEN_BIND(setCoordinateBaseZ, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateBaseZ, void(int, int));
    KOUTEN_BIND(getCoordinateBaseX, Floats(int));
    KOUTEN_BIND(getCoordinateBaseY, Floats(int));
    KOUTEN_BIND(getCoordinateBaseZ, Floats(int));
    KOUTEN_BIND(setCoordinateTransformL, void(int, const Floats2&));
    KOUTEN_BIND(getCoordinateTransformL, Floats2(int));
    KOUTEN_BIND(setCoordinateMatrixL, void(int, const Floats2&));
    KOUTEN_BIND(getCoordinateMatrixL, Floats2(int));
    KOUTEN_BIND(setCoordinateTransformR, void(int, const Floats2&));
    KOUTEN_BIND(getCoordinateTransformR, Floats2(int));
    KOUTEN_BIND(setCoordinateMatrixR, void(int, const Floats2&));
    KOUTEN_BIND(getCoordinateMatrixR, Floats2(int));
    KOUTEN_BIND(transformVector, void(int, int, int));
    KOUTEN_BIND(transformPolygon, void(int, int, int));
    KOUTEN_BIND(transformModel, void(int, int, int));
}

void bindView(script::Binder& bind) {
    KOUTEN_BIND(moveView, void(int, double, double, double));
    KOUTEN_BIND(moveView, void(int, int));
    KOUTEN_BIND(walkView, void(int, double, double, double));
    KOUTEN_BIND(walkView, void(int, int));
    KOUTEN_BIND(rotViewX, void(int, double));
    KOUTEN_BIND(rotViewY, void(int, double));
    KOUTEN_BIND(rotViewZ, void(int, double));
    KOUTEN_BIND(rotView, void(int, double, double, double, double));
    KOUTEN_BIND(rotView, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotView, void(int, double, int));
    KOUTEN_BIND(rotView, void(int, double, int, int));
    KOUTEN_BIND(spinViewX, void(int, double));
    KOUTEN_BIND(spinViewY, void(int, double));
    KOUTEN_BIND(spinViewZ, void(int, double));
    KOUTEN_BIND(spinView, void(int, double, double, double, double));
    KOUTEN_BIND(spinView, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(spinView, void(int, double, int));
    KOUTEN_BIND(spinView, void(int, double, int, int));
    KOUTEN_BIND(setViewLocation, void(int, double, double, double));
    KOUTEN_BIND(setViewLocation, void(int, const Floats&));
    KOUTEN_BIND(setViewLocation, void(int, int));
    KOUTEN_BIND(setViewAngle, void(int, double, double, double));
    KOUTEN_BIND(setGraphics3DDistance, void(int, double));
    KOUTEN_BIND(setGraphics3DMagnification, void(int, double));
    KOUTEN_BIND(setGraphics3DAngle, void(int, double));
    KOUTEN_BIND(setGraphics3DCenter, void(int, int, int));
    KOUTEN_BIND(setGraphics3DClip, void(int, double, double));
    KOUTEN_BIND(setGraphics3DClipFront, void(int, double));
    KOUTEN_BIND(setGraphics3DClipBack, void(int, double));
    KOUTEN_BIND(projectVectorX, int(int, int));
    KOUTEN_BIND(projectVectorY, int(int, int));
}

void bindCollision(script::Binder& bind) {
    KOUTEN_BIND(getPolygonIntersection, bool(int, int, int, int, int));
    KOUTEN_BIND(getModelIntersection, bool(int, int, int, int, int));
}

}  // namespace

script::Library graphics3dLibrary() {
    script::Library library{.name = "Graphics3D", .imports = {"Graphics"}};
    script::Binder bind(library);
    bindRenderer(bind);
    bindLights(bind);
    bindModels(bind);
    bindPolygons(bind);
    bindTransforms(bind);
    bindMaterials(bind);
    bindVectors(bind);
    bindCoordinates(bind);
    bindView(bind);
    bindCollision(bind);
    bindOldNames(bind);
    return library;
}

}  // namespace kouten::bindings
