// Point clouds, and colours that stand for numbers.

#include <algorithm>
#include <cmath>

#include "app/viewer/edits.h"
#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

using Numbers = std::vector<double>;

class Clouds : public ::testing::Test, public DrivenViewer {
public:
    Clouds() : DrivenViewer({}) {}

    const app::Item& load(const std::string& name, std::string_view bytes) {
        open({folder.write(name, bytes)});
        EXPECT_EQ(notice(), "");
        return item(viewer.scene().selection().value_or(0));
    }

    static Numbers numbersOf(const app::Item& cloud, const std::string& name) {
        const std::shared_ptr<const app::Field> field = app::findField(cloud, name);
        return field ? field->values : Numbers();
    }

    void colorBy(std::size_t index, const app::Coloring& coloring) {
        viewer.edit([&](app::EditableScene& scene) {
            app::changeItem(scene, index, [&](app::Item& changed) { changed.coloring = coloring; });
        });
    }

    bool legendHas(const std::string& text) const {
        return std::ranges::count(viewer.frame().labels, text, &Label::text) == 1;
    }

    ScratchFolder folder;
};

TEST_F(Clouds, CarryTheOtherColumnsOfEachFormat) {
    const app::Item rows =
        load("rows.csv",
             "ray,hit,distance,point_x,point_y,point_z,front_face,part\n"
             "0,true,2.5,1,2,3,true,lid\n1,false,,,,,,\n2,true,4,4,5,6,false,lid\n");
    EXPECT_EQ(rows.mesh->positions, (std::vector<Vec3>{{1, 2, 3}, {4, 5, 6}}));
    EXPECT_EQ(numbersOf(rows, "distance"), (Numbers{2.5, 4}));
    EXPECT_EQ(numbersOf(rows, "front_face"), (Numbers{1, 0}));
    EXPECT_EQ(numbersOf(rows, "y"), (Numbers{2, 5}));
    EXPECT_EQ(std::ranges::count(app::fieldNames(rows), "part"), 0);

    const app::Item json = load("rows.json", R"({"ray":0,"hit":false}
{"ray":1,"hit":true,"distance":2.5,"point":[1,2,3],"part":"lid"}
{"ray":2,"hit":true,"distance":4,"point":[4,5,6],"part":null})");
    EXPECT_EQ(json.mesh->positions, rows.mesh->positions);
    EXPECT_EQ(numbersOf(json, "distance"), (Numbers{2.5, 4}));

    const app::Item ply =
        load("cloud.ply",
             "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
             "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
             "property float heat\nend_header\n0 0 0 255 0 0 7\n1 1 1 0 0 255 8\n");
    EXPECT_EQ(ply.mesh->colors, (std::vector<Color>{{1, 0, 0}, {0, 0, 1}}));
    EXPECT_EQ(numbersOf(ply, "heat"), (Numbers{7, 8}));

    const std::string header =
        "VERSION 0.7\nFIELDS heat x y z rgb\nSIZE 1 1 1 1 4\nTYPE U U U U U\nPOINTS 2\nDATA ";
    const std::string packed("\x09\x01\x02\x03\x00\xff\x00\x00\x07\x04\x05\x06\xff\x00\x00\x00",
                             16);
    for (const std::string& body :
         {"binary\n" + packed, std::string("ascii\n9 1 2 3 65280\n7 4 5 6 255\n")}) {
        const app::Item pcd = load("cloud.pcd", header + body);
        EXPECT_EQ(pcd.mesh->positions, rows.mesh->positions);
        EXPECT_EQ(pcd.mesh->colors, (std::vector<Color>{{0, 1, 0}, {0, 0, 1}}));
        EXPECT_EQ(numbersOf(pcd, "heat"), (Numbers{9, 7}));
    }
}

TEST_F(Clouds, AreRefusedWithTheLineAtFaultAndAreToldFromModels) {
    open({folder.write("bad.csv", "x,y,z\n1,2,3\n1,two,3\n")});
    EXPECT_NE(notice().find("bad.csv:3: y is"), std::string::npos) << notice();
    open({folder.write("empty.csv", "x,y,z\n")});
    EXPECT_NE(notice().find("no points"), std::string::npos) << notice();
    EXPECT_FALSE(load("cube.txt", kCubeObj).isCloud());
}

TEST_F(Clouds, ComeAfterTheModelsAndStayOutOfQueries) {
    load("points.xyz", "0 0 3\n1 1 3\n");
    load("cube.obj", kCubeObj);
    ASSERT_TRUE(item(1).isCloud());
    press(Key::Enter);
    EXPECT_EQ(
        app::pickAt(viewer.scene(), viewer.camera(), pixelOf({1, 1, 3})).value_or(app::Pick()).item,
        1);
    EXPECT_EQ(click(pixelOf({0, 0, 1})).object, 0);
    EXPECT_EQ(viewer.command().find("points.xyz"), std::string::npos);
}

TEST_F(Clouds, DeviationIsSignedAndFollowsTheModel) {
    load("scan.xyz", "0 1.25 0\n0 0 0.9\n1 0 0\n");
    press(Key::D);
    EXPECT_NE(notice().find("a model to measure it from"), std::string::npos);
    load("cube.obj", kCubeObj);
    press(Key::D);
    viewer.finishWork();

    const app::ColorScale* scale = viewer.display().scaleOf(1);
    ASSERT_NE(scale, nullptr);
    EXPECT_NEAR(scale->summary.least, -0.1, 1e-12);
    EXPECT_TRUE(legendHas("deviation") && legendHas("0.25") && legendHas("-0.25"));
    const std::vector<Pixel> colors = *viewer.frame().clouds.at(0).colors;
    EXPECT_EQ(colors[0], (Pixel{0xd7, 0x30, 0x27, 255}));
    EXPECT_GT(colors[1][2], colors[1][0]);
    EXPECT_EQ(colors[2], (Pixel{0xff, 0xff, 0xbf, 255}));

    viewer.edit([](app::EditableScene& scene) {
        app::changeItem(scene, 0, [](app::Item& cube) { cube.pose.offset.y = -0.5; });
    });
    viewer.finishWork();
    EXPECT_EQ(viewer.display().scaleOf(1)->summary.most, 0.75);
}

TEST_F(Clouds, AMeshIsColouredByItsVerticesOrItsFaces) {
    load("mesh.ply",
         "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty "
         "float z\n"
         "property float stress\nelement face 2\nproperty list uchar int vertex_indices\nproperty "
         "int zone\n"
         "end_header\n0 0 0 10\n1 0 0 20\n1 1 0 30\n0 1 0 nan\n3 0 1 2 5\n3 0 2 3 6\n");
    const auto shares_of = [&](std::size_t triangle) {
        const Mesh& mesh = *viewer.frame().surfaces.at(0).mesh;
        Numbers shares;
        for (const std::uint32_t corner : mesh.triangle_texture_coordinates.at(triangle)) {
            shares.push_back(2 * mesh.texture_coordinates.at(corner).x - 0.5);
        }
        return shares;
    };
    colorBy(0, {"stress"});
    EXPECT_EQ(shares_of(0), (Numbers{0, 0.5, 1}));
    EXPECT_EQ(viewer.frame().surfaces.at(0).reflectance.value_or(Reflectance()).diffuse, 0);

    colorBy(0, {"stress", {{0, 20}}});
    EXPECT_EQ(shares_of(0), (Numbers{0.5, 1, 1}));
    EXPECT_TRUE(legendHas("> 20"));

    colorBy(0, {"zone"});
    EXPECT_EQ(shares_of(1), (Numbers{1, 1, 1}));
}

}  // namespace
}  // namespace kouten::test
