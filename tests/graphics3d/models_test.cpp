#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"
#include "tests/graphics3d/scene_support.h"
#include "tests/support/scratch_folder.h"

namespace kouten::graphics3d {
namespace {

using Models = SceneTest;

ModelObject& stateOfModel(int model) {
    return Call().get<ModelObject>(model);
}

Array3<double> facesOfModel(int model) {
    Array3<double> faces(stateOfModel(model).faceCount());
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] = getModelPolygonVertex(model, static_cast<int>(face));
    }
    return faces;
}

/// Of the cones from the origin to each face; positive for faces that point away from it.
double volumeOfModel(int model) {
    double volume = 0;
    for (const Array2<double>& face : facesOfModel(model)) {
        for (std::size_t last = 2; last < face.size(); ++last) {
            volume +=
                glm::determinant(Mat3(vec3Of(face[0]), vec3Of(face[last - 1]), vec3Of(face[last])));
        }
    }
    return volume / 6;
}

// With four slices, an ellipse of radii 3 and 4 is a rhombus of area 24.
TEST_F(Models, StandardOnesHaveTheirFacesAndVolumes) {
    const auto expect = [](int model, std::size_t faces, double volume) {
        EXPECT_EQ(facesOfModel(model).size(), faces) << model;
        EXPECT_NEAR(volumeOfModel(model), volume, 1e-12) << model;
    };
    expect(newBoxModel(1, 2, 3), 6, 6);
    expect(newBoxModel(1, 2, 3, 2, 3), 22, 6);
    expect(newBoxModel(1, 2, 3, 2, 3, 4), 52, 6);
    expect(newSphereModel(3, 4, 2, 4, 2), 8, 32);
    expect(newTubeModel(3, 4, 2, 4, 3), 12, 32);
    expect(newCylinderModel(3, 4, 2, 4, 3), 20, 48);
    expect(newShadeModel(3, 4, 2, 4, 3), 12, 16);
    expect(newConeModel(3, 4, 2, 4, 3), 16, 16);
    expect(newCylinderModel(3, 4, -2, 4, 3), 20, 48);
    expect(newBoxModel(-1, -2, 3), 6, 6);
    expect(newBoxModel(1, 0, 3), 6, 0);
    expect(newSphereModel(0, 0, 0, 4, 2), 8, 0);

    const int disk = newDiskModel(3, 4, 4);
    moveModel(disk, 0, 0, 1);
    expect(disk, 4, 8);

    const Array2<double> polar = getModelPolygonVertex(newSphereModel(1, 1, 1, 8, 4), 0);
    EXPECT_EQ(polar.at(0), polar.at(3));
}

TEST_F(Models, AxesAreRedGreenAndBlueArrows) {
    const int axes = newAxisModel(3, 4, 5);
    const Array3<double> faces = facesOfModel(axes);
    EXPECT_EQ(faces, facesOfModel(newAxisModel(3, 4, 5, 7, 8, 9)));

    Vec3 reach(0);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const std::vector<int> color = getModelPolygonColor(axes, static_cast<int>(face))[0];
        reach =
            glm::max(reach, vec3Of(faces[face][0]) * Vec3(color[0], color[1], color[2]) / 255.0);
    }
    EXPECT_EQ(reach, Vec3(3, 4, 5));
}

TEST_F(Models, AbsurdOnesAreRefused) {
    EXPECT_TRUE(isRefused("newBoxModel: the size", [] { newBoxModel(1, NAN, 1); }));
    EXPECT_TRUE(isRefused("newSphereModel: a sphere needs at least 3 slices",
                          [] { newSphereModel(1, 1, 1, -4, -4); }));
    EXPECT_TRUE(isRefused("so many divisions", [] { newTubeModel(1, 1, 1, 1 << 30, 1 << 30); }));
    EXPECT_TRUE(isRefused("so many divisions", [] { newBoxModel(1, 1, 1, 9999, 9999, 1); }));
    EXPECT_TRUE(isRefused("no face 6", [] { getModelPolygonVertex(newBoxModel(1, 1, 1), 6); }));
    EXPECT_TRUE(isRefused("no face -1", [] {
        setModelPolygonColor(newBoxModel(1, 1, 1), -1, {0, 0, 0});
    }));
}

