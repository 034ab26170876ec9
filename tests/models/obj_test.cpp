#include <algorithm>
#include <thread>

#include <sys/stat.h>

#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

using Triangles = std::vector<TriangleIndices>;

std::string partNamedBy(const std::string& line) {
    return parsed(three_vertices + line + "\nf 1 2 3\n").parts.at(0);
}

/// Several pieces long, with relative indices and settings that reach across them.
std::string longStrip(int quads) {
    std::string text = "v 0 0 0\nv 0 1 0\n";
    for (int i = 1; i <= quads; ++i) {
        text += i % 9000 == 0 ? fmt::format("g part {}\ns {}\n", i / 9000 % 2, i) : "";
        text += fmt::format("v {0} 0 0\nv {0} 1 0\nf -4 \\\n# c\n -2 \\\n -1 -3\nl 1 2\n", i);
    }
    return text;
}

TEST(Obj, ReadsAnExportedScene) {
    const Mesh mesh = loadObj(KOUTEN_SOURCE_DIR "/tests/data/obj/exported.obj");
    EXPECT_EQ(surfaceArea(mesh), 3 + 8);
    EXPECT_EQ(mesh.parts, (std::vector<std::string>{"floor", "floor/frame with hole"}));
    EXPECT_EQ(mesh.faces.at(0).smoothing_group, 1);
    EXPECT_EQ(mesh.faces.at(1).smoothing_group, 0);
    EXPECT_EQ(mesh.warnings.size(), 2);  // The line element and the NaN.

    const Material& paint = mesh.materials.at(mesh.faces[0].material);
    EXPECT_EQ(paint.diffuse, Color(0.25, 0.5, 0.75));
    EXPECT_EQ(paint.specular, Color(0.5));
    EXPECT_EQ(paint.shininess, 96);
    EXPECT_EQ(paint.opacity, 0.75);

    const Material& oak = mesh.materials.at(mesh.faces[1].material);
    EXPECT_EQ(oak.diffuse, Color(1));
    EXPECT_EQ(oak.texture, KOUTEN_SOURCE_DIR "/tests/data/obj/materials/oak plank.ppm");
}

TEST(Obj, ReadsEveryIndexForm) {
    const Mesh mesh = parsed("f 1 2 3\n" + three_vertices +
                             "vt 0.5\nvn 0 0 1\nf -3/1 -2/-1 -1/1\nf 1//1 2// 3/0/0\n"
                             "f +1/1/1 2.0/1/ 3.0e+00//-1\nv 9 9 9\n");
    EXPECT_EQ(mesh.triangles, Triangles(4, {0, 1, 2}));

    constexpr std::uint32_t kNo = kNoIndex;
    EXPECT_EQ(mesh.triangle_texture_coordinates,
              (Triangles{{kNo, kNo, kNo}, {0, 0, 0}, {kNo, kNo, kNo}, {0, 0, kNo}}));
    EXPECT_EQ(mesh.triangle_normals,
              (Triangles{{kNo, kNo, kNo}, {kNo, kNo, kNo}, {0, kNo, kNo}, {0, kNo, 0}}));
    EXPECT_TRUE(mesh.warnings.empty());
}

TEST(Obj, BadNormalsAreDroppedWithAWarning) {
    const Triangles none{{kNoIndex, 0, kNoIndex}};
    const std::string start = three_vertices + "vn 0 0 1\nvn 0 0 0\n";

    const Mesh not_finite = parsed(start + "vn -1.#IND00 0 0 # c\nf 1//3 2//1 3//2\n");
    EXPECT_EQ(not_finite.triangle_normals, none);
    EXPECT_TRUE(warnsOnce(not_finite, "t.obj:6: a normal"));

    const Mesh out_of_range = parsed(start + "f 1//3 2//1 3//4294967297\n");
    EXPECT_EQ(out_of_range.triangle_normals, none);
    EXPECT_TRUE(warnsOnce(out_of_range, "lacks, and gets none (and 1 more)"));
}

TEST(Obj, TellsColoursFromWeights) {
    const Mesh bytes = parsed("v 0 0 0\nv 1 0 0 255 0 51\nv 0 1 0 1 1 1 255\nf 1 2 3\n");
    EXPECT_EQ(bytes.colors, (std::vector{Material().diffuse, Color(1, 0, 0.2), Color(1.0F / 255)}));
    EXPECT_EQ(parsed("v 0 0 0 0.5 0.25 1\nf 1 1 1\n").colors.at(0), Color(0.5, 0.25, 1));

    const Mesh weighted = parsed("v 2 4 6 0.5\nf 1 1 1\n");
    EXPECT_EQ(weighted.positions.at(0), Vec3(2, 4, 6));
    EXPECT_TRUE(weighted.colors.empty());
    EXPECT_TRUE(warnsOnce(weighted, "weight"));
}

