// Clicks and types in the panels of a real window.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include <kouten/models/obj.h>

#include "app/viewer/inspector/overlays.h"
#include "tests/support/expectations.h"
#include "tests/viewer/windowed_viewer.h"

namespace kouten::test {
namespace {

/// How near to a point a click at its pixel lands, on the cubes of these tests.
constexpr double kPixelSlack = 0.12;

/// Runs a command in a shell, in another folder, and returns the first row that it prints.
std::vector<std::string> firstRowOf(const std::string& command) {
    const std::string programs = std::filesystem::path(KOUTEN_PROGRAM).parent_path();
    const BackgroundProcess shell(
        {"sh", "-c", "cd /; PATH=$0:$PATH; " + command + " --format csv", programs}, "");
    const std::string header = shell.readLine();
    std::istringstream row(shell.readLine());
    std::vector<std::string> cells;
    for (std::string cell; std::getline(row, cell, ',');) {
        cells.push_back(cell);
    }
    EXPECT_FALSE(cells.empty()) << command << "\n" << header;
    return cells;
}

class Panel : public WindowedViewer {
public:
    app::Item cubeFile(const std::string& name, const app::Pose& pose = {}) const {
        const std::filesystem::path path = folder.write(name, kCubeObj);
        return makeItem(path, loadObj(path), pose);
    }

    const app::Item& item(std::size_t index) const { return viewer->scene().items()[index]; }

    app::RayReport ray() const { return viewer->inspector().ray().value_or(app::RayReport()); }

    std::string clipboard() const { return session->window().clipboard(); }

    void expectCopiedCommandToGiveTheHit() const {
        const std::vector<std::string> row = firstRowOf(clipboard());
        const auto cell = [&](std::size_t i) { return parseNumber(row.at(i)).value_or(NAN); };
        const Hit repeated{.distance = cell(2),
                           .point = {cell(3), cell(4), cell(5)},
                           .normal = {cell(6), cell(7), cell(8)},
                           .u = cell(13),
                           .v = cell(14),
                           .object = static_cast<std::uint32_t>(cell(10)),
                           .triangle = static_cast<std::uint32_t>(cell(12)),
                           .front_face = row.at(9) == "true"};
        EXPECT_EQ(repeated, ray().hits.at(0)) << clipboard();
        EXPECT_EQ(cell(11), ray().face.number);
    }

