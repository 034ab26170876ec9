// Whole jobs, done in a real window as a user would do them.

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include <kouten/models/obj.h>

#include "app/viewer/display/display.h"
#include "tests/support/expectations.h"
#include "tests/viewer/windowed_viewer.h"

namespace kouten::test {
namespace {

class Job : public WindowedViewer {
public:
    /// Of the screen, near a point of the scene.
    Pixel shownAt(const Vec3& point) const {
        const Vec3 pixel = project(*viewer, point);
        return desktop.screen().at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    }

    bool comesToShow(const Vec3& point, const std::function<bool(const Pixel&)>& is_right) {
        return runsUntil([&] { return is_right(shownAt(point)); });
    }
};

TEST_F(Job, ABoxIsPutInARoomOfTheHouseAndItsNearestWallIsRead) {
    const std::string house = folder.path() / "house.glb";
    BackgroundProcess assimp(
        {"sh", "-c", R"(assimp export "$0" "$1" -fglb2 -tri > /dev/null)", KOUTEN_HOUSE_IFC, house},
        "");
    ASSERT_TRUE(eventually([&] { return assimp.exitStatus().has_value(); }));
    ASSERT_EQ(assimp.exitStatus(), 0) << "this needs assimp-utils and assimp-testmodels";
    folder.write("red.mtl", "newmtl red\nKd 1 0 0\n");
    const auto box =
        folder.write("box.obj", "mtllib red.mtl\nusemtl red\n" + boxObj("box", Vec3(0), Vec3(0.8)));

    open({});
    openByPath(house);
    act("key Escape c");
    act("keydown ctrl " + moveTo(spot("At").center) + "click --delay 1 1 keyup ctrl");
    type("1.2");
    act("key 7 o");
    const Vec3 in_wall(9, 1.2, -4.13);
    EXPECT_TRUE(comesToShow(in_wall, [](const Pixel& pixel) { return pixel[0] > 60 + pixel[2]; }));

    openByPath(box);
    EXPECT_EQ(viewer->scene().selection(), 1);
    const Vec3 on_floor(10, 0, -4.95);
    act(moveOver(on_floor) + "key p");
    const Vec3 corner = viewer->scene().items()[1].pose.offset;
    EXPECT_TRUE(isNear(corner, on_floor - Vec3(0.4, 0, 0.4), 0.15));

    // The wall to the living room has its face at z = -4.25.
    click("Pairs");
    EXPECT_TRUE(read("Near part 0").starts_with("IfcSlab_Bodenplatte")) << read("Near part 0");
    EXPECT_TRUE(read("Near part 1").starts_with("IfcWallStandardCase_Wand-Int-ERDG-"))
        << read("Near part 1");
    EXPECT_NEAR(readNumber("Near gap 1"), -4.25 - (corner.z + 0.8), 1e-3);

    click("Relate the objects");
    act("key Escape");
    const auto is_red = [](const Pixel& pixel) { return pixel[0] > 150 && pixel[1] < 30; };
    EXPECT_TRUE(comesToShow(corner + Vec3(0.4, 0.8, 0.4), is_red));
    clickOn(corner + Vec3(0.4, 0.8, 0.4));
    EXPECT_EQ(read("Material"), "red");
    act("key c");
    EXPECT_TRUE(comesToShow(corner + Vec3(0.4, 0.8, 0.4), std::not_fn(is_red)));
}

TEST_F(Job, AScanIsColouredByItsDeviation) {
    // The cube's front, which stands out by 0.05 on the right, and is sunk by 0.03 on the left.
    std::string scan =
        "ply\nformat ascii 1.0\nelement vertex 10000\nproperty float x\nproperty float y\nproperty "
        "float z\nend_header\n";
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100; ++column) {
            scan += fmt::format("{} {} {}\n", column * 0.018 - 0.9, row * 0.018 - 0.9,
                                column < 50 ? 0.97 : 1.05);
        }
    }
    open({});
    openByPath(folder.write("cube.obj", kCubeObj));
    openByPath(folder.write("scan.ply", scan));
    EXPECT_EQ(read("Size 1"), "10,000");