TEST_F(Models, StandardOnesAreResized) {
    const int cone = newConeModel(1, 1, 1, 5, 2);
    setModelPolygonColor(cone, 3, 1, 2, 3, 4);
    moveModel(cone, 1, 1, 1);
    setModelSize(cone, 2, 3.5, 4);
    EXPECT_EQ(facesOfModel(cone), facesOfModel(newConeModel(2, 3.5, 4, 5, 2)));
    EXPECT_EQ(getModelPolygonColor(cone, 3), Array2<int>(4, {1, 2, 3, 4}));

    const int disk = newDiskModel(1, 1, 5);
    setModelSize(disk, {2, 3});
    EXPECT_EQ(facesOfModel(disk), facesOfModel(newDiskModel(2, 3, 5)));
    EXPECT_TRUE(isRefused("takes 2 sizes, not 1", [&] { setModelSize(disk, 1); }));
    setModelVertex(disk, Array2<double>(), TRIANGLE_LIST);
    EXPECT_TRUE(isRefused("no standard model", [&] { setModelSize(disk, 1, 1); }));
}

TEST_F(Models, AreMadeFromVerticesInEachFormat) {
    Array2<double> v;
    for (int index = 0; index < 12; ++index) {
        v.push_back({1.0 * index, 1.0 * index * index, 1});
    }
    const auto expect = [](const auto& vertices, int format, const Array3<double>& faces) {
        const std::array models{newModel(vertices, format), newModel(format, vertices),
                                newBoxModel(1, 1, 1), newBoxModel(1, 1, 1)};
        moveModel(models[2], 1, 2, 3);
        reverseModel(models[3]);
        setModelVertex(models[2], vertices, format);
        setModelVertex(models[3], format, vertices);
        for (const int model : models) {
            EXPECT_EQ(facesOfModel(model), faces) << format;
        }
    };
    const auto first = [&](int count) { return Array2<double>(v.begin(), v.begin() + count); };
    expect(first(6), TRIANGLE_LIST, {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}});
    expect(first(5), TRIANGLE_STRIP, {{v[0], v[1], v[2]}, {v[1], v[3], v[2]}, {v[2], v[3], v[4]}});
    expect(first(4), VERTEX_TRIANGLE_FAN, {{v[0], v[1], v[2]}, {v[0], v[2], v[3]}});
    expect(first(8), QUADRANGLE_LIST, {{v[0], v[1], v[2], v[3]}, {v[4], v[5], v[6], v[7]}});
    expect(Array3<double>{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}, QUADRANGLE_GRID,
           {{v[0], v[1], v[4], v[3]}, {v[1], v[2], v[5], v[4]}});
    expect(first(2), TRIANGLE_STRIP, {});
    EXPECT_EQ(facesOfModel(newModel({{0, 0, 1}, {1, 1, 1}, {2, 4, 1}}, TRIANGLE_LIST)),
              Array3<double>(1, first(3)));

    EXPECT_TRUE(isRefused("3 vertices for each face, but has 4",
                          [&] { newModel(first(4), TRIANGLE_LIST); }));
    EXPECT_TRUE(isRefused("not format 401", [&] { newModel(v, QUADRANGLE_GRID); }));
    EXPECT_TRUE(
        isRefused("not format 300", [&] { newModel(Array3<double>(2, v), TRIANGLE_LIST); }));
    EXPECT_TRUE(isRefused("row 1 of the grid", [&] { newModel({v, first(3)}, QUADRANGLE_GRID); }));
    v[7].pop_back();
    EXPECT_TRUE(isRefused("3 numbers", [&] { newModel(v, TRIANGLE_FAN); }));
}

TEST_F(Models, GroupPolygonsWithTheirLooks) {
    const int solid = newTrianglePolygon(0, 0, 0, 1, 0, 0, 0, 1, 0);
    const int wire = newPolygon(solid);
    setPolygonFill(wire, false);
    setPolygonColor(wire, 255, 0, 0, 255);
    const int model = newModel({solid, newTextPolygon(1, 2, 3, 1, "a"), wire, solid});
    deletePolygon(solid);
    moveModel(model, 1, 0, 0);

    const std::vector<DrawnPart> parts = stateOfModel(model).drawnParts();
    ASSERT_EQ(parts.size(), 2);
    EXPECT_TRUE(parts[0].appearance.fill && parts[0].mesh->faces.size() == 2);
    EXPECT_FALSE(parts[1].appearance.fill);
    EXPECT_EQ(*parts[1].face_colors, std::vector{Rgba(1, 0, 0, 1)});
    EXPECT_EQ(stateOfModel(model).corners(1).points[0], Vec3(2, 2, 3));

    setModelFill(model, true);
    EXPECT_TRUE(stateOfModel(model).drawnParts()[1].appearance.fill);
}

