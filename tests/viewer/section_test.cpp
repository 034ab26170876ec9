// Getting inside: the section and its cap, and hidden parts.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <kouten/models/obj.h>

#include "app/viewer/display/section_cap.h"
#include "app/viewer/edits.h"
#include "tests/support/expectations.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

double areaOfTriangles(std::span<const Vec3> corners) {
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        area +=
            glm::length(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
    }
    return area;
}

double capArea(const Mesh& mesh, const app::Section& section, const Placement& placement = {},
               bool is_hollow = false) {
    app::SectionCap cap;
    app::addToCap({Collider(mesh.positions, mesh.triangles, {.hollow = is_hollow}), placement},
                  section, cap);
    return areaOfTriangles(cap.corners);
}

/// Of the cap that the viewer draws.
double drawnCapArea(app::Viewer& viewer) {
    viewer.finishWork();
    for (const Surface& surface : viewer.frame().surfaces) {
        if (surface.material && surface.material->diffuse == app::kCapColor) {
            return areaOfTriangles(surface.mesh->positions);
        }
    }
    return 0;
}

app::Item makeHut() {
    return makeItem("hut.obj", parseObj(hutObj(), "hut"));
}

TEST(SectionCap, CoversACubeAtAnySlantSizeAndPlace) {
    for (const app::Pose& pose : extremePoses()) {
        const Vec3 normal = glm::normalize(Vec3(1));
        const double area =
            capArea(makeBox(), {normal, glm::dot(normal, pose.offset)}, pose.placement());
        EXPECT_NEAR(area / (pose.scale.x * pose.scale.x), 3 * std::sqrt(3) / 4,
                    1e-5);  // A hexagon.
    }
    EXPECT_EQ(capArea(makeBox(), {{0, 1, 0}, 0.7}), 0);
    EXPECT_EQ(capArea(makeBox(), {{0, 1, 0}, 0.5}), 0);  // The top is kept, and needs none.
}

TEST(SectionCap, FollowsTheRuleForWhatIsSolid) {
    const app::Section level{{0, 1, 0}, 0.1};
    const auto joined = [](Mesh mesh, const Placement& other_placement, bool is_inward) {
        const Mesh other = makeBox();
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3& position : other.positions) {
            mesh.positions.push_back(other_placement.pointToWorld(position));
        }
        for (const auto& [a, b, c] : other.triangles) {
            mesh.triangles.push_back(
                {first + a, first + (is_inward ? c : b), first + (is_inward ? b : c)});
        }
        return mesh;
    };
    const Mesh star =
        joined(makeBox(), Placement().rotated({0, 1, 0}, std::numbers::pi / 4), false);
    EXPECT_NEAR(capArea(star, level), 4 - 2 * std::numbers::sqrt2, 1e-6);
    EXPECT_NEAR(capArea(joined(makeBox(), Placement().scaled(0.5), true), level), 0.75, 1e-6);

    Mesh flawed = makeBox();
    std::swap(flawed.triangles[0][0], flawed.triangles[0][1]);
    flawed.triangles.push_back(flawed.triangles[2]);
    EXPECT_NEAR(capArea(flawed, level), 1, 1e-6);
    EXPECT_EQ(capArea(makeBox(), level, {}, true), 0);
}

TEST(Section, IsRespectedByClicksSelectionAndTheCopiedCommand) {
    DrivenViewer driven({makeHut()},
                        {.view_angles = Vec2(0.2, 1.3), .section = app::Section{{0, 1, 0}, 1}});
    app::Viewer& viewer = driven.viewer;
    EXPECT_NEAR(drawnCapArea(viewer), 8, 1e-6);
    EXPECT_TRUE(isNear(driven.click(driven.pixelOf({0.5, 0, 0.3})).point, {0.5, 0, 0.3}, 1e-9));
    EXPECT_NE(viewer.command().find(" --min "), std::string::npos);

    // Under the cap, the wall's foot ties with the floor.
    const Vec3 on_cap(2.5, 1, 0.5);
    EXPECT_TRUE(isNear(app::pickAt(viewer.scene(), viewer.camera(), driven.pixelOf(on_cap))
                           .value_or(app::Pick())
                           .point,
                       on_cap, 1e-9));
    driven.drag(Button::Left, driven.pixelOf(on_cap), driven.pixelOf(on_cap), true, true);
    EXPECT_EQ(viewer.describeScene().setup.selected_piece.value_or(app::PieceName()).name,
              "east wall");

    driven.press(Key::H);
    EXPECT_NEAR(drawnCapArea(viewer), 4, 1e-6);
}