    click("Show the deviation");
    EXPECT_EQ(read("Colour by"), "deviation");
    EXPECT_EQ(read("Range"), "-0.05, 0.05");
    EXPECT_NEAR(readNumber("Least"), -0.03, 1e-6);
    EXPECT_NEAR(readNumber("Mean"), 0.01, 1e-6);
    const Vec3 raised(0.6, -0.6, 1.05);
    const Vec3 sunk(-0.6, -0.6, 0.97);
    EXPECT_TRUE(comesToShow(raised, [](const Pixel& p) {
        return p == Pixel{0xd7, 0x30, 0x27, 255};
    }));
    EXPECT_TRUE(comesToShow(sunk, [](const Pixel& p) { return p[2] > 40 + p[0]; }));

    fill("Range", "-0.03,0.13");
    EXPECT_TRUE(comesToShow(sunk, [](const Pixel& p) {
        return p == Pixel{0x45, 0x75, 0xb4, 255};
    }));
    click("Colour by");
    click("x");
    EXPECT_EQ(read("Least"), "-0.9");
}

TEST_F(Job, PartsAmongTenThousandAreFoundHiddenAndFramed) {
    std::string text;
    for (int part = 0; part < 10'000; ++part) {
        text += fmt::format("g tile {0}\nv {1} 0 {2}\nv {1} 0 {2}.9\nv {1}.9 0 {2}\nf -3 -2 -1\n",
                            part, part % 100, part / 100);
    }
    open({makeItem("tiles.obj", parseObj(text, "tiles"))});
    click("Parts");
    EXPECT_EQ(read("Pieces"), "10,000 parts");
    EXPECT_LT(session->panels().spots().size(), 100);

    fill("Search", "999");
    EXPECT_EQ(read("Pieces"), "19 parts found");
    click("Isolate");
    EXPECT_EQ(viewer->frame().surfaces.at(0).mesh->triangles.size(), 19);
    click("Show tile 999");
    EXPECT_EQ(viewer->frame().surfaces.at(0).mesh->triangles.size(), 18);

    click("tile 1999");
    act("key v");
    EXPECT_TRUE(isNear(viewer->camera().pivot(), {99.45, 0, 19.45}, 0.3));
    click("Show all");
    EXPECT_EQ(viewer->frame().surfaces.at(0).mesh->triangles.size(), 10'000);
}

TEST_F(Job, AClashIsClickedAndAPathIsPlayedToItsContact) {
    const std::string beams =
        boxObj("beam", {0, 0, 0}, {9, 1, 1}) + boxObj("pipe", {7, 0.7, -1}, {8, 2, 2});
    open({makeItem("beams.obj", parseObj(beams, "beams")), makeRedCube({.offset = {0, 2, 0}})});
    click("Clashes");
    EXPECT_EQ(read("Parts 0"), "beam and pipe");
    EXPECT_EQ(read("Depth 0"), "0.3");
    click("Clash 0");
    EXPECT_NEAR(viewer->camera().pivot().x, 7.5, 0.3);
    click("Flaws");
    EXPECT_EQ(read("Holes"), "0");
    EXPECT_GT(readNumber("Self-intersections"), 0);

    click("Object 1");
    click("Follow a path...");
    type(folder.write("walk.txt", "0 0 0 0 0 0 0 1\n0.1 10 0 0 0 0 0 1\n"));
    EXPECT_TRUE(runsUntil([&] { return !viewer->isMoving(); }));
    EXPECT_NEAR(viewer->scene().time(), 0.065, 1e-6);
    EXPECT_TRUE(read("Contact").starts_with("First contact at 0.065: beams.obj (pipe) and"))
        << read("Contact");
}

TEST_F(Job, QuittingAsksAboutUnsavedChanges) {
    open({});
    openByPath(folder.write("cube.obj", kCubeObj));
    act("key ctrl+d Escape Escape ctrl+q");
    click("Cancel");
    act("key ctrl+q ctrl+z Escape");
    EXPECT_FALSE(session->isFinished() || sees("Discard"));
    EXPECT_EQ(viewer->scene().items().size(), 2);

    // A save that fails, and one that would replace a file, do not quit.
    act("key ctrl+q");
    click("Save");
    type(folder.path() / "no/scene");
    EXPECT_NE(read("Notice").find("no/scene.json"), std::string::npos) << read("Notice");
    act("key ctrl+q Return");
    type(folder.write("old.json", R"({"kouten_scene": 1})"));
    EXPECT_FALSE(session->isFinished());
    click("Replace");
    EXPECT_TRUE(session->isFinished());
    EXPECT_EQ(app::readSceneFile(folder.path() / "old.json").objects.size(), 2);
}

}  // namespace
}  // namespace kouten::test
