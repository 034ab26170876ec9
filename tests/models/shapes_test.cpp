#include <map>
#include <numbers>
#include <numeric>

#include "core/src/geometry/predicates.h"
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
    ASSERT_EQ(box.positions.size(), 8);
    for (const Vec3& corner : box.positions) {
        EXPECT_EQ(glm::abs(corner), Vec3(0.5, 1, 1.5));
    }
}

TEST(Shapes, DividedBoxSharesItsEdges) {
    const Mesh box = makeBox({1, 2, 3}, {2, 3, 5});
    EXPECT_EQ(box.faces.size(), 2 * (2 * 3 + 3 * 5 + 5 * 2));
    EXPECT_EQ(box.positions.size(), 3 * 4 * 6 - 1 * 2 * 4);
    EXPECT_TRUE(isClosed(box));
    EXPECT_NEAR(signedVolume(box), 6, 1e-14);
    EXPECT_NEAR(surfaceArea(box), 22, 1e-13);
}

// With four slices, the ellipse is a rhombus whose sides are 5 long and whose area is 24.
TEST(Shapes, RoundShapesHaveTheirVolumesAndAreas) {
    const Mesh cylinder = makeCylinder({3, 4}, 2, 4, 3);
    EXPECT_TRUE(isClosed(cylinder));
    EXPECT_NEAR(signedVolume(cylinder), 48, 1e-13);
    EXPECT_NEAR(surfaceArea(makeCylinder({3, 4}, 2, 4, 3, Ends::Open)), 40, 1e-13);

    const Mesh cone = makeCone({3, 4}, 2, 4, 3);
    EXPECT_TRUE(isClosed(cone));
    EXPECT_NEAR(signedVolume(cone), 16, 1e-13);
    EXPECT_NEAR(surfaceArea(makeCone({3, 4}, 2, 4, 3, Ends::Open)), surfaceArea(cone) - 24, 1e-13);

    const Mesh disk = makeDisk({3, 4}, 4);
    EXPECT_NEAR(surfaceArea(disk), 24, 1e-13);
    for (const auto& [a, b, c] : disk.triangles) {
        EXPECT_EQ(unitNormal({disk.positions[a], disk.positions[b], disk.positions[c]}),
                  Vec3(0, 0, 1));
    }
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
    EXPECT_TRUE(isRefused("1 division", [] { makeBox(Vec3(1), {1, 0, 1}); }));
    EXPECT_TRUE(isRefused("more triangles", [] { makeBox(Vec3(1), {1, 1 << 30, 1 << 30}); }));
    EXPECT_TRUE(isRefused("height", [] { makeCylinder(Vec2(1), -1); }));
    EXPECT_TRUE(isRefused("1 or more bands", [] { makeCone(Vec2(1), 1, 8, 0); }));
    EXPECT_TRUE(isRefused("3 slices", [] { makeDisk(Vec2(1), 2); }));
    EXPECT_TRUE(isRefused("more triangles", [] { makeSphere(Vec3(1), 1 << 30, 1 << 30); }));
}

/// The sets of triangles that are joined by shared vertices.
std::map<std::uint32_t, Mesh> shellsOf(const Mesh& mesh) {
    std::vector<std::uint32_t> parents(mesh.positions.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](std::uint32_t vertex) {
        while (parents[vertex] != vertex) {
            vertex = parents[vertex] = parents[parents[vertex]];
        }
        return vertex;
    };
    for (const auto& [a, b, c] : mesh.triangles) {
        parents[root_of(b)] = root_of(a);
        parents[root_of(c)] = root_of(a);
    }

    std::map<std::uint32_t, Mesh> shells;
    for (const auto& [a, b, c] : mesh.triangles) {
        Mesh& shell = shells[root_of(a)];
        const auto first = static_cast<std::uint32_t>(shell.positions.size());
        shell.positions.insert(shell.positions.end(),
                               {mesh.positions[a], mesh.positions[b], mesh.positions[c]});
        shell.triangles.push_back({first, first + 1, first + 2});
    }
    return shells;
}

TEST(Assets, EveryShellIsClosedAndFacesOutward) {
    for (const auto& file :
         std::filesystem::directory_iterator(KOUTEN_SOURCE_DIR "/models/assets")) {
        if (file.path().extension() != ".obj") {
            continue;
        }
        for (const auto& [vertex, shell] : shellsOf(loadObj(file.path()))) {
            ASSERT_TRUE(isClosed(shell) && signedVolume(shell) > 0)
                << file.path() << ", at vertex " << vertex + 1;
        }
    }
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