TEST(Section, MovesWithItsHandle) {
    DrivenViewer driven({makeHut()});
    driven.press(Key::C);
    const Frame frame = driven.viewer.frame();
    const auto arrow = std::ranges::find_if(frame.lines, [](const Line& line) {
        return line.color == app::kSectionColor && line.arrowhead > 0;
    });
    ASSERT_NE(arrow, frame.lines.end());
    driven.drag(Button::Left, driven.pixelOf(arrow->to),
                driven.pixelOf(arrow->to + Vec3(0, 1.5, 0)));
    EXPECT_NEAR(driven.viewer.scene().section().value_or(app::Section()).offset, 2.5, 1e-9);
    EXPECT_NEAR(drawnCapArea(driven.viewer), 24, 1e-6);

    driven.press(Key::Z, true);
    EXPECT_EQ(driven.viewer.scene().section(), (app::Section{{0, 1, 0}, 1}));
}

TEST(HiddenParts, AreNeitherDrawnNorHitButStillMeasuredTo) {
    DrivenViewer driven({makeHut(), makeRedCube({.offset = {0, 1.3, 0}})},
                        {.switches = {.pairs = true}, .view_angles = Vec2(0.1, 1.4)});
    const Vec3 pixel = driven.pixelOf({0, 1.8, 0});
    EXPECT_EQ(driven.click(pixel).object, 0);
    driven.controls.handle(PointerMoveEvent{pixel});
    driven.press(Key::H);
    driven.viewer.finishWork();
    EXPECT_EQ(driven.viewer.frame().surfaces.at(0).mesh->triangles.size(), 36);
    EXPECT_EQ(driven.click(pixel).object, 1);
    EXPECT_EQ(driven.viewer.inspector().pairs().pairs.at(0).part_a, "roof");
}

TEST(PartList, IsSearchedByWordsAndIsolatesWhatItFound) {
    std::vector<app::Item> items{makeHut(), makeRedCube()};
    EXPECT_EQ(app::searchPieces(items, app::PieceKind::Part, "").size(), 6);
    EXPECT_EQ(app::searchPieces(items, app::PieceKind::Part, "WALL  ea").size(), 1);
    EXPECT_EQ(app::searchPieces(items, app::PieceKind::Material, "bri").at(0).item, 1);

    app::isolate(items, app::searchPieces(items, app::PieceKind::Part, "wall"));
    const DrivenViewer driven(items, {.look = {.axes = false}});
    EXPECT_EQ(driven.viewer.layout().bounds.min, Vec3(-3, 0, -2));
    EXPECT_EQ(driven.viewer.frame().surfaces.at(0).mesh->triangles.size(), 24);
    EXPECT_TRUE(driven.viewer.frame().surfaces.at(1).mesh->triangles.empty());
}

TEST(Selection, ShowsThroughAndIsPutDownAtThePointer) {
    DrivenViewer driven(
        {makeHut(), makeRedCube({.offset = {9, 9, 9}})},
        {.view_angles = Vec2(0.2, 1.3), .section = app::Section{{0, 1, 0}, 1.5}, .selection = 1});
    EXPECT_EQ(driven.viewer.frame().surfaces.at(0).hidden_color.a, 0);
    EXPECT_GT(driven.viewer.frame().surfaces.at(1).hidden_color.a, 0);

    driven.controls.handle(PointerMoveEvent{driven.pixelOf({0.5, 0, 0.3})});
    driven.press(Key::P);
    EXPECT_TRUE(isNear(driven.item(1).pose.offset, {0.5, 0.5, 0.3}, 1e-9));
}

}  // namespace
}  // namespace kouten::test