TEST(Obj, NamesKeepWhatBelongsToThem) {
    for (const std::string name : {"two  words", "Group#1", "Material #25", "#wall",
                                   "Paint #ff8000", "C:\\parts\\", "voilà"}) {
        EXPECT_EQ(partNamedBy("g " + name), name);
        EXPECT_EQ(partNamedBy(fmt::format("o\t{} # comment \\", name)), name);
    }
    EXPECT_EQ(partNamedBy("g wheel #front"), "wheel");
    EXPECT_EQ(partNamedBy("g left \\\n  wheel"), "left wheel");
    EXPECT_EQ(partNamedBy("g old\ng"), "");
    EXPECT_EQ(partNamedBy("g \x95\x5C"), "表");
    EXPECT_EQ(partNamedBy(std::string("g buffer\0", 9)), "buffer");
}

TEST(Obj, ABackslashNeverSwallowsAStatement) {
    const Mesh mesh = parsed("# C:\\models\\\nv 0 0 0 \\\nv 1 0 0\ng a \\\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(mesh.positions.size(), 3);
}

TEST(Obj, DegenerateFacesKeepTheirNumbers) {
    const Mesh mesh = parsed(three_vertices + "f 1 1 1 1\nf 1 2 2\nf 1 2 3 3\n");
    EXPECT_EQ(mesh.triangle_faces, (std::vector<std::uint32_t>{0, 0, 1, 2, 2}));
    EXPECT_EQ(surfaceArea(mesh), 0.5);
    EXPECT_TRUE(mesh.warnings.empty());
}

TEST(Obj, WarnsOfWhatItLeavesOutOrDoubts) {
    const std::string triangle = three_vertices + "f 1 2 3\n";
    EXPECT_TRUE(warnsOnce(parsed("Exported by hand\n" + triangle), "t.obj:1: the unknown"));
    EXPECT_TRUE(warnsOnce(parsed(triangle + "cstype bezier\ndeg 3\nend\n"), ":5: free-form"));
    EXPECT_TRUE(warnsOnce(parsed(triangle + "\xEF\xBB\xBF# two\n" + triangle), ":5: a byte order"));
    EXPECT_TRUE(warnsOnce(parsed(triangle + "v 1 1 0\nf 1 2 3 4\n"), ":6: a face's outline"));
    EXPECT_TRUE(warnsOnce(parsed(triangle + "v 1 1 0.2"), ":5: the file stops"));

    std::string many;
    for (int i = 0; i < 100; ++i) {
        many += three_vertices;
    }
    EXPECT_TRUE(warnsOnce(parsed(many + "f 298 299 30"), "cut short"));
    EXPECT_TRUE(parsed(many + "f 298 299 300").warnings.empty());
}

TEST(Obj, PiecesJoinUpWhateverTheThreadCount) {
    constexpr std::uint32_t kQuads = 20000;
    const std::string text = longStrip(kQuads);
    for (const int threads : {1, 2, 0}) {
        const Mesh mesh = parseObj(text, "t.obj", {.threads = threads});
        ASSERT_EQ(mesh.faces.size(), kQuads);
        EXPECT_TRUE(warnsOnce(mesh, "t.obj:9: lines and points"));
        EXPECT_TRUE(warnsOnce(mesh, "(and 19999 more)"));
        for (std::size_t i = 0; i < kQuads; ++i) {
            const auto first = static_cast<std::uint32_t>(2 * i);
            ASSERT_EQ(mesh.triangles[2 * i], (TriangleIndices{first, first + 2, first + 3}));
            ASSERT_EQ(mesh.triangle_faces[2 * i + 1], i);
            ASSERT_EQ(mesh.faces[i].part, (i + 1) / 9000);
            ASSERT_EQ(mesh.faces[i].smoothing_group, (i + 1) / 9000 * 9000);
        }

        // The first of two faults is the one reported.
        const std::string faulty = fmt::format("{0}f 0 1 2\n{0}v nan 0 0\n", text);
        EXPECT_TRUE(isRefused(fmt::format(":{}: vertex index 0", 2 + 7 * kQuads + 4 + 1),
                              [&] { parseObj(faulty, "t.obj", {.threads = threads}); }));
    }
}

TEST(Obj, ProgressRisesToOneAndCanStopTheReading) {
    const std::string text = longStrip(20000);
    std::vector<double> fractions;
    parseObj(text, "t.obj", {.progress = [&](double done) { fractions.push_back(done); }});
    ASSERT_GT(fractions.size(), 3);
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
    EXPECT_EQ(fractions.back(), 1);

    const ObjOptions stopping{.progress = [](double) { throw Error("stopped"); }};
    EXPECT_TRUE(isRefused("stopped", [&] { parseObj(text, "t.obj", stopping); }));
}

TEST(Obj, ReadsALargeFileInBlocks) {
    const ModelFolder folder;
    const std::string text = longStrip(100000);
    EXPECT_EQ(loadObj(folder.write("strip.obj", text)).positions, parsed(text).positions);
}

TEST(Obj, ReadsFromAPipe) {
    const ModelFolder folder;
    ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    const std::jthread writer([&] { folder.write("pipe", longStrip(10000)); });
    EXPECT_EQ(surfaceArea(loadObj(folder.path() / "pipe")), 10000);
}

}  // namespace
}  // namespace kouten::test
