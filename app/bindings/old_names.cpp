#include <kouten/graphics3d/old_names.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"

namespace kouten::bindings {

void bindOldNames(script::Binder& bind) {
    KOUTEN_BIND(addModel, void(int, int));
    KOUTEN_BIND(addModel, void(int, int, int));
    KOUTEN_BIND(addPolygon, void(int, int));
    KOUTEN_BIND(addPolygon, void(int, int, int));
    KOUTEN_BIND(addLight, void(int, int));
    KOUTEN_BIND(addLight, void(int, int, int));
    KOUTEN_BIND(addVector, void(int, int));
    KOUTEN_BIND(addVector, void(int, int, int));
    KOUTEN_BIND(addCoordinate, void(int, int));
    KOUTEN_BIND(addCoordinate, void(int, int, int));
    KOUTEN_BIND(removeModel, int(int, int));
    KOUTEN_BIND(removeModel, int(int, int, int));
    KOUTEN_BIND(removePolygon, int(int, int));
    KOUTEN_BIND(removePolygon, int(int, int, int));
    KOUTEN_BIND(removeLight, int(int, int));
    KOUTEN_BIND(removeLight, int(int, int, int));
    KOUTEN_BIND(removeVector, int(int, int));
    KOUTEN_BIND(removeVector, int(int, int, int));
    KOUTEN_BIND(removeCoordinate, int(int, int));
    KOUTEN_BIND(removeCoordinate, int(int, int, int));
    KOUTEN_BIND(rotXModel, void(int, double));
    KOUTEN_BIND(rotYModel, void(int, double));
    KOUTEN_BIND(rotZModel, void(int, double));
    KOUTEN_BIND(rotXPolygon, void(int, double));
    KOUTEN_BIND(rotYPolygon, void(int, double));
    KOUTEN_BIND(rotZPolygon, void(int, double));
    KOUTEN_BIND(rotXLight, void(int, double));
    KOUTEN_BIND(rotYLight, void(int, double));
    KOUTEN_BIND(rotZLight, void(int, double));
    KOUTEN_BIND(rotXVector, void(int, double));
    KOUTEN_BIND(rotYVector, void(int, double));
    KOUTEN_BIND(rotZVector, void(int, double));
    KOUTEN_BIND(rotXCoordinate, void(int, double));
    KOUTEN_BIND(rotYCoordinate, void(int, double));
    KOUTEN_BIND(rotZCoordinate, void(int, double));
    KOUTEN_BIND(rotXView, void(int, double));
    KOUTEN_BIND(rotYView, void(int, double));
    KOUTEN_BIND(rotZView, void(int, double));
    KOUTEN_BIND(spinXCoordinate, void(int, double));
    KOUTEN_BIND(spinYCoordinate, void(int, double));
    KOUTEN_BIND(spinZCoordinate, void(int, double));
    KOUTEN_BIND(spinXView, void(int, double));
    KOUTEN_BIND(spinYView, void(int, double));
    KOUTEN_BIND(spinZView, void(int, double));
    KOUTEN_BIND(moveCamera, void(int, double, double, double));
    KOUTEN_BIND(moveCamera, void(int, int));
    KOUTEN_BIND(walkCamera, void(int, double, double, double));
    KOUTEN_BIND(walkCamera, void(int, int));
    KOUTEN_BIND(rotCamera, void(int, double, double, double, double));
    KOUTEN_BIND(rotCamera, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(rotCamera, void(int, double, int));
    KOUTEN_BIND(rotCamera, void(int, double, int, int));
    KOUTEN_BIND(spinCamera, void(int, double, double, double, double));
    KOUTEN_BIND(spinCamera, void(int, double, double, double, double, double, double, double));
    KOUTEN_BIND(spinCamera, void(int, double, int));
    KOUTEN_BIND(spinCamera, void(int, double, int, int));
    KOUTEN_BIND(rotCameraX, void(int, double));
    KOUTEN_BIND(rotCameraY, void(int, double));
    KOUTEN_BIND(rotCameraZ, void(int, double));
    KOUTEN_BIND(rotXCamera, void(int, double));
    KOUTEN_BIND(rotYCamera, void(int, double));
    KOUTEN_BIND(rotZCamera, void(int, double));
    KOUTEN_BIND(spinCameraX, void(int, double));
    KOUTEN_BIND(spinCameraY, void(int, double));
    KOUTEN_BIND(spinCameraZ, void(int, double));
    KOUTEN_BIND(spinXCamera, void(int, double));
    KOUTEN_BIND(spinYCamera, void(int, double));
    KOUTEN_BIND(spinZCamera, void(int, double));
    KOUTEN_BIND(setCameraLocation, void(int, double, double, double));
    KOUTEN_BIND(setCameraLocation, void(int, const Floats&));
    KOUTEN_BIND(setCameraLocation, void(int, int));
    KOUTEN_BIND(setCameraAngle, void(int, double, double, double));
    KOUTEN_BIND(setViewOrigin, void(int, double, double, double));
    KOUTEN_BIND(setViewOrigin, void(int, int));
    KOUTEN_BIND(setCameraOrigin, void(int, double, double, double));
    KOUTEN_BIND(setCameraOrigin, void(int, int));
    KOUTEN_BIND(setCoordinateOrigin, void(int, double, double, double));
    KOUTEN_BIND(setCoordinateOrigin, void(int, int));
    KOUTEN_BIND(getCoordinateOrigin, Floats(int));
    KOUTEN_BIND(getCoordinateOriginX, double(int));
    KOUTEN_BIND(getCoordinateOriginY, double(int));
    KOUTEN_BIND(getCoordinateOriginZ, double(int));
    KOUTEN_BIND(setLightVector, void(int, double, double, double));
    KOUTEN_BIND(setLightVector, void(int, int));
    KOUTEN_BIND(getLightVector, Floats(int));
    KOUTEN_BIND(getLightVector, void(int, int));
    KOUTEN_BIND(setCoordinateEulerAngle, void(int, double, double, double));
    KOUTEN_BIND(getCoordinateEulerAngleAlpha, double(int));
    KOUTEN_BIND(getCoordinateEulerAngleBeta, double(int));
    KOUTEN_BIND(getCoordinateEulerAngleGamma, double(int));
    KOUTEN_BIND(setViewEulerAngle, void(int, double, double, double));
    KOUTEN_BIND(setCameraEulerAngle, void(int, double, double, double));
    KOUTEN_BIND(getCoordinateAlphaAngle, double(int));
    KOUTEN_BIND(getCoordinateBetaAngle, double(int));
    KOUTEN_BIND(getCoordinateGammaAngle, double(int));
    KOUTEN_BIND(setPolygonVector, void(int, double, double, double));
    KOUTEN_BIND(setPolygonVector, void(int, double, double, double, double, double, double));
    KOUTEN_BIND(setPolygonVector,
                void(int, double, double, double, double, double, double, double, double, double));
    KOUTEN_BIND(setPolygonVector, void(int, double, double, double, double, double, double, double,
                                       double, double, double, double, double));
    KOUTEN_BIND_MANY(setPolygonVector, void(int, const Ints&));
    KOUTEN_BIND(getPolygonVector, Floats(int));
    KOUTEN_BIND_MANY(getPolygonVector, void(int, const Ints&));
    KOUTEN_BIND(newGraphicsPolygon, int(double, double, double, double, double, int));
    KOUTEN_BIND(newGraphicsPolygon, int(int, double, double, int));
    KOUTEN_BIND(setPolygonGraphics, void(int, int));
    KOUTEN_BIND(setModelSortOffset, void(int, double));
    KOUTEN_BIND(setPolygonSortOffset, void(int, double));
    KOUTEN_BIND(getScreenCoordinate, int(int));
    KOUTEN_BIND(setGraphics3DDefaultEventSource, void(int, int));
    KOUTEN_BIND(setGraphics3DFrontClip, void(int, double));
    KOUTEN_BIND(setGraphics3DBackClip, void(int, double));
    KOUTEN_BIND(seModeltPolygonVertex,
                void(int, int, double, double, double, double, double, double, double, double,
                     double, double, double, double));
    KOUTEN_BIND_CONSTANT(VERTEX_TRIANGLE_LIST);
    KOUTEN_BIND_CONSTANT(VERTEX_TRIANGLE_STRIP);
    KOUTEN_BIND_CONSTANT(VERTEX_TRIANGLE_FAN);
    KOUTEN_BIND_CONSTANT(VERTEX_QUADRANGLE_LIST);
    KOUTEN_BIND_CONSTANT(VERTEX_QUADRANGLE_GRID);
}

}  // namespace kouten::bindings
