#include "app/stage/scene_file.h"

#include <fstream>
#include <iterator>

#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

class SavedScene : public ::testing::Test, public DrivenViewer {
public:
    SavedScene() : DrivenViewer({}) {}

    std::filesystem::path at(const std::string& name) const { return folder.path() / name; }

    std::string textOf(const std::string& name) const {
        std::ifstream file(at(name));
        return {std::istreambuf_iterator<char>(file), {}};
    }

    /// All that the kept file of version 1 says.
    void expectVersionOne() const {
        EXPECT_EQ(notice(), "");
        ASSERT_EQ(viewer.scene().items().size(), 4);
        EXPECT_TRUE(item(0).collider.isHollow() && item(0).hides(47) && !item(0).hides(0));
        EXPECT_EQ(item(1).pose, (app::Pose{{0.25, 0.25, 0.5}, {0, 1, 0}, 90, {0.5, 1, 0}}));
        EXPECT_EQ(item(1).filter, (PairFilter{3, 5}));
        EXPECT_EQ(viewer.scene().stage().models()[1].placement.translation(), Vec3(1, 1, 0));
        EXPECT_TRUE(item(2).mesh == item(1).mesh && !item(2).is_visible);
        EXPECT_EQ(item(3).coloring, (app::Coloring{"heat", {{0, 40}}}));

        const app::ViewerSetup setup = viewer.describeScene().setup;
        EXPECT_EQ(setup.look, (app::Look{.ground = false, .orthographic = true, .point_size = 5}));
        EXPECT_EQ(
            setup.switches,
            (app::Switches{.all_hits = true, .tree_depth = 3, .pairs = true, .max_depth = 0.01}));
        EXPECT_EQ(setup.pivot, Vec3(0, 1, 0));
        EXPECT_EQ(setup.distance, 12);
        EXPECT_TRUE(isNear(viewer.frame().camera.forward, glm::normalize(Vec3(-1, -1, 0)), 1e-12));
        EXPECT_EQ(setup.section, (app::Section{{0, 1, 0}, 1.5}));
        EXPECT_EQ(setup.selected_piece, (app::PieceName{app::PieceKind::Part, "east wall"}));
        EXPECT_TRUE(setup.topic == app::Topic::Pairs && setup.tool == app::Tool::Parts);
        EXPECT_EQ(viewer.inspector().measurement().value_or(app::Measurement()).length(), 1.5);
        EXPECT_EQ(setup.ray.value_or(app::RayQuery()).ray.max_distance, 50);
        EXPECT_EQ(setup.ball.value_or(app::BounceSettings()).radius, 0.125);
        EXPECT_FALSE(viewer.hasUnsavedChanges());
    }

    ScratchFolder folder;
};

TEST_F(SavedScene, OfVersionOneOpensAndLosesNothingWhenSavedAgain) {
    open({KOUTEN_SOURCE_DIR "/tests/data/scenes/version1.json"});
    expectVersionOne();
    ASSERT_TRUE(viewer.save(at("again.json")));
    viewer.notices() = {};
    open({at("again.json")});
    expectVersionOne();
}

TEST_F(SavedScene, MovesWithItsFolderWhateverTheNames) {
    create_directories(at("before/models"));
    open({folder.write("before/models/caf\xe9 \"1\".obj", kCubeObj)});
    ASSERT_TRUE(viewer.save(at("before/scene.json")));
    rename(at("before"), at("after"));
    create_symlink(at("after/scene.json"), at("link.json"));
    open({at("link.json")});
    EXPECT_EQ(item(0).mesh->triangles.size(), 12) << notice();
}

TEST_F(SavedScene, NamesAMissingModelOpensTheRestAndKeepsItsPlace) {
    folder.write("cube.obj", kCubeObj);
    open({folder.write("scene.json", R"({"kouten_scene": 1, "objects": [
        {"file": "gone.obj", "move": [1, 2, 3], "hidden_parts": ["lid"]}, {"file": "cube.obj"}]})")});
    EXPECT_NE(notice().find("gone.obj"), std::string::npos) << notice();
    EXPECT_EQ(click(pixelOf(Vec3(0))).object, 1);
    EXPECT_EQ(viewer.command().find("gone.obj"), std::string::npos) << viewer.command();

    ASSERT_TRUE(viewer.save(at("scene.json")));
    const app::ObjectEntry gone = app::readSceneFile(at("scene.json")).objects.at(0);
    EXPECT_EQ(gone.pose.offset, Vec3(1, 2, 3));
    EXPECT_EQ(gone.hidden.at(0).name, "lid");
}