    void playSample(const std::string& name) {
        click("Samples");
        click(name);
        ASSERT_NE(viewer->sample(), nullptr);
        EXPECT_EQ(read("Explanation"), app::findSample(name).explanation);
        click("Pause");
        click("Reset");
    }
};

TEST_F(Panel, ClickFiresARayAndTwoPicksMeasure) {
    open({cubeFile("cube.obj")});
    const Vec3 eye = viewer->frame().camera.position;
    clickOn({0.5, 0.2, 1});
    const Hit hit = ray().hits.at(0);
    EXPECT_TRUE(isNear(hit.point, {0.5, 0.2, 1}, kPixelSlack));
    EXPECT_NEAR(readNumber("Distance"), glm::distance(eye, hit.point), 1e-4);
    EXPECT_EQ(read("Normal"), "0, 0, 1");
    EXPECT_EQ(read("Face"), "4");
    EXPECT_EQ(read("Part"), "front");
    EXPECT_EQ(read("Material"), "stone");
    EXPECT_EQ(viewer->frame().surfaces.back().mesh, ray().face.mesh);
    EXPECT_EQ(linesIn(app::palette::kRay).at(0).from, eye);
    EXPECT_EQ(linesIn(app::palette::kNormal).back().from, hit.point);

    clickOn({1, -0.5, -0.5});
    EXPECT_NEAR(readNumber("Length"), glm::distance(hit.point, ray().hits.at(0).point), 1e-4);
    EXPECT_EQ(linesIn(app::kMeasureColor).at(0).from, hit.point);

    click("Clear");
    EXPECT_TRUE(linesIn(app::palette::kRay).empty());
}

TEST_F(Panel, TypedRayShowsAllHitsAndTheBoxesThatItVisited) {
    open({cubeFile("cube.obj"), makeItem("ball.obj", makeSphere(), {.offset = {4, 0, 0}})});
    click("Ray");
    fill("Origin", "-5,0.3,0.2");
    fill("Direction", "2,0,0");
    EXPECT_EQ(read("Distance"), "4");

    click("All hits along it");
    EXPECT_EQ(read("Hit 1"), "6 out, face 0 of 0");
    EXPECT_TRUE(read("Hit 2").starts_with("8.0")) << read("Hit 2");

    fill("Origin", "2,0.3,0.2");
    const std::size_t triangles = 12 + item(1).mesh->triangles.size();
    EXPECT_EQ(read("Brute force"), fmt::format("2,{:03} triangles", triangles - 2000));
    EXPECT_TRUE(read("Tree").starts_with(fmt::format(
        "{} boxes, {} triangle", ray().traversal.box_tests, ray().traversal.triangle_tests)))
        << read("Tree");
    EXPECT_LT(ray().traversal.triangle_tests, 50);
    click("Boxes that it visited");
    EXPECT_GT(ray().traversal.boxes.size(), 1);
    EXPECT_EQ(linesIn(app::palette::kTree).size(), 12 * ray().traversal.boxes.size());

    fill("Direction", "0,0,0");
    EXPECT_NE(read("Notice").find("direction"), std::string::npos) << read("Notice");
    EXPECT_EQ(ray().query.ray.direction, Vec3(2, 0, 0));
}

TEST_F(Panel, NonsenseIsRefusedInEveryFieldAndALongValueCanBeRead) {
    open({cubeFile("cube.obj", {.offset = {500000.125, 5000000.125, 300.125}})});
    const app::Pose pose = item(0).pose;
    click("Object 0");
    act(moveTo(spot("Move").center));
    EXPECT_EQ(read("Move in full"), "500000.125, 5000000.125, 300.125");

    for (const auto& [field, text] : {std::pair("Move", "1e99,0,0"),
                                      {"Scale", "0"},
                                      {"Scale", "nan"},
                                      {"Axis", "0,0,0"},
                                      {"Group", "-1"},
                                      {"Mask", "0x100000000"},
                                      {"Origin", "1,nan,1"},
                                      {"Direction", "1,2"}}) {
        viewer->notices() = {};
        fill(field, text);
        EXPECT_EQ(viewer->notices().all().size(), 1) << field << " " << text;
    }
    EXPECT_EQ(item(0).pose, pose);
    EXPECT_EQ(item(0).filter, PairFilter());
    EXPECT_FALSE(viewer->inspector().ray());
}

TEST_F(Panel, ObjectsAreEditedAndTheCopiedCommandGivesTheSameHit) {
    open({cubeFile("it's a $cube `\"*\" 箱.obj"),
          cubeFile("caf\xe9 %s.obj", {.offset = {0, 0, -3}})});
    click("##Show 0");
    EXPECT_EQ(viewer->frame().surfaces.at(0).instances.size(), 1);
    click("Object 1");
    fill("Move", "0.1,0.2,-2.3");
    fill("Scale", "1.1,-0.7,0.9");
    fill("Axis", "1,2,3");
    act(moveTo(spot("Angle").center + Vec2(17, 0)) + "click --delay 1 1");
    fill("Group", "0b110");
    fill("Mask", "0x11");
    EXPECT_EQ(item(1).pose.offset, Vec3(0.1, 0.2, -2.3));
    EXPECT_EQ(item(1).pose.scale, Vec3(1.1, -0.7, 0.9));
    EXPECT_EQ(item(1).pose.axis, Vec3(1, 2, 3));
    EXPECT_GT(item(1).pose.degrees, 10);
    EXPECT_EQ(item(1).filter, (PairFilter{6, 17}));
    EXPECT_TRUE(sees("Copy command"));

    const Vec3 grip = item(1).pose.placement().pointToWorld({-0.8, 0.8, 1});
    act(moveOver(grip) + "keydown ctrl mousedown 1 " + moveOver(grip + Vec3(0, 0.3, 0)) +
        "mouseup 1 keyup ctrl");
    EXPECT_NEAR(item(1).pose.offset.y, 0.5, kPixelSlack);

    clickOn(item(1).pose.offset);
    act("key ctrl+c");
    EXPECT_EQ(ray().hits.at(0).object, 1);
    EXPECT_NE(clipboard().find("--group 6 --mask 0x11"), std::string::npos) << clipboard();
    expectCopiedCommandToGiveTheHit();
}

TEST_F(Panel, BoundsAndTreeAreSwitchedOn) {
    open({cubeFile("cube.obj", {.degrees = 45})});
    click("Bounds");
    for (const char* name : {"Sphere", "Box", "Oriented box", "Hull"}) {
        click(name);
    }
    EXPECT_EQ(read("Sphere volume"),
              fmt::format("volume {:.6g}", 4 * std::numbers::pi * std::sqrt(3)));
    EXPECT_NEAR(glm::length(linesIn(app::palette::kSphere).at(0).from), std::sqrt(3), 1e-9);
    EXPECT_EQ(read("Box volume"), "volume 16");
    EXPECT_EQ(linesIn(app::palette::kBox).size(), 12);
    EXPECT_EQ(read("Oriented box volume"), "volume 8");
    EXPECT_EQ(linesIn(app::palette::kOrientedBox).size(), 12);
    EXPECT_EQ(read("Hull volume"), "volume 8");
    EXPECT_EQ(viewer->frame().surfaces.back().mesh->positions.size(), 8);

    viewer->editItem(0, [](app::Item& cube) { cube = makeItem("ball.obj", makeSphere()); });
    act("mousemove 500 600");
    click("Boxes by depth");
    click("-##Depth");
    EXPECT_EQ(read("Boxes"), "8");
    click("-##Depth");
    EXPECT_EQ(linesIn(app::palette::kTree).size(), 12);
}

TEST_F(Panel, AnObjectCanBeMadeHollow) {
    open({cubeFile("a.obj"), cubeFile("b.obj", {.scale = Vec3(0.5)})});
    EXPECT_EQ(read("0 and 1"), "contains, gap 0.5");

    click("Object 0");
    click("Hollow");
    EXPECT_EQ(read("0 and 1"), "separate, gap 0.5");
    click("Copy command");
    EXPECT_EQ(firstRowOf(clipboard()).at(4), "separate");
}

TEST_F(Panel, PairsAreLiveWhileAnObjectIsDragged) {
    open({cubeFile("a.obj"), cubeFile("b.obj", {.offset = {3.5, 0.5, 0.5}})});
    EXPECT_EQ(read("0 and 1"), "separate, gap 1.5");
    const Line gap = linesIn(app::palette::kClear).at(0);
    EXPECT_TRUE(isNear(gap.to - gap.from, {1.5, 0, 0}, 1e-12));

    // By its arrow, with the button still down.
    click("Object 1");
    act(moveOver({4.7, 0.5, 0.5}) + "mousedown 1 " + moveOver({2.2, 0.5, 0.5}));
    const double overlap = 2 - item(1).pose.offset.x;
    EXPECT_NEAR(overlap, 1, kPixelSlack);
    EXPECT_EQ(read("0 and 1"), fmt::format("intersecting, depth {:.4g}", overlap));
    EXPECT_GE(linesIn(app::palette::kContact).size(), 6);

    act("mouseup 1");
    click("Copy command");
    EXPECT_EQ(firstRowOf(clipboard()).at(4), "intersecting");

    click("Duplicate");
    EXPECT_EQ(item(2).mesh, item(1).mesh);
    act("key Delete");
    EXPECT_EQ(viewer->scene().items().size(), 2);
}

TEST_F(Panel, BuiltInBoxTakesABallAndItsCommandsRun) {
    open({app::makeBuiltInBox()});
    clickOn({0.2, 0.5, -0.1});
    click("Copy command");
    expectCopiedCommandToGiveTheHit();

    act(moveOver({0.2, 0.5, -0.1}) + "key b space r period");
    const app::BounceState state = viewer->ball() ? viewer->ball()->state() : app::BounceState();
    EXPECT_NEAR(state.position.x, ray().hits.at(0).point.x, 1e-9);
    EXPECT_GT(state.position.y, 0.7);
    EXPECT_LT(state.velocity.y, 0);
    act("key ctrl+c");
    EXPECT_EQ(parseNumber(firstRowOf(clipboard() + " --steps 1").at(3)), state.position.y);
}

TEST_F(Panel, FilesAreOpenedByPathAndScreenshotsSaved) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    folder.write("cube.obj", kCubeObj);
    open({});