TEST_F(Models, ShareThePolygonsThatTheyAreMadeFrom) {
    const int triangle = newTrianglePolygon(0, 0, 0, 1, 0, 0, 0, 1, 0);
    const int text = newTextPolygon(0, 0, 0, 1, "a");
    const int first = newModel({text, triangle});
    const int second = newModel({triangle});
    const int copy = newModel(second);
    const int loose = newPolygon(triangle);

    moveModel(first, 0, 0, 1);
    reversePolygon(triangle);
    setModelPolygonColor(second, 0, 1, 2, 3, 4);
    const Array2<double> moved{{0, 0, 1}, {0, 1, 1}, {1, 0, 1}};
    EXPECT_EQ(getPolygonVertex(triangle), moved);
    EXPECT_EQ(getModelPolygonVertex(first, 1), moved);
    EXPECT_EQ(getModelPolygonVertex(second, 0), moved);
    EXPECT_EQ(getModelPolygonColor(first, 1)[0], (std::vector{1, 2, 3, 4}));

    // Copies share nothing, nor does a model that has been given other faces.
    movePolygon(loose, 5, 0, 0);
    moveModel(copy, 5, 0, 0);
    setModelVertex(second, Array2<double>(3, {7, 7, 7}), TRIANGLE_LIST);
    EXPECT_EQ(getModelPolygonVertex(first, 1), moved);

    setPolygonText(text, "b");
    for (int level = 1; level <= 100; ++level) {
        setPolygonEmissive(triangle, level);
    }
    EXPECT_EQ(stateOfModel(first).geometry().faces().marks.at(0).text, "b");
    EXPECT_EQ(stateOfModel(first).face(1).appearance.emissive, 100);
    EXPECT_EQ(stateOfModel(first).face(0).appearance.emissive, 0);
    EXPECT_LE(stateOfModel(first).appearances.size(), 5);
    EXPECT_EQ(stateOfModel(second).face(0).appearance.emissive, 0);
}

