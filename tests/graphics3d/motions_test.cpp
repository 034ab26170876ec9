#include <functional>

#include "tests/graphics3d/scene_support.h"

namespace kouten::graphics3d {
namespace {

using Motions = SceneTest;

/// Something that moves. `pose` reads where it is, and `after` gives the pose that a motion should
/// lead to.
struct Subject {
    int id;
    std::function<Mat4()> pose;
    std::function<Mat4(const Mat4& pose, const Mat4& motion)> after;
};

Mat4 inParentTerms(const Mat4& pose, const Mat4& motion) {
    return motion * pose;
}

Mat4 inOwnTerms(const Mat4& pose, const Mat4& motion) {
    return pose * motion;
}

/// The pose of a shape is its points, as columns.
Mat4 columnsOf(const Array2<double>& points) {
    Mat4 columns(0);
    for (std::size_t index = 0; index < points.size(); ++index) {
        columns[static_cast<int>(index)] = {vec3Of(points[index]), 1};
    }
    return columns;
}

Subject aModel() {
    const int id = newBoxModel(1, 2, 3);
    return {id, [=] { return columnsOf(getModelPolygonVertex(id, 2)); }, inParentTerms};
}

Subject aPolygon() {
    const int id = newQuadranglePolygon(1, 2, 3, 4, 2, 3, 4, 5, 3, 1, 5, 4);
    return {id, [=] { return columnsOf(getPolygonVertex(id)); }, inParentTerms};
}

Subject aLight() {
    const int id = newPointLight(1, 2, 3, 0.5);
    return {id, [=] { return columnsOf({getLightLocation(id)}); }, inParentTerms};
}

Subject aVector() {
    const int id = newVector(1, 2, 3);
    return {id,
            [=] {
                return columnsOf({{getVectorX(id), getVectorY(id), getVectorZ(id)}});
            },
            inParentTerms};
}

void expectMotion(const Subject& subject, const Mat4& motion, const std::function<void()>& call) {
    const Mat4 expected = subject.after(subject.pose(), motion);
    call();
    EXPECT_TRUE(isSameMap(subject.pose(), expected, 1e-11));
}

void expectShifts(const Subject& subject, void (*by_numbers)(int, double, double, double),
                  void (*by_vector)(int, int)) {
    expectMotion(subject, shiftBy({1, -2, 0.5}), [&] { by_numbers(subject.id, 1, -2, 0.5); });
    expectMotion(subject, shiftBy({3, 1, -4}), [&] { by_vector(subject.id, newVector(3, 1, -4)); });
}

void expectTurns(const Subject& subject, void (*by_numbers)(int, double, double, double, double),
                 void (*by_numbers_with_pivot)(int, double, double, double, double, double, double,
                                               double),
                 void (*by_vector)(int, double, int), void (*by_vectors)(int, double, int, int)) {
    const int id = subject.id;
    const Vec3 axis(2, -1, 3);
    const Vec3 pivot(4, 5, -6);
    expectMotion(subject, turnBy(0.3, axis), [&] { by_numbers(id, 0.3, 2, -1, 3); });
    expectMotion(subject, turnBy(0.5, axis, pivot),
                 [&] { by_numbers_with_pivot(id, 0.5, 2, -1, 3, 4, 5, -6); });
    expectMotion(subject, turnBy(-2, pivot), [&] { by_vector(id, -2, vectorAt(pivot)); });
    expectMotion(subject, turnBy(7, pivot, axis),
                 [&] { by_vectors(id, 7, vectorAt(pivot), vectorAt(axis)); });
}

void expectAxisTurns(const Subject& subject, const std::array<void (*)(int, double), 3>& turns) {
    for (int axis = 0; axis < 3; ++axis) {
        expectMotion(subject, turnBy(0.7, Mat3(1)[axis]), [&] { turns[axis](subject.id, 0.7); });
    }
}

void expectStretches(const Subject& subject, void (*scale)(int, double, double, double),
                     void (*mirror)(int, bool, bool, bool)) {
    const auto stretch = [](const Vec3& factors) { return glm::scale(Mat4(1), factors); };
    expectMotion(subject, stretch({2, 0.5, -3}), [&] { scale(subject.id, 2, 0.5, -3); });
    expectMotion(subject, stretch({-1, 1, 1}), [&] { mirror(subject.id, true, false, false); });
    expectMotion(subject, stretch({1, -1, 1}), [&] { mirror(subject.id, false, true, false); });
    expectMotion(subject, stretch({1, 1, -1}), [&] { mirror(subject.id, false, false, true); });
    expectMotion(subject, stretch({1, 0, 1}), [&] { scale(subject.id, 1, 0, 1); });
}

TEST_F(Motions, OfModels) {
    const Subject subject = aModel();
    expectShifts(subject, moveModel, moveModel);
    expectTurns(subject, rotModel, rotModel, rotModel, rotModel);
    expectAxisTurns(subject, {rotModelX, rotModelY, rotModelZ});
    expectAxisTurns(subject, {rotXModel, rotYModel, rotZModel});
    expectStretches(subject, scaleModel, mirrorModel);
}

TEST_F(Motions, OfPolygons) {
    const Subject subject = aPolygon();
    expectShifts(subject, movePolygon, movePolygon);
    expectTurns(subject, rotPolygon, rotPolygon, rotPolygon, rotPolygon);
    expectAxisTurns(subject, {rotPolygonX, rotPolygonY, rotPolygonZ});
    expectAxisTurns(subject, {rotXPolygon, rotYPolygon, rotZPolygon});
    expectStretches(subject, scalePolygon, mirrorPolygon);
}

TEST_F(Motions, OfLights) {
    const Subject subject = aLight();
    expectShifts(subject, moveLight, moveLight);
    expectTurns(subject, rotLight, rotLight, rotLight, rotLight);
    expectAxisTurns(subject, {rotLightX, rotLightY, rotLightZ});
    expectAxisTurns(subject, {rotXLight, rotYLight, rotZLight});
    expectStretches(subject, scaleLight, mirrorLight);
}

TEST_F(Motions, OfVectors) {
    const Subject subject = aVector();
    expectShifts(subject, moveVector, moveVector);
    expectTurns(subject, rotVector, rotVector, rotVector, rotVector);
    expectAxisTurns(subject, {rotVectorX, rotVectorY, rotVectorZ});
    expectAxisTurns(subject, {rotXVector, rotYVector, rotZVector});
    expectStretches(subject, scaleVector, mirrorVector);
}

TEST_F(Motions, OfCoordinateSystems) {
    const int system = newCoordinate();
    setCoordinateAngle(system, 0.3, 0.5, 0.7);
    Subject subject{system, [=] { return mapOf(system); }, inParentTerms};
    expectShifts(subject, moveCoordinate, moveCoordinate);
    expectTurns(subject, rotCoordinate, rotCoordinate, rotCoordinate, rotCoordinate);
    expectAxisTurns(subject, {rotCoordinateX, rotCoordinateY, rotCoordinateZ});
    expectAxisTurns(subject, {rotXCoordinate, rotYCoordinate, rotZCoordinate});

    subject.after = inOwnTerms;
    expectShifts(subject, walkCoordinate, walkCoordinate);
    expectTurns(subject, spinCoordinate, spinCoordinate, spinCoordinate, spinCoordinate);
    expectAxisTurns(subject, {spinCoordinateX, spinCoordinateY, spinCoordinateZ});
    expectAxisTurns(subject, {spinXCoordinate, spinYCoordinate, spinZCoordinate});
}

TEST_F(Motions, OfTheCamera) {
    setViewAngle(renderer, 0.3, 0.5, 0.7);
    Subject subject{renderer, [&] { return glm::inverse(mapOf(world)); }, inParentTerms};
    expectShifts(subject, moveView, moveView);
    expectTurns(subject, rotView, rotView, rotView, rotView);
    expectAxisTurns(subject, {rotViewX, rotViewY, rotViewZ});
    expectAxisTurns(subject, {rotXView, rotYView, rotZView});
    expectShifts(subject, moveCamera, moveCamera);
    expectTurns(subject, rotCamera, rotCamera, rotCamera, rotCamera);
    expectAxisTurns(subject, {rotCameraX, rotCameraY, rotCameraZ});
    expectAxisTurns(subject, {rotXCamera, rotYCamera, rotZCamera});

    subject.after = inOwnTerms;
    expectShifts(subject, walkView, walkView);
    expectTurns(subject, spinView, spinView, spinView, spinView);
    expectAxisTurns(subject, {spinViewX, spinViewY, spinViewZ});
    expectAxisTurns(subject, {spinXView, spinYView, spinZView});
    expectShifts(subject, walkCamera, walkCamera);
    expectTurns(subject, spinCamera, spinCamera, spinCamera, spinCamera);
    expectAxisTurns(subject, {spinCameraX, spinCameraY, spinCameraZ});
    expectAxisTurns(subject, {spinXCamera, spinYCamera, spinZCamera});
}

TEST_F(Motions, ThatAreNoNumbersAreRefusedAndChangeNothing) {
    const Subject box = aModel();
    expectMotion(box, Mat4(1), [&] {
        EXPECT_TRUE(isRefused("moveModel: the offset", [&] { moveModel(box.id, 1, NAN, 0); }));
        EXPECT_TRUE(isRefused("rotModelX: the angle", [&] { rotModelX(box.id, INFINITY); }));
        EXPECT_TRUE(isRefused("rotModel: the axis", [&] { rotModel(box.id, 1, 0, 0, 0); }));
        EXPECT_TRUE(isRefused("scaleModel: the scale", [&] { scaleModel(box.id, 1e99, 1, 1); }));
        rotModel(box.id, 0, 0, 0, 0);
    });
}

TEST_F(Motions, OfAVectorMayUseThatVector) {
    const int vector = newVector(1, 2, 3);
    moveVector(vector, vector);
    rotVector(vector, 1, vector, vector);
    EXPECT_TRUE(isNear(valueOf(vector), {2, 4, 6}, 1e-14));
}

}  // namespace
}  // namespace kouten::graphics3d
