#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"
#include "tests/graphics3d/scene_support.h"
#include "tests/support/random.h"

namespace kouten::graphics3d {
namespace {

using Intersections = SceneTest;

constexpr Vec3 kFromAbove{0, 0, -1};

std::size_t facesBuiltFor(int model) {
    return Call().get<ModelObject>(model).geometry().facesBuiltIntoTrees();
}

/// A flat grid of unit cells in z = 0, facing +Z.
Array3<double> flatGrid(int cells) {
    Array3<double> grid(cells + 1);
    for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
            grid[y].push_back({1.0 * x, 1.0 * y, 0});
        }
    }
    return grid;
}

TEST_F(Intersections, CoverAllOfAQuadrangleAndNoMore) {
    const int square = newQuadranglePolygon(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
    const int dart = newQuadranglePolygon(-1, -1, 0, 0, 0.25, 0, 1, -1, 0, 0, 1, 0);
    for (const Vec3& point :
         {Vec3(0.7, 0, 0), Vec3(-0.7, 0, 0), Vec3(0, -0.5, 0), Vec3(0, 0.5, 0)}) {
        const Vec3 start = point - kFromAbove;
        EXPECT_TRUE(
            strikes(fire(getPolygonIntersection, square, start, kFromAbove), point, {0, 0, 1}));
        EXPECT_TRUE(strikes(fire(getModelIntersection, newModel({square}), start, kFromAbove),
                            point, {0, 0, 1}));
        EXPECT_EQ(fire(getPolygonIntersection, dart, start, kFromAbove).has_value(), point.y > 0);
        EXPECT_EQ(fire(getModelIntersection, newModel({dart}), start, kFromAbove).has_value(),
                  point.y > 0);
    }
}

TEST_F(Intersections, IgnoreMountsAndLooks) {
    const int box = newBoxModel(1, 1, 1);
    const int system = newCoordinate();
    moveCoordinate(system, 5, 0, 0);
    mountCoordinate(system, renderer);
    mountModel(box, renderer, system);
    setModelCull(box, true, true);
    setModelFill(box, false);
    setModelColor(box, 0, 0, 0, 0);
    setModelVertexOffset(box, 9, 9, 9, LOCAL);
    EXPECT_TRUE(
        strikes(fire(getModelIntersection, box, {0, 0, 3}, kFromAbove), {0, 0, 0.5}, {0, 0, 1}));

    const int copy = newModel(box);
    transformModel(box, copy, world);
    EXPECT_TRUE(
        strikes(fire(getModelIntersection, copy, {5, 0, 3}, kFromAbove), {5, 0, 0.5}, {0, 0, 1}));
}

TEST_F(Intersections, FollowTheWindingThroughMirrors) {
    for (const int box : {newBoxModel(1, 1, 1), newBoxModel(1, 1, 1, 3, 3, 3)}) {
        const auto expect_normal = [&](double z) {
            EXPECT_TRUE(strikes(fire(getModelIntersection, box, {0, 0, 3}, kFromAbove), {0, 0, 0.5},
                                {0, 0, z}));
        };
        mirrorModel(box, true, false, false);
        expect_normal(-1);
        reverseModel(box);
        expect_normal(1);
        mirrorModel(box, false, true, true);
        expect_normal(1);
        mirrorModel(box, false, false, true);
        expect_normal(-1);
    }
}

TEST_F(Intersections, AgreeWithTheCornersOfAMovedBox) {
    const int box = newBoxModel(1, 1, 1);
    for (int step = 0; step < 100; ++step) {
        moveModel(box, 0.1, 0.3, 0.07);
        const Vec3 corner = vec3Of(getModelPolygonVertex(box, 0)[0]);
        ASSERT_TRUE(strikes(fire(getModelIntersection, box, corner, {0, 0, 1}), corner, {0, 0, 1}));
    }
}

// A loose polygon's corners are rewritten by every move, so it is the model's plain twin.
TEST_F(Intersections, OfAModelAreThoseOfItsFacesMovedOneByOne) {
    const int model = newSphereModel(1, 2, 3, 7, 4);
    std::vector<int> polygons(28);
    for (int face = 0; face < 28; ++face) {
        polygons[face] = newTrianglePolygon(0, 0, 0, 0, 0, 0, 0, 0, 0);
        setPolygonVertex(polygons[face], getModelPolygonVertex(model, face));
    }

    test::Random random(3);
    int hits = 0;
    for (int step = 0; step < 60; ++step) {
        const int axis = vectorAt(random.direction());
        const Vec3 scale(random.uniform(0.8, 1.25), step % 3 == 0 ? -1 : 1, 1);
        const auto change = [&](int id, void (*rot)(int, double, int, int),
                                void (*stretch)(int, double, double, double),
                                void (*reverse)(int)) {
            rot(id, 0.4, axis, vectorAt({0.1, 0, 0}));
            stretch(id, scale.x, scale.y, scale.z);
            if (step % 4 == 0) {
                reverse(id);
            }
        };
        change(model, rotModel, scaleModel, reverseModel);

        const Vec3 start = 9.0 * random.direction();
        const Vec3 direction = random.inCube(1) - start;
        std::optional<Strike> nearest;
        for (const int polygon : polygons) {
            change(polygon, rotPolygon, scalePolygon, reversePolygon);
            const auto strike = fire(getPolygonIntersection, polygon, start, direction);
            if (strike && (!nearest || glm::distance(strike->point, start) <
                                           glm::distance(nearest->point, start))) {
                nearest = strike;
            }
        }

        const auto strike = fire(getModelIntersection, model, start, direction);
        EXPECT_TRUE(nearest ? strikes(strike, nearest->point, nearest->normal, 1e-10) : !strike)
            << step;
        hits += nearest ? 1 : 0;
    }
    EXPECT_GT(hits, 30);
}

TEST_F(Intersections, OfAMovingModelBuildOneTreeAndOneMesh) {
    const int ball = newSphereModel(1, 1, 1, 20, 10);
    const int in_view = newModel(ball);
    const auto mesh_of = [](int model) {
        return Call().get<ModelObject>(model).drawnParts().at(0).mesh;
    };
    const std::shared_ptr<const Mesh> mesh = mesh_of(ball);

    for (int frame = 0; frame < 50; ++frame) {
        rotModel(ball, 0.1, 1, 2, 3);
        moveModel(ball, 0.001, 0, 0);
        scaleModel(ball, 1.01, 1, 0.99);
        mirrorModel(ball, true, false, false);
        reverseModel(ball);
        setModelColor(ball, frame, 0, 0, 255);
        transformModel(ball, in_view, view);
        ASSERT_TRUE(fire(getModelIntersection, ball, {0, 0, 9}, kFromAbove));
        ASSERT_TRUE(fire(getModelIntersection, in_view, {0, 0, 0}, kFromAbove));
    }
    EXPECT_TRUE(mesh_of(ball) == mesh && mesh_of(in_view) == mesh);
    EXPECT_EQ(facesBuiltFor(ball), 200);

    // Flattening cannot be undone, so it costs one more. Later moves are gathered again.
    scaleModel(ball, 1, 1, 0);
    for (int frame = 1; frame < 5; ++frame) {
        moveModel(ball, 0, 0, 1);
        const auto strike = fire(getModelIntersection, ball, {0, 0, 9}, kFromAbove);
        EXPECT_TRUE(strike && strike->point == Vec3(0, 0, frame));
    }
    EXPECT_EQ(facesBuiltFor(ball), 400);
}

TEST_F(Intersections, DoNotDriftOverAMillionTurns) {
    const int box = newBoxModel(1, 2, 3, 3, 3, 3);
    for (int turn = 0; turn < 1'000'000; ++turn) {
        rotModel(box, kHalfTurn / 500, 1, 2, 3);
    }
    EXPECT_TRUE(strikes(fire(getModelIntersection, box, {0.4, 0.9, 9}, kFromAbove), {0.4, 0.9, 1.5},
                        {0, 0, 1}, 1e-9));
}

TEST_F(Intersections, BetweenEditsRebuildOnlyAFewFaces) {
    constexpr int kCells = 100;
    constexpr int kEdits = 40;
    const int sheet = newModel(flatGrid(kCells), QUADRANGLE_GRID);
    for (int row = 0; row < kEdits; ++row) {
        const int face = row * kCells + 7;
        const Vec3 center(7.5, row + 0.5, 0);
        ASSERT_TRUE(strikes(fire(getModelIntersection, sheet, center + Vec3(0, 0, 5), kFromAbove),
                            center, {0, 0, 1}));

        Array2<double> corners = getModelPolygonVertex(sheet, face);
        for (std::vector<double>& corner : corners) {
            corner[2] = -1;
        }
        setModelPolygonVertex(sheet, face, corners);
        ASSERT_TRUE(strikes(fire(getModelIntersection, sheet, center + Vec3(0, 0, 5), kFromAbove),
                            center + kFromAbove, {0, 0, 1}));
    }
    EXPECT_LT(facesBuiltFor(sheet), 5 * kCells * kCells);
}

TEST_F(Intersections, LeaveOutFacesThatAreNoNumbers) {
    Array3<double> grid = flatGrid(3);
    grid[0][0][2] = NAN;
    const int sheet = newModel(grid, QUADRANGLE_GRID);
    EXPECT_FALSE(fire(getModelIntersection, sheet, {0.5, 0.5, 1}, kFromAbove));
    EXPECT_TRUE(fire(getModelIntersection, sheet, {1.5, 0.5, 1}, kFromAbove));
    EXPECT_EQ(Call().get<ModelObject>(sheet).drawnParts().at(0).mesh->faces.size(), 8);
    EXPECT_FALSE(fire(getPolygonIntersection, newTrianglePolygon(0, 0, 0, INFINITY, 0, 0, 0, 1, 0),
                      {0, 0, 1}, kFromAbove));
    EXPECT_FALSE(fire(getModelIntersection, newModel(std::vector<int>()), {0, 0, 1}, kFromAbove));
    EXPECT_TRUE(isRefused("getModelIntersection: the start",
                          [&] { fire(getModelIntersection, sheet, Vec3(NAN), kFromAbove); }));
}

TEST_F(Intersections, SurviveAModelThatShrinksOrGrowsWithoutEnd) {
    for (const double factor : {1e-7, 1e7}) {
        const int box = newBoxModel(1, 1, 1, 3, 3, 3);
        for (int step = 1; step <= 60; ++step) {
            scaleModel(box, factor, factor, factor);
            const bool is_hit =
                fire(getModelIntersection, box, {0, 0, 1e3}, kFromAbove).has_value();
            EXPECT_TRUE(is_hit || step > 7) << factor << " at step " << step;
        }
    }
}

TEST_F(Intersections, MayWriteOverTheirInputs) {
    const int direction = newVector(0, 0, -2);
    const int start = newVector(0.1, 0.2, 3);
    ASSERT_TRUE(getModelIntersection(newBoxModel(1, 1, 1), direction, start, start, direction));
    EXPECT_TRUE(strikes(Strike{valueOf(start), valueOf(direction)}, {0.1, 0.2, 0.5}, {0, 0, 1}));
}

}  // namespace
}  // namespace kouten::graphics3d