TEST_F(SavedScene, TellsApartPartsOfOneName) {
    Mesh mesh = makeBox();
    mesh.parts = {"bolt", "bolt"};
    mesh.faces[0].part = 1;
    std::vector<app::Item> items{makeItem(at("bolts.glb"), mesh)};
    app::setHidden(items, {{app::ItemPiece{0, {app::PieceKind::Part, 1}}}}, true);
    app::writeSceneFile(at("scene.json"), {{app::entryOf(items[0])}});

    const app::PieceName name = app::readSceneFile(at("scene.json")).objects.at(0).hidden.at(0);
    EXPECT_EQ(app::findPiece(mesh, name), (app::Piece{app::PieceKind::Part, 1}));
}

TEST_F(SavedScene, IsRefusedWithTheFieldAtFault) {
    for (const auto& [text, cause] : {
             std::pair(R"(2})", "version 2, and needs a newer Kouten"),
             {R"("one"})", "kouten_scene must be a number"},
             {R"(1, "objects": [)", "line 1"},
             {R"(1, "objects": [{}]})", "objects[0].file must be text"},
             {R"(1, "objects": [{"file": "a", "move": [1, 2]}]})", "move must be three numbers"},
             {R"(1, "objects": [{"file": "a", "scale": [1, 0, 1]}]})",
              "scale must be without a zero"},
             {R"(1, "objects": [{"file": "a", "group": -1}]})", "group must be from 0"},
             {R"(1, "camera": {"distance": 0}})", "camera.distance must be above 0"},
             {R"(1, "view": {"selection": {"object": 0}}})", "the number of an object"},
             {R"(1, "view": {"section": {"normal": [0, 0, 0], "offset": 1}}})", "other than zero"},
             {R"(1, "queries": {"tab": "rays"}})", "queries.tab must be one of ray, bounds"},
         }) {
        open({folder.write("bad.json", std::string(R"({"kouten_scene": )") + text)});
        EXPECT_NE(notice().find("bad.json: "), std::string::npos) << text;
        EXPECT_NE(notice().find(cause), std::string::npos) << notice();
    }
}

TEST_F(SavedScene, NeverTakesThePlaceOfOtherWork) {
    open({folder.write("cube.obj", kCubeObj)});
    EXPECT_FALSE(viewer.hasUnsavedChanges());
    ASSERT_TRUE(viewer.save(at("scene.json")));
    press(Key::D, true);

    EXPECT_FALSE(viewer.save(at("cube.obj")));
    EXPECT_EQ(textOf("cube.obj"), kCubeObj);
    EXPECT_FALSE(viewer.save(at("no/folder.json")));
    EXPECT_TRUE(viewer.hasUnsavedChanges());

    for (const bool discards : {false, true}) {
        open({at("scene.json")});
        ASSERT_TRUE(viewer.hasWaitingScene());
        viewer.settleWaitingScene(discards);
        viewer.finishWork();
        EXPECT_EQ(viewer.scene().items().size(), discards ? 1 : 2);
    }

    const std::string saved = textOf("scene.json");
    viewer.editItem(0, [](app::Item& piped) { piped.path = "-"; });
    EXPECT_FALSE(viewer.save(at("scene.json")));
    EXPECT_EQ(textOf("scene.json"), saved);
}

TEST_F(SavedScene, WaitsIfAnEditIsMadeWhileItLoads) {
    open({folder.write("cube.obj", kCubeObj)});
    ASSERT_TRUE(viewer.save(at("scene.json")));

    viewer.open({at("scene.json")});
    press(Key::D, true);
    viewer.finishWork();
    EXPECT_EQ(viewer.scene().items().size(), 2);
    ASSERT_TRUE(viewer.hasWaitingScene());

    viewer.settleWaitingScene(true);
    viewer.finishWork();
    EXPECT_EQ(viewer.scene().items().size(), 1);
}

}  // namespace
}  // namespace kouten::test