    act("key ctrl+o");
    type("absent.obj");
    EXPECT_TRUE(read("Notice").starts_with("absent.obj: ")) << read("Notice");
    click("File");
    click("Open...");
    click("cube.obj");
    click("Open");
    EXPECT_EQ(read("Name 0"), "cube.obj");
    EXPECT_FALSE(sees("Notice"));

    // What is typed takes the place of the last folder.
    openByPath(folder.path() / "cube.obj");
    openByPath("cube.obj");
    EXPECT_EQ(read("Name 2"), "cube.obj");
    act("key ctrl+o");
    click("Cancel");
    EXPECT_FALSE(sees("Path"));

    click("File");
    click("Save a screenshot");
    act("key w F12");
    const Image picture = loadImage("kouten-1.png");
    EXPECT_EQ((PixelSize{picture.width(), picture.height()}), viewer->camera().area().size);
    EXPECT_FALSE(picture == loadImage("kouten-2.png"));

    act("key F1");
    EXPECT_EQ(read("Left drag"), "Orbit");
    act("key Escape");
    EXPECT_FALSE(spot("Left drag").is_in_view || session->isFinished());
    act("key ctrl+q");
    click("Discard");
    EXPECT_TRUE(session->isFinished());

    session.reset();
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 3);
    std::filesystem::current_path(before);
}

