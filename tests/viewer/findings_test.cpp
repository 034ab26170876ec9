// Nearest parts, clashes, flaws, and the first contact along a path.

#include <algorithm>
#include <cmath>

#include <kouten/models/obj.h>

#include "app/viewer/edits.h"
#include "tests/support/expectations.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

app::Item itemFromObj(const std::string& text) {
    return makeItem("model.obj", parseObj(text, "model"));
}

/// From x = 0 to 4, in the times from 10 to 14. It meets the hut's east wall at 11.5.
app::Item movingCube() {
    app::Item cube = makeRedCube({.offset = {0, 1, 0}});
    cube.path_file = "walk.txt";
    cube.motion = std::make_shared<const Path>(
        std::vector<Waypoint>{{10, {}}, {14, Placement().moved({4, 0, 0})}});
    return cube;
}

TEST(NearestParts, AreNamedInOrderOfTheirGaps) {
    const DrivenViewer driven({itemFromObj(hutObj()), makeRedCube({.offset = {1.25, 0.5, 0}})},
                              {.switches = {.pairs = true}, .selection = 1});
    std::vector<std::pair<std::string, double>> gaps;
    for (const app::PartGap& near : driven.viewer.inspector().nearParts()) {
        gaps.emplace_back(near.part.name, near.manifold.gap);
    }
    EXPECT_EQ(gaps, (decltype(gaps){
                        {"floor", 0}, {"east wall", 0.25}, {"roof", 1}, {"west wall", 2.75}}));
}

TEST(NearestParts, AreNeverThoseOfTheLastSelection) {
    DrivenViewer driven({itemFromObj(hutObj()), makeRedCube({.offset = {1.25, 0.5, 0}}),
                         makeRedCube({.offset = {-1.25, 0.5, 0}})},
                        {.switches = {.pairs = true}, .selection = 1});
    ASSERT_FALSE(driven.viewer.inspector().nearParts().empty());
    driven.viewer.edit([](app::EditableScene& scene) { scene.select(2); });
    EXPECT_TRUE(driven.viewer.inspector().nearParts().empty());

    driven.viewer.finishWork();
    ASSERT_GT(driven.viewer.inspector().nearParts().size(), 1);
    EXPECT_EQ(driven.viewer.inspector().nearParts()[1].part.name, "west wall");
}

TEST(Clashes, AreListedDeepestFirstAndFramedOnRequest) {
    const std::string beams =
        boxObj("beam", {0, 0, 0}, {40, 1, 1}) + boxObj("duct", {2, 0.9, -1}, {3, 2, 2}) +
        boxObj("pipe", {30, 0.7, -1}, {31, 2, 2}) + boxObj("post", {10, -3, 0}, {11, 0, 1});
    DrivenViewer driven({itemFromObj(beams)}, {.switches = {.clashes = true}, .clash = 0});
    app::Inspector& inspector = driven.viewer.inspector();
    ASSERT_NE(inspector.clashes(), nullptr);
    ASSERT_EQ(inspector.clashes()->size(), 2);
    EXPECT_EQ(inspector.clashes()->front().b.name, "pipe");
    EXPECT_NEAR(inspector.clashes()->front().manifold.depth.value_or(0), 0.3, 1e-9);
    EXPECT_TRUE(isNear(driven.viewer.camera().pivot(), {30.5, 0.85, 0.5}, 0.5));
    EXPECT_TRUE(driven.viewer.command().ends_with("--parts --max-depth 0"));

    inspector.setSwitches({.clashes = true, .max_depth = 0.2});
    EXPECT_FALSE(inspector.shownClash());
    driven.viewer.finishWork();
    EXPECT_EQ(inspector.clashes()->size(), 1);
    driven.viewer.goToClash(1);
    EXPECT_NE(driven.notice().find("no clash 1"), std::string::npos);
}

TEST(Clashes, ThatASectionCutsAwayAreShownOnlyOnRequest) {
    const std::string beams =
        boxObj("beam", {0, 0, 0}, {9, 1, 1}) + boxObj("pipe", {7, 0.7, -1}, {8, 2, 2});
    DrivenViewer driven({itemFromObj(beams)},
                        {.switches = {.clashes = true}, .section = app::Section{{0, 1, 0}, 0.5}});
    EXPECT_EQ(std::ranges::count(driven.viewer.frame().dots, app::palette::kContact, &Dot::color),
              0);

    driven.viewer.goToClash(0);
    const Frame frame = driven.viewer.frame();
    EXPECT_EQ(std::ranges::count(frame.dots, app::palette::kContact, &Dot::color), 1);
    EXPECT_FALSE(frame.surfaces.back().clip);
}

