#include <memory>

#include "graphics3d/src/coordinate_tree.h"
#include "tests/graphics3d/scene_support.h"

namespace kouten::graphics3d {
namespace {

using Objects = SceneTest;

bool isMountedOn(int system, Kind kind, int id) {
    return Call().get<CoordinateObject>(system).mounted(kind).contains(id);
}

TEST_F(Objects, BadIdsAreToldForWhatTheyAre) {
    const int light = newLight(0, 0, 1, 1);
    const int box = newBoxModel(1, 1, 1);
    deleteModel(box);
    EXPECT_GT(newBoxModel(1, 1, 1), box);

    EXPECT_TRUE(isRefused("moveModel: expected a model, but nothing has the id 12345",
                          [] { moveModel(12345, 1, 0, 0); }));
    EXPECT_TRUE(isRefused(fmt::format("rotModelY: expected a model, but id {} is a light", light),
                          [&] { rotModelY(light, 1); }));
    EXPECT_TRUE(isRefused("is a model that was deleted", [&] { deleteModel(box); }));
    EXPECT_TRUE(
        isRefused("newVector: expected a vector, but nothing has the id 0", [] { newVector(0); }));
    EXPECT_TRUE(isRefused("nothing has the id -1", [] { getVectorX(-1); }));
    EXPECT_TRUE(isRefused("mountLight: expected a renderer", [&] { mountLight(light, world); }));
    EXPECT_TRUE(isRefused("expected a coordinate system", [&] { mountLight(light, renderer, 0); }));
    EXPECT_TRUE(isRefused("rotYModel: expected a model", [&] { rotYModel(light, 1); }));
    EXPECT_TRUE(isRefused("newGraphics3DRenderer: expected a graphics",
                          [&] { newGraphics3DRenderer(8, 8, light); }));
}

TEST_F(Objects, BelongToTheirContext) {
    const int vector = newVector(1, 2, 3);
    auto first = std::make_unique<Context>();
    EXPECT_TRUE(isRefused("nothing has", [&] { getVectorX(vector); }));

    auto second = std::make_unique<Context>();
    const int inner = newVector(4, 5, 6);
    first.reset();
    EXPECT_EQ(getVectorX(inner), 4);
    second.reset();
    EXPECT_EQ(getVectorX(vector), 1);
}

/// The calls of one kind's life cycle.
struct LifeCycle {
    void (*mount_on_world)(int, int);
    void (*mount_on)(int, int, int);
    int (*demount_from_all)(int, int);
    int (*demount_from)(int, int, int);
    void (*erase)(int);
};

void expectLifeCycle(int renderer, Kind kind, int id, const LifeCycle& calls) {
    const int world = getWorldCoordinate(renderer);
    const int system = newCoordinate();
    mountCoordinate(system, renderer);

    calls.mount_on_world(id, renderer);
    calls.mount_on_world(id, renderer);
    EXPECT_TRUE(isMountedOn(world, kind, id));
    EXPECT_EQ(calls.demount_from(id, renderer, system), 0);
    EXPECT_EQ(calls.demount_from(id, renderer, world), 1);
    EXPECT_FALSE(isMountedOn(world, kind, id));

    calls.mount_on(id, renderer, system);
    EXPECT_TRUE(isMountedOn(system, kind, id) && !isMountedOn(world, kind, id));
    EXPECT_EQ(calls.demount_from_all(id, renderer), 1);
    EXPECT_FALSE(isMountedOn(system, kind, id));

    calls.mount_on(id, renderer, system);
    calls.erase(id);
    EXPECT_FALSE(isMountedOn(system, kind, id));
    EXPECT_TRUE(isRefused("was deleted", [&] { calls.mount_on_world(id, renderer); }));
}

TEST_F(Objects, AreMountedDemountedAndDeleted) {
    expectLifeCycle(renderer, Kind::Model, newBoxModel(1, 1, 1),
                    {mountModel, mountModel, demountModel, demountModel, deleteModel});
    expectLifeCycle(renderer, Kind::Polygon, newPointPolygon(0, 0, 0, 1),
                    {mountPolygon, mountPolygon, demountPolygon, demountPolygon, deletePolygon});
    expectLifeCycle(renderer, Kind::Light, newLight(0, 0, 1, 1),
                    {mountLight, mountLight, demountLight, demountLight, deleteLight});
    expectLifeCycle(renderer, Kind::Vector, newVector(),
                    {mountVector, mountVector, demountVector, demountVector, deleteVector});
    expectLifeCycle(
        renderer, Kind::Coordinate, newCoordinate(),
        {mountCoordinate, mountCoordinate, demountCoordinate, demountCoordinate, deleteCoordinate});
}

TEST_F(Objects, AreAddedAndRemovedUnderTheOldNames) {
    expectLifeCycle(renderer, Kind::Model, newBoxModel(1, 1, 1),
                    {addModel, addModel, removeModel, removeModel, deleteModel});
    expectLifeCycle(renderer, Kind::Polygon, newPointPolygon(0, 0, 0, 1),
                    {addPolygon, addPolygon, removePolygon, removePolygon, deletePolygon});
    expectLifeCycle(renderer, Kind::Light, newLight(0, 0, 1, 1),
                    {addLight, addLight, removeLight, removeLight, deleteLight});
    expectLifeCycle(renderer, Kind::Vector, newVector(),
                    {addVector, addVector, removeVector, removeVector, deleteVector});
    expectLifeCycle(
        renderer, Kind::Coordinate, newCoordinate(),
        {addCoordinate, addCoordinate, removeCoordinate, removeCoordinate, deleteCoordinate});
}

TEST_F(Objects, MayBeMountedInSeveralPlaces) {
    const int other = newGraphics3DRenderer(8, 8, newGraphics());
    const int box = newBoxModel(1, 1, 1);
    mountModel(box, renderer);
    mountModel(box, renderer, view);
    mountModel(box, other);
    EXPECT_EQ(demountModel(newModel(box), renderer), 0);
    EXPECT_EQ(demountModel(box, renderer), 2);
    EXPECT_TRUE(isMountedOn(getWorldCoordinate(other), Kind::Model, box));
}

TEST_F(Objects, OutliveWhatTheyWereMountedOn) {
    const int parent = newCoordinate();
    const int child = newCoordinate();
    const int box = newBoxModel(1, 1, 1);
    mountCoordinate(parent, renderer);
    mountCoordinate(child, renderer, parent);
    mountModel(box, renderer, parent);
    deleteCoordinate(parent);
    EXPECT_EQ(demountModel(box, renderer) + demountCoordinate(child, renderer), 0);

    mountCoordinate(child, renderer);
    mountModel(box, renderer, view);
    deleteGraphics3DRenderer(renderer);
    EXPECT_TRUE(isRefused("a renderer that was deleted", [&] { getWorldCoordinate(renderer); }));
    EXPECT_TRUE(isRefused("was deleted", [&] { getCoordinateLocation(world); }));
    EXPECT_TRUE(isRefused("was deleted", [&] { getCoordinateLocation(view); }));

    const int other = newGraphics3DRenderer(8, 8, newGraphics());
    mountCoordinate(child, other);
    mountModel(box, other, child);
    EXPECT_EQ(demountModel(box, other), 1);
}

TEST_F(Objects, VectorsHoldThreeNumbers) {
    const int vector = newVector();
    EXPECT_EQ(valueOf(vector), Vec3(0));
    setVector(vector, 1, 2, 3);
    const int copy = newVector(vector);
    setVectorX(vector, 4);
    setVectorY(vector, 5);
    setVectorZ(vector, 6);
    EXPECT_EQ(valueOf(vector), Vec3(4, 5, 6));
    EXPECT_EQ(valueOf(copy), Vec3(1, 2, 3));

    setVector(vector, copy);
    setVector(copy, {7, 8, 9});
    EXPECT_EQ(valueOf(vector), Vec3(1, 2, 3));
    EXPECT_EQ(valueOf(copy), Vec3(7, 8, 9));
    EXPECT_EQ(valueOf(newVector({0, 1, 0})), Vec3(0, 1, 0));
    EXPECT_TRUE(isRefused("3 numbers, but it has 2", [] { newVector({1.0, 2.0}); }));
}

TEST_F(Objects, VectorsHaveLengthsAndProducts) {
    const int a = newVector(2, 3, 6);
    EXPECT_EQ(getVectorLength(a), 7);
    EXPECT_DOUBLE_EQ(getVectorLength(newVector(3e-200, 0, 4e-200)), 5e-200);
    EXPECT_EQ(getVectorLength(newVector()), 0);

    const int b = newVector(1, 0, -1);
    EXPECT_EQ(getVectorInnerProduct(a, b), -4);
    EXPECT_EQ(valueOf(getVectorCrossProduct(a, b)), Vec3(-3, 8, -3));
    getVectorCrossProduct(b, a, b);
    EXPECT_EQ(valueOf(b), Vec3(3, -8, 3));

    setVectorLength(a, 14);
    EXPECT_TRUE(isNear(valueOf(a), {4, 6, 12}, 1e-14));
    const int zero = newVector();
    setVectorLength(zero, 2);
    EXPECT_EQ(valueOf(zero), Vec3(0));
}

TEST_F(Objects, LightsKeepTheirSettings) {
    const auto kind_of = [](int light) { return Call().get<LightObject>(light).kind; };
    EXPECT_EQ(kind_of(newLight(1, 2, 3, 0.5)), LightKind::Directional);
    EXPECT_EQ(kind_of(newDirectionalLight(1, 2, 3, 0.5)), LightKind::Directional);
    EXPECT_EQ(kind_of(newAmbientLight(1, 2, 3, 0.5)), LightKind::Ambient);

    const int light = newPointLight(1, 2, 3, 0.5);
    const int copy = newLight(light);
    setLightBrightness(light, 0.25);
    setLightColor(light, 10, 300, -5, 40);
    EXPECT_EQ(getLightBrightness(light), 0.25);
    EXPECT_EQ(getLightColor(light), (std::vector<double>{10, 255, 0, 40}));
    EXPECT_EQ(kind_of(copy), LightKind::Point);
    EXPECT_EQ(getLightBrightness(copy), 0.5);
    EXPECT_EQ(getLightColor(copy), std::vector<double>(4, 255));
    setLightColor(copy, {1, 2, 3});
    EXPECT_EQ(getLightColor(copy), (std::vector<double>{1, 2, 3, 255}));

    const int out = newVector();
    setLightLocation(light, 4, 5, 6);
    getLightLocation(light, out);
    EXPECT_EQ(valueOf(out), Vec3(4, 5, 6));
    setLightLocation(copy, out);
    EXPECT_EQ(vec3Of(getLightLocation(copy)), Vec3(4, 5, 6));

    setLightVector(light, 7, 8, 9);
    getLightVector(light, out);
    EXPECT_EQ(valueOf(out), Vec3(7, 8, 9));
    setLightVector(copy, out);
    EXPECT_EQ(vec3Of(getLightVector(copy)), Vec3(7, 8, 9));
    EXPECT_TRUE(isRefused("the power", [&] { setLightBrightness(light, NAN); }));
}

}  // namespace
}  // namespace kouten::graphics3d
