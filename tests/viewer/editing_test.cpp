// Loading, selecting, moving and saving.

#include <algorithm>
#include <future>
#include <thread>

#include <glm/trigonometric.hpp>

#include "app/viewer/scenery.h"
#include "app/viewer/snapshot.h"
#include "app/viewer/wording.h"
#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

TEST(DroppedFiles, AreAddedAndABadOneOnlyShowsItsError) {
    const ScratchFolder folder;
    DrivenViewer driven({makeRedCube()});
    app::Viewer& viewer = driven.viewer;
    driven.controls.handle(ScrollEvent{2, kMiddle});
    const Vec3 eye = viewer.frame().camera.position;
    const std::uint64_t revision = viewer.scene().revision();

    driven.controls.handle(DropEvent{{folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n")}});
    viewer.finishWork();
    ASSERT_EQ(viewer.notices().all().size(), 1);
    EXPECT_NE(viewer.notices().all()[0].text.find("bad.obj:2: "), std::string::npos);
    EXPECT_EQ(viewer.scene().revision(), revision);
    EXPECT_EQ(viewer.frame().camera.position, eye);

    driven.controls.handle(DropEvent{{folder.path() / "absent.obj", folder.write("a.mtl", ""),
                                      folder.write("good.obj", kCubeObj)}});
    EXPECT_TRUE(viewer.loading());
    viewer.finishWork();
    ASSERT_EQ(viewer.scene().items().size(), 2);
    EXPECT_EQ(viewer.layout().size, 2);

    EXPECT_EQ(viewer.scene().selection(), 1);

    viewer.notices().advance(1e6);
    ASSERT_EQ(viewer.notices().all().size(), 1);
    EXPECT_NE(driven.notice().find("absent.obj"), std::string::npos);
    driven.open({folder.path() / "good.obj"});
    EXPECT_EQ(driven.notice(), "");
}

TEST(DroppedFiles, ReplaceTheBuiltInBoxAndEndASample) {
    const ScratchFolder folder;
    DrivenViewer driven({app::makeBuiltInBox()});
    driven.viewer.playBounce({});
    driven.viewer.playSample(&app::findSample("disks"));
    driven.viewer.open({folder.write("cube.obj", kCubeObj)});
    driven.viewer.finishWork();
    EXPECT_EQ(driven.viewer.title(), "cube.obj: click to fire a ray - Kouten");
    EXPECT_FALSE(driven.viewer.isMoving());
}

TEST(Loading, TellsItsProgressWhileTheViewerCarriesOn) {
    std::promise<void> has_told;
    std::promise<void> may_end;
    app::Viewer viewer(kPicture, {}, [&](const app::LoadWatcher& watcher) {
        watcher("folder/big.obj", 0.25);
        has_told.set_value();
        may_end.get_future().wait();
        return std::vector{makeRedCube()};
    });
    has_told.get_future().wait();
    EXPECT_FALSE(viewer.collect(0));
    EXPECT_EQ(viewer.loading(), (app::LoadStatus{"Reading big.obj", 0.25}));
    EXPECT_TRUE(viewer.frame().surfaces.empty());

    may_end.set_value();
    viewer.finishWork();
    EXPECT_EQ(viewer.frame().surfaces.size(), 1);
}

TEST(Loading, StartsAtNoProgressAndStopsWhenTheViewerGoes) {
    bool was_stopped = false;
    {
        const app::Viewer viewer(kPicture, {}, [&](const app::LoadWatcher& watcher) {
            was_stopped = isRefused("stopped", [&] {
                while (true) {
                    watcher("endless.obj", 0);
                    std::this_thread::yield();
                }
            });
            return std::vector<app::Item>();
        });
        EXPECT_EQ(viewer.loading().value_or(app::LoadStatus()).fraction, 0);
    }
    EXPECT_TRUE(was_stopped);
}

TEST(Loading, OfTheFirstModelsEndsTheRunIfItFails) {
    app::Viewer viewer(kPicture, {}, app::loadingOf("absent.obj", {}));
    EXPECT_TRUE(isRefused("absent.obj", [&] { viewer.finishWork(); }));
}

TEST(BackgroundWork, SkipsToTheLatestRequest) {
    std::promise<int> first;
    app::BackgroundJob<int> job;
    job.request([&] { return first.get_future().get(); });
    job.request([] { return 2; });
    job.request([] { return 3; });
    EXPECT_FALSE(job.poll(0));

    first.set_value(1);
    EXPECT_EQ(job.poll(60), 1);
    EXPECT_EQ(job.poll(60), 3);
    EXPECT_FALSE(job.isBusy());
}

TEST(BackgroundWork, KeepsAResultThatIsWantedAgain) {
    const auto twice = [](const int& key) { return 2 * key; };
    app::CachedJob<int, int> job;
    job.want(1, twice);
    ASSERT_TRUE(job.collect(60));

    job.want(5, twice);
    job.want(1, twice);
    EXPECT_FALSE(job.collect(60));
    EXPECT_FALSE(job.isBusy());
    ASSERT_NE(job.current(), nullptr);
    EXPECT_EQ(*job.current(), 2);
}

TEST(Dragging, KeepsTheGripUnderThePointerAtAnySizeAndPlace) {
    for (const app::Pose& pose : extremePoses()) {
        DrivenViewer driven({makeRedCube(pose)});
        const Vec3 grip(-0.3, -0.3, 0.5);
        const Vec3 from = driven.pixelOf(pose.placement().pointToWorld(grip));
        const Vec3 to = from + Vec3(60, -25, 0);
        driven.drag(Button::Left, from, to, false, true);

        const Placement moved = driven.viewer.scene().items()[0].pose.placement();
        EXPECT_EQ(driven.viewer.scene().selection(), 0);
        EXPECT_TRUE(isNear(driven.pixelOf(moved.pointToWorld(grip)), to, 1e-4));
    }
}

TEST(Dragging, AnArrowMovesAlongItsAxisAlone) {
    for (int axis = 0; axis < 3; ++axis) {
        DrivenViewer driven({makeRedCube()}, {.selection = 0});
        Vec3 along(0);
        along[axis] = 1;
        driven.drag(Button::Left, driven.pixelOf(0.2 * along), driven.pixelOf(0.9 * along));
        EXPECT_TRUE(isNear(driven.viewer.scene().items()[0].pose.offset, 0.7 * along, 1e-9));
    }
}

TEST(Dragging, OrbitsEvenFromTheSelectedObject) {
    DrivenViewer driven({makeRedCube()}, {.selection = 0});
    const Vec3 eye = driven.viewer.frame().camera.position;
    const Vec3 corner = driven.pixelOf({-0.4, -0.4, 0.5});
    driven.drag(Button::Left, corner, corner + 40.0);
    EXPECT_FALSE(driven.viewer.hasUnsavedChanges());
    EXPECT_NE(driven.viewer.frame().camera.position, eye);

    driven.press(Key::Escape);
    EXPECT_FALSE(driven.viewer.scene().selection());
}

TEST(Dragging, AnArcTurnsAboutTheObjectsMiddle) {
    const Vec3 middle(4, 1, 2);
    Mesh mesh = makeBox();
    for (Vec3& position : mesh.positions) {
        position += middle;
    }
    DrivenViewer driven({makeItem("box.obj", mesh)}, {.selection = 0});

    // The arc round Y is the green line that is no arrow.
    const Frame frame = driven.viewer.frame();
    const auto arc = std::ranges::find_if(frame.lines, [](const Line& line) {
        return line.color == app::axisColor(1) && line.arrowhead == 0;
    });
    ASSERT_NE(arc, frame.lines.end());
    const Placement turn = Placement().rotated({0, 1, 0}, glm::radians(30.0));
    driven.drag(Button::Left, driven.pixelOf(arc->to),
                driven.pixelOf(middle + turn.pointToWorld(arc->to - middle)));

    const app::Pose& pose = driven.item(0).pose;
    EXPECT_NEAR(pose.degrees, 30, 1e-9);
    EXPECT_TRUE(isNear(pose.axis, {0, 1, 0}, 1e-12));
    EXPECT_TRUE(isNear(pose.placement().pointToWorld(middle), middle, 1e-12));
}

TEST(Undo, TakesBackEachEditAsOneStepAndRedoBringsItBack) {
    DrivenViewer driven({makeRedCube(), makeRedCube({.offset = {3, 0, 0}})});
    app::Viewer& viewer = driven.viewer;
    const auto state = [&] {
        return std::pair(viewer.describeScene().objects, viewer.scene().section());
    };
    const std::vector<std::function<void()>> edits{
        [&] {
            driven.drag(Button::Left, driven.pixelOf(Vec3(0)), driven.pixelOf({0, 1, 0}), false,
                        true);
        },
        [&] { driven.press(Key::D, true); },
        [&] { driven.press(Key::C); },
        [&] { driven.press(Key::I); },
        [&] { driven.press(Key::H, false, true); },
        [&] { driven.press(Key::D); },
        [&] { driven.press(Key::Delete); },
    };
    std::vector states{state()};
    for (const std::function<void()>& edit : edits) {
        edit();
        EXPECT_NE(state(), states.back()) << states.size();
        states.push_back(state());
    }

    for (std::size_t step = edits.size(); step-- > 0;) {
        EXPECT_TRUE(viewer.title().starts_with('*'));
        driven.press(Key::Z, true);
        EXPECT_EQ(state(), states[step]) << step;
    }
    EXPECT_FALSE(viewer.history().canUndo() || viewer.hasUnsavedChanges());
    for (std::size_t step = 1; step < states.size(); ++step) {
        driven.press(step % 2 == 0 ? Key::Y : Key::Z, true, step % 2 == 1);
        EXPECT_EQ(state(), states[step]) << step;
    }

    driven.press(Key::Z, true);
    driven.press(Key::C);
    EXPECT_FALSE(viewer.history().canRedo());
}

TEST(Editing, RefusesAPoseThatIsSingularOrOutOfRange) {
    DrivenViewer driven({makeRedCube()});
    for (const app::Pose& pose : {app::Pose{.scale = {1, 0, 1}}, app::Pose{.axis = Vec3(0)},
                                  app::Pose{.scale = Vec3(1e60)}}) {
        driven.viewer.editItem(0, [&](app::Item& item) { item.pose = pose; });
        EXPECT_EQ(driven.viewer.scene().items()[0].pose, app::Pose());
        EXPECT_EQ(driven.viewer.notices().all().size(), 1);
        driven.viewer.notices() = {};
    }
}

TEST(Editing, ShowsOnlyTheLatestRefusalAndNotForEver) {
    DrivenViewer driven({makeRedCube()});
    app::Notices& notices = driven.viewer.notices();
    driven.viewer.edit([](app::EditableScene& scene) { scene.select(7); });
    driven.viewer.edit([](app::EditableScene& scene) { scene.select(8); });
    ASSERT_EQ(notices.all().size(), 1);
    EXPECT_NE(notices.all()[0].text.find("no object 8"), std::string::npos);
    notices.advance(60);
    EXPECT_TRUE(notices.all().empty());
}

TEST(Editing, BringsBackTheAxesWhenTheSelectedObjectIsHidden) {
    app::Item hidden = makeRedCube();
    hidden.is_visible = false;
    const DrivenViewer driven({makeRedCube(), hidden}, {.selection = 1});
    EXPECT_EQ(driven.viewer.frame().lines.size(), 3);
}

TEST(Wording, KeepsTheDetailOfFarPointsAndTheDigitsThatWereNotTyped) {
    const Vec3 point(5000000.123456789, 1e-9, -1.0 / 3);
    EXPECT_EQ(app::spellVector(point, 2), "5000000.1235, 0, -0.3333");
    EXPECT_EQ(app::readVector("5000000.1235 7,-0.3333", point, 2), Vec3(point.x, 7, point.z));
    for (const char* text : {"", "1, 2", "1, 2, 3, 4", "1, two, 3", "nan 0 0", "1e60 0 0"}) {
        EXPECT_THROW(app::readVector(text, point, 2), Error) << text;
    }
    EXPECT_EQ(app::readBits(app::spellBits(0x8001)), 0x8001);
    EXPECT_EQ(app::readBits("ALL"), kAllGroups);
    EXPECT_THROW(app::readBits("-1"), Error);
}

TEST(Wording, CountsInTheSingularAndThePlural) {
    EXPECT_EQ(app::spellCount(1, "box", "boxes"), "1 box");
    EXPECT_EQ(app::spellCount(2048, "box", "boxes"), "2,048 boxes");
}

TEST(Wording, BreaksLinesOnlyBetweenNumbers) {
    const auto fits = [](std::string_view line) { return line.size() <= 18; };
    EXPECT_EQ(app::breakAtSpaces("500000.25, 300.5, 5000000.125", fits),
              "500000.25, 300.5,\n5000000.125");
    EXPECT_EQ(app::breakAtSpaces("in a/very/long/folder/cube.obj at line 2", fits),
              "in\na/very/long/folder/cube.obj\nat line 2");
    EXPECT_EQ(app::breakAtSpaces("", fits), "");
}

TEST(Snapshot, NeverOverwritesAFile) {
    const ScratchFolder folder;
    const Image image(3, 2, {9, 8, 7, 255});
    const std::filesystem::path taken = folder.write("kouten-1.png", "mine");
    EXPECT_EQ(app::saveSnapshot(image, folder.path()).filename(), "kouten-2.png");
    EXPECT_TRUE(loadImage(folder.path() / "kouten-2.png") == image);
    EXPECT_EQ(file_size(taken), 4);
    EXPECT_TRUE(isRefused("cannot save", [&] { app::saveSnapshot(image, folder.path() / "no"); }));
}

}  // namespace
}  // namespace kouten::test