TEST_F(Panel, EverySampleOpensAndTheSceneIsAsItWasAfterThem) {
    open({cubeFile("cube.obj")});
    clickOn({0.5, 0.2, 1});
    act("key Next");
    for (const app::SampleEntry& entry : app::allSamples()) {
        EXPECT_EQ(read("Explanation"), entry.explanation);
        act("key Next period");
    }
    click("Samples");
    click("Back to the scene");
    EXPECT_EQ(read("Part"), "front");
}

TEST_F(Panel, ADragOfASliderIsOneStepToUndoAndTheEdgeWidensThePanel) {
    open({cubeFile("cube.obj")});
    click("Object 0");
    const Vec2 slider = spot("Angle").center;
    act(moveTo(slider + Vec2(10, 0)) + "mousedown 1");
    act(moveTo(slider + Vec2(40, 0)));
    act("mouseup 1");
    EXPECT_GT(item(0).pose.degrees, 45);
    act("key ctrl+z");
    EXPECT_FALSE(viewer->hasUnsavedChanges());

    act(moveTo(spot("Panel edge").center) + "mousedown 1");
    act("mousemove 300 400");
    EXPECT_NEAR(viewer->camera().area().left, 300, 1);
}

TEST_F(Panel, AModelThatCannotBeDrawnLeavesTheWorkOpen) {
    open({cubeFile("cube.obj")});
    Mesh mesh = makeBox();
    mesh.colors.resize(1);
    const app::Item undrawable = makeItem("odd.obj", mesh);
    viewer->edit([&](app::EditableScene& scene) { scene.add({&undrawable, 1}); });
    act("key w");
    EXPECT_TRUE(read("Notice").starts_with("cannot draw")) << read("Notice");

    act("key ctrl+z");
    click("×");
    EXPECT_EQ(viewer->scene().items().size(), 1);
    EXPECT_FALSE(sees("Notice"));
}