TEST_F(Models, TakeColoursWholeByFaceAndByCorner) {
    const int model = newModel(Array2<double>(6, {0, 0, 0}), TRIANGLE_LIST);
    const Array2<int> graded{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    setModelColor(model, {1, 2, 3, 4});
    EXPECT_EQ(getModelPolygonColor(model, 1), Array2<int>(3, {1, 2, 3, 4}));
    setModelColor(model, {{1, 1, 1, 1}, {2, 2, 2, 2}});
    EXPECT_EQ(getModelPolygonColor(model, 1), Array2<int>(3, {2, 2, 2, 2}));
    setModelColor(model, Array3<int>(2, graded));
    EXPECT_TRUE(isRefused("has 2 faces", [&] { setModelColor(model, graded); }));
    EXPECT_TRUE(isRefused("1 element", [&] {
        setModelColor(model, Array2<int>{{1, 2, 3, 4}, {5}});
    }));
    EXPECT_EQ(getModelPolygonColor(model, 0), graded);

    reverseModel(model);
    EXPECT_EQ(getModelPolygonColor(model, 0), (Array2<int>{graded[0], graded[2], graded[1]}));
    setModelColor(model, 9, 8, 7, 6);
    EXPECT_EQ(getModelPolygonColor(model, 0), Array2<int>(3, {9, 8, 7, 6}));
}

TEST_F(Models, ShareTheirFacesWithCopiesUntilEdited) {
    const int box = newBoxModel(1, 2, 3);
    setModelPolygonColor(box, 0, 1, 2, 3, 4);
    const Array3<double> before = facesOfModel(box);
    const int copy = newModel(box);
    moveModel(copy, 1, 0, 0);
    reverseModel(copy);
    EXPECT_EQ(stateOfModel(copy).drawnParts()[0].mesh, stateOfModel(box).drawnParts()[0].mesh);

    Array3<double> expected = facesOfModel(copy);
    expected[2] = {{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 1}};
    setModelPolygonVertex(copy, 2, expected[2]);
    setModelPolygonColor(copy, 0, 5, 6, 7, 8);
    EXPECT_EQ(facesOfModel(copy), expected);
    EXPECT_EQ(facesOfModel(box), before);
    EXPECT_EQ(getModelPolygonColor(box, 0), Array2<int>(4, {1, 2, 3, 4}));
}

TEST_F(Models, HaveTheSameMaterialSettersAsPolygons) {
    const int model = newBoxModel(1, 1, 1);
    const int polygon = newTrianglePolygon(0, 0, 0, 1, 0, 0, 0, 1, 0);
    Appearance expected;
    const auto expect_both = [&] {
        EXPECT_TRUE(stateOfModel(model).appearances.front() == expected);
        EXPECT_TRUE(Call().get<PolygonObject>(polygon).appearance == expected);
    };

    setModelAmbient(model, 0.1);
    setPolygonAmbient(polygon, 0.1);
    setModelDiffuse(model, 0.2);
    setPolygonDiffuse(polygon, 0.2);
    setModelDiffractive(model, 0.3);
    setPolygonDiffractive(polygon, 0.3);
    setModelSpecular(model, 0.4, 0.5);
    setPolygonSpecular(polygon, 0.4, 0.5);
    setModelEmissive(model, 0.6);
    setPolygonEmissive(polygon, 0.6);
    setModelFill(model, false);
    setPolygonFill(polygon, false);
    setModelCull(model, true, false);
    setPolygonCull(polygon, true, false);
    setModelVertexOffset(model, 1, 2, 3, VIEW);
    setPolygonVertexOffset(polygon, 1, 2, 3, VIEW);
    setModelDepthOffset(model, 4, 5, 6, LOCAL);
    setPolygonDepthOffset(polygon, 4, 5, 6, LOCAL);
    expected = {
        0.1, 0.2, 0.3, 0.4, 0.5, 0.6, false, true, false, {{1, 2, 3}, true}, {{4, 5, 6}, false}};
    expect_both();

    setModelCullFront(model, false);
    setPolygonCullFront(polygon, false);
    setModelCullBack(model, true);
    setPolygonCullBack(polygon, true);
    setModelVertexOffset(model, newVector(3, 2, 1), LOCAL);
    setPolygonVertexOffset(polygon, newVector(3, 2, 1), LOCAL);
    setModelDepthOffset(model, newVector(6, 5, 4), VIEW);
    setPolygonDepthOffset(polygon, newVector(6, 5, 4), VIEW);
    expected = {
        0.1, 0.2, 0.3, 0.4, 0.5, 0.6, false, false, true, {{3, 2, 1}, false}, {{6, 5, 4}, true}};
    expect_both();

    setModelSortOffset(model, 7);
    setPolygonSortOffset(polygon, 7);
    expected.depth_offset = {{0, 0, 7}, true};
    EXPECT_TRUE(isRefused("VIEW or LOCAL", [&] { setModelDepthOffset(model, 1, 1, 1, 0); }));
    EXPECT_TRUE(isRefused("the angle", [&] { setPolygonSpecular(polygon, 1, NAN); }));
    expect_both();
}

TEST_F(Models, AreReadFromObjFilesWithTheirMaterials) {
    const test::ScratchFolder folder;
    const std::filesystem::path texture = folder.write("t.ppm", "P6 1 1 255 abc");
    folder.write("m.mtl", "newmtl red\nKd 1 0 0\nd 0.2\nnewmtl tiled\nKd 1 1 1\nmap_Kd t.ppm\n");
    const int model = newModelFromObj(folder.write(
        "m.obj",
        "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0.5 1\n"
        "usemtl red\nf 1 2 3 4\nusemtl tiled\nf 1/3 2/2 5/1\n"));
    EXPECT_EQ(facesOfModel(model), (Array3<double>{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                                                   {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}}));
    EXPECT_EQ(getModelPolygonColor(model, 0), Array2<int>(4, {255, 0, 0, 51}));

    // The texture outlasts an edit.
    setModelPolygonVertex(model, 1, 0.0, 0, 0, 2, 0, 0, 0, 0, 2);
    const std::shared_ptr<const Mesh> mesh = stateOfModel(model).drawnParts().at(0).mesh;
    EXPECT_EQ(mesh->materials.at(mesh->faces.at(1).material).texture, texture);
    EXPECT_EQ(mesh->texture_coordinates.at(mesh->triangle_texture_coordinates.at(2)[0]),
              glm::vec2(0.5, 1));

    EXPECT_TRUE(
        isRefused("newModelFromObj: ", [&] { newModelFromObj(folder.path() / "none.obj"); }));
    EXPECT_TRUE(isRefused("bad.obj:2",
                          [&] { newModelFromObj(folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n")); }));
}

}  // namespace
}  // namespace kouten::graphics3d