TEST(Flaws, AreDrawnOnTheModelWhereItStands) {
    Mesh mesh = parseObj(kCubeObj, "cube");
    mesh.triangles.resize(10);
    mesh.triangle_faces.resize(10);
    std::swap(mesh.triangles[8][0], mesh.triangles[8][1]);
    const DrivenViewer driven({makeItem("open.obj", mesh, {.offset = {0, 0, 5}})},
                              {.switches = {.flaws = true}});

    const Frame frame = driven.viewer.frame();
    EXPECT_EQ(std::ranges::count_if(frame.lines,
                                    [](const Line& line) {
                                        return line.color == app::kFlawKinds[0].color &&
                                               line.from.z == 4 && line.to.z == 4;
                                    }),
              4);
    EXPECT_EQ(frame.surfaces.back().mesh->triangles.size(), 1);
    EXPECT_EQ(frame.surfaces.back().material.value_or(Material()).diffuse,
              Color(app::kFlawKinds[1].color));
}

TEST(Flaws, MarkASelfIntersectionByItsCurveAlone) {
    const app::FlawReport report = app::reportFlaws(itemFromObj(
        "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nv -2 -1 0\nv 2 -1 0\nv 0 1 0\nf 1 2 3\nf 4 5 6\n"));
    const app::FlawMarks& marks = report.kinds.back();
    EXPECT_EQ(marks.triangles, nullptr);
    ASSERT_EQ(marks.edges.size(), 1);
    const auto& [from, to] = marks.edges[0];
    EXPECT_TRUE(isNear(glm::min(from, to), {-1, 0, 0}, 1e-12));
    EXPECT_TRUE(isNear(glm::max(from, to), {1, 0, 0}, 1e-12));
}

TEST(Timeline, StopsAtFirstContactAndThenPlaysOn) {
    DrivenViewer driven({itemFromObj(hutObj()), movingCube()});
    app::Viewer& viewer = driven.viewer;
    const auto x_after = [&](double seconds) {
        viewer.advance(seconds);
        return viewer.scene().stage().models()[1].placement.translation().x;
    };
    EXPECT_NEAR(x_after(1), 1, 1e-12);
    EXPECT_NEAR(x_after(1), 1.5, 1e-6);
    EXPECT_FALSE(viewer.isMoving() || viewer.hasUnsavedChanges());
    ASSERT_NE(viewer.timeline().contact(), nullptr);
    EXPECT_TRUE(
        viewer.timeline().contact()->pair.starts_with("model.obj (east wall) and cube.obj"));
    EXPECT_NE(viewer.command().find("walk.txt"), std::string::npos);

    driven.press(Key::Space);
    EXPECT_EQ(x_after(9), 4);
    driven.press(Key::R);
    driven.press(Key::Period);
    EXPECT_NEAR(x_after(9), 0.04, 1e-12);
}

TEST(Timeline, KeepsItsTimeWhenTheRestitutionIsSet) {
    DrivenViewer driven({movingCube()}, {.time = 12});
    driven.viewer.setRestitution(0.2);
    EXPECT_EQ(driven.viewer.scene().time(), 12);
}

TEST(Timeline, LetsATurnedObjectBeMovedInTheWorld) {
    app::Item cube = movingCube();
    cube.motion = std::make_shared<const Path>(
        std::vector<Waypoint>{{0, Placement().rotated({0, 0, 1}, 1).moved({3, 0, 0})}});
    app::EditableScene scene;
    scene.add({&cube, 1});
    const Placement before = scene.stage().models()[0].placement;
    for (const Placement& change :
         {Placement().moved({0, 2, 0}), Placement().rotated({1, 0, 0}, 0.5)}) {
        app::moveItem(scene, 0, cube.pose, change);
        EXPECT_TRUE(isNear(scene.stage().models()[0].placement.pointToWorld({1, 2, 3}),
                           before.then(change).pointToWorld({1, 2, 3}), 1e-12));
    }
}

}  // namespace
}  // namespace kouten::test