TEST_F(Panel, ACurrentFolderThatIsGoneIsOnlyReported) {
    open({makeRedCube()});
    clickOn({0.2, 0.1, 0.5});
    const std::filesystem::path before = std::filesystem::current_path();
    create_directory(folder.path() / "gone");
    std::filesystem::current_path(folder.path() / "gone");
    std::filesystem::remove(folder.path() / "gone");

    for (const char* keys : {"key F12", "key ctrl+c"}) {
        viewer->notices() = {};
        act(keys);
        EXPECT_NE(read("Notice").find("No such file"), std::string::npos) << read("Notice");
    }
    std::filesystem::current_path(before);
}

TEST_F(Panel, AShortPathIsTimedInEnoughDigits) {
    app::Item bullet = cubeFile("bullet.obj");
    bullet.motion = std::make_shared<const Path>(
        std::vector<Waypoint>{{0, {}}, {4e-4, Placement().moved({8, 0, 0})}});
    open({cubeFile("plate.obj", {.offset = {5, 0, 0}}), bullet});
    EXPECT_TRUE(read("Contact").starts_with("First contact at 0.000150:")) << read("Contact");
}

TEST_F(Panel, FullStopStepsOnAFrenchKeyboard) {
    open({cubeFile("cube.obj")});
    act("key b space r");
    BackgroundProcess setter({"setxkbmap", "fr"}, desktop.display());
    ASSERT_TRUE(eventually([&] { return setter.exitStatus() == 0; }));

    // X11's codes for Shift, and for the key that is a comma in the United States.
    act("keydown 50 key 59 keyup 50");
    const std::optional<app::BouncePlayer>& ball = viewer->ball();
    EXPECT_EQ(ball ? ball->state().step : 0, 1);
}

TEST_F(Panel, SamplesAnswerTheirKeysAndButtons) {
    open({});
    ASSERT_NO_FATAL_FAILURE(playSample("disks"));
    const auto are_red = [&] {
        EXPECT_EQ(read("Verdict"), linesIn(app::palette::kContact).empty() ? "apart" : "colliding");
        return std::ranges::count_if(viewer->frame().surfaces, [](const Surface& disk) {
                   return disk.material && disk.material->emission == Color(app::palette::kContact);
               }) == 2;
    };

    // The blue disk starts at 2, 1.2, and the green one at -3, 0.
    act("key --repeat 12 --delay 1 j");
    act("key --repeat 29 --delay 1 h");
    EXPECT_FALSE(are_red());
    for (const auto& [key, touch] :
         {std::pair("h", true), {"k", false}, {"j", true}, {"l", false}}) {
        act(std::string("key ") + key);
        EXPECT_EQ(are_red(), touch) << key;
    }
    click("Moves");
    EXPECT_EQ(read("Moves"), "off");
    act("key s");
    EXPECT_EQ(read("Moves"), "on");

    ASSERT_NO_FATAL_FAILURE(playSample("tunnelling"));
    EXPECT_FALSE(read("Detection off").starts_with("0 of")) << read("Detection off");
    EXPECT_TRUE(read("Detection on").starts_with("0 of")) << read("Detection on");
    click("Slow");
    EXPECT_TRUE(read("Detection off").starts_with("0 of")) << read("Detection off");
    act("key 3");
    EXPECT_FALSE(read("Detection off").starts_with("0 of")) << read("Detection off");

    const std::string paused = read("Detection on");
    act("key space");
    EXPECT_TRUE(runsUntil([&] { return read("Detection on") != paused; }));
    EXPECT_TRUE(read("Detection on").starts_with("0 of")) << read("Detection on");
}

}  // namespace
}  // namespace kouten::test
