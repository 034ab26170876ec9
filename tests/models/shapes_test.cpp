#include <numbers>

#include "core/src/predicates.h"
#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

TEST(Shapes, BoxFacesComeInTheStatedOrder) {
    const std::vector<Vec3> normals{{0, 0, 1},  {0, 0, -1}, {1, 0, 0},
                                    {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    const Mesh box = makeBox({1, 2, 3});
    ASSERT_EQ(box.triangles.size(), 12);
    for (std::size_t i = 0; i < 12; ++i) {
        const auto& [a, b, c] = box.triangles[i];
        EXPECT_EQ(unitNormal({box.positions[a], box.positions[b], box.positions[c]}),
                  normals[box.triangle_faces[i]]);
    }
    EXPECT_EQ(box.positions.back(), Vec3(0.5, 1, 1.5));
}

TEST(Shapes, SphereIsAClosedEllipsoid) {
    const Vec3 radii(1, 2, 3);
    const Mesh sphere = makeSphere(radii, 200, 100);
    EXPECT_EQ(sphere.faces.size(), 200 * 100);
    EXPECT_EQ(sphere.positions.front(), Vec3(0, 0, 3));
    EXPECT_TRUE(isClosed(sphere));
    EXPECT_NEAR(signedVolume(sphere), 8 * std::numbers::pi, 0.02);
    for (std::size_t i = 0; i < sphere.positions.size(); i += 97) {
        const Vec3 gradient = glm::normalize(sphere.positions[i] / (radii * radii));
        EXPECT_NEAR(glm::length(sphere.positions[i] / radii), 1, 1e-15);
        EXPECT_TRUE(isNear(Vec3(sphere.normals[i]), gradient, 1e-6));
    }
}

TEST(Shapes, AxesAreRedGreenAndBlueArrows) {
    const Mesh axes = makeAxes({3, 4, 5});
    EXPECT_TRUE(isClosed(axes));
    EXPECT_GT(signedVolume(axes), 0);

    Mat3 reach(0);
    for (std::size_t i = 0; i < axes.triangles.size(); ++i) {
        const auto axis = static_cast<int>(axes.faces[axes.triangle_faces[i]].material);
        reach[axis] = glm::max(reach[axis], axes.positions[axes.triangles[i][0]]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_EQ(reach[axis][axis], 3 + axis);
        EXPECT_EQ(Vec3(axes.materials[axis].diffuse), Mat3(1)[axis]);
    }
}

TEST(Shapes, BadSizesAreRefused) {
    EXPECT_TRUE(isRefused("edges", [] { makeBox({1, 0, 1}); }));
    EXPECT_TRUE(isRefused("lengths", [] { makeAxes(Vec3(NAN)); }));
    EXPECT_TRUE(isRefused("3 slices", [] { makeSphere(Vec3(1), 2, 2); }));
    EXPECT_TRUE(isRefused("more triangles", [] { makeSphere(Vec3(1), 1 << 30, 1 << 30); }));
}

TEST(Assets, AreClosedAndLoadWithoutWarnings) {
    const std::filesystem::path folder = KOUTEN_SOURCE_DIR "/models/assets";
    for (const char* name : {"bowl.obj", "cube.obj", "pagoda.obj", "room.obj", "stairs.obj"}) {
        const Mesh mesh = loadObj(folder / name);
        EXPECT_TRUE(mesh.warnings.empty() && isClosed(mesh) && signedVolume(mesh) > 0) << name;
    }
    EXPECT_EQ(signedVolume(loadObj(folder / "cube.obj")), 8);
    EXPECT_EQ(signedVolume(loadObj(folder / "stairs.obj")), 7.5);
}

}  // namespace
}  // namespace kouten::test
