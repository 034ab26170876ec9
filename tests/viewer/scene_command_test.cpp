// Scenes, clouds and the viewer's flags on the command line.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/viewer/desktop.h"
#include "tests/viewer/stages.h"

namespace kouten::test {
namespace {

class SceneCommand : public ::testing::Test {
public:
    /// All that a shell prints, on one line. $scenes is the folder of the kept scene.
    std::string run(const std::string& command) const {
        const std::string script = R"(cd "$1"; scenes=$2; kouten() { "$0" "$@"; }; { )" + command +
                                   R"(; } 2>&1 | tr '\n' ' ')";
        const std::string scenes = KOUTEN_SOURCE_DIR "/tests/data/scenes";
        return BackgroundProcess({"sh", "-c", script, KOUTEN_PROGRAM, folder.path(), scenes}, "")
            .readLine();
    }

    ::testing::AssertionResult says(const std::string& command, const std::string& words) const {
        const std::string said = run(command);
        return ::testing::AssertionResult(said.find(words) != std::string::npos) << said;
    }

    Image pictureOf(const std::string& arguments) const {
        EXPECT_EQ(run("kouten view --size 160x120 --screenshot p.png " + arguments), "");
        return loadImage(folder.path() / "p.png");
    }

    ScratchFolder folder;
};

TEST_F(SceneCommand, ASceneStandsForItsModelsAndTheirFlags) {
    const std::string cube = " $scenes/../../../models/assets/cube.obj";
    const std::string models =
        " $scenes/hut.obj --hollow" + cube +
        " --scale .25,.25,.5 --rotate 0,1,0,90 --move .5,1,0 --group 3 --mask 5";
    for (const std::string command :
         {"cast --all --from -9,1,0 --dir 1,0,0", "nearest --point 0,1,0",
          "sweep --from 0,1,9 --to 0,1,0 --radius 0.1", "bounce --from 0.5,1.6,0 --steps 30"}) {
        const std::string answer = run("kouten " + command + " $scenes/version1.json --format csv");
        EXPECT_EQ(answer.find("kouten:"), std::string::npos) << answer;
        EXPECT_EQ(answer,
                  run(fmt::format("kouten {}{}{} --group 0 --format csv", command, models, cube)));
    }
    EXPECT_EQ(run("kouten collide $scenes/version1.json --format csv"),
              run("kouten collide" + models + " --path $scenes/walk.txt" + cube +
                  " --group 0 --format csv"));
}

TEST_F(SceneCommand, OnlyTheViewerCarriesOnWithoutAModel) {
    folder.write("cube.obj", kCubeObj);
    folder.write("s.json",
                 R"({"kouten_scene": 1, "objects": [{"file": "gone.obj"}, {"file": "cube.obj"}]})");
    EXPECT_TRUE(says("kouten collide s.json; echo $?", "gone.obj"));
    EXPECT_TRUE(says("kouten collide s.json; echo status $?", "status 2"));
    EXPECT_TRUE(says("kouten view s.json --size 64x64 --screenshot s.png; echo $?",
                     "the rest of the scene is open 0"));

    EXPECT_TRUE(says("kouten info s.json --move 1,0,0", "no flag for a model"));
    EXPECT_TRUE(says("kouten nearest s.json --point 0,0,0 -o s.json", "refusing to overwrite"));
}

TEST_F(SceneCommand, FlagsGiveThePictureThatASceneGives) {
    folder.write("hut.obj", hutObj());
    folder.write("s.json", R"({"kouten_scene": 1,
        "objects": [{"file": "hut.obj", "hidden_parts": ["west wall", "east wall"], "color": {"field": "x", "range": [-1, 1]}}],
        "camera": {"turn": 20, "tilt": 30, "pivot": [0, 1, 0], "distance": 20},
        "view": {"show": {"ortho": true}, "section": {"normal": [-1, 0, 0], "offset": 1}, "selection": {"part": "roof"}}})");
    const Image saved = pictureOf("s.json");
    EXPECT_TRUE(
        saved ==
        pictureOf(
            "hut.obj --hide-part '* wall' --color-by x --range -1,1 --view 20,30 --pivot 0,1,0 "
            "--distance 20 --show ortho --section -x,-1 --select-part roof"));
    EXPECT_FALSE(saved == pictureOf("s.json --hide ortho"));

    for (const auto& [flags, cause] : {std::pair("--hide-part door", "no such name"),
                                       {"--color-by heat", "only deviation, x, y, z"},
                                       {"--color-by x --range 1,1", "lower number"},
                                       {"--section w,1", "expected an axis"},
                                       {"--select-part door", "no part"},
                                       {"--frame-selection", "needs --select"},
                                       {"--tab wall", "expected some of"},
                                       {"--path hut.obj", "hut.obj:2"}}) {
        EXPECT_TRUE(says(std::string("kouten view --screenshot p.png hut.obj ") + flags, cause));
    }
}

TEST_F(SceneCommand, TheRowsOfNearestAreACloudInEachFormat) {
    folder.write("cube.obj", kCubeObj);
    folder.write("points.csv", "x,y,z\n0,0,3\n0.5,0.5,0.9\n-0.5,2,0\n");
    std::vector<Image> pictures;
    for (const std::string name : {"rows.csv", "rows.npy", "rows.ply", "rows.json"}) {
        EXPECT_EQ(run("kouten nearest cube.obj --points points.csv -o " + name), "");
        pictures.push_back(pictureOf(
            name +
            " --color-by inside --point-size 9 --hide axes --view 0,0 --pivot 1,0,0 --distance 9"));
        EXPECT_TRUE(pictures.back() == pictures.front()) << name;
    }
    EXPECT_GT(std::ranges::count(pictures[0].pixels(), Pixel{0xfd, 0xe7, 0x25, 255}), 20);
}

TEST_F(SceneCommand, AScreenshotHasNoHiddenFileUntilItsPictureIsReady) {
    // The model comes through a pipe, so the folder is listed while the program runs.
    folder.write("cube.obj", kCubeObj);
    EXPECT_EQ(run("mkfifo in; kouten view in --size 64x64 --screenshot p.png & { ls -A >&2; cat "
                  "cube.obj; } > in; wait; ls -A"),
              "cube.obj in cube.obj in p.png ");
    EXPECT_TRUE(
        says("cp cube.obj cube; kouten view cube --screenshot cube", "refusing to overwrite"));
}

}  // namespace
}  // namespace kouten::test
