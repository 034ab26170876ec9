#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

/// A triangle that follows these statements.
Mesh loadAfter(const ModelFolder& folder, const std::string& statements,
               const ObjOptions& options = {}) {
    return loadObj(folder.write("t.obj", statements + '\n' + three_vertices + "f 1 2 3\n"),
                   options);
}

Material materialFrom(const std::string& mtl, const std::string& name = "a") {
    const ModelFolder folder;
    folder.write("m.mtl", mtl);
    return loadAfter(folder, "mtllib m.mtl\nusemtl " + name).materials.at(0);
}

TEST(Mtl, IsReadInAnySpelling) {
    const Color red(1, 0, 0);
    EXPECT_EQ(materialFrom("\xEF\xBB\xBFnewmtl a\rKd 1 0 0").diffuse, red);
    EXPECT_EQ(materialFrom(bytesOf(std::u16string(u"\uFEFFnewmtl a\r\nKd 1 0 0"), false)).diffuse,
              red);
    EXPECT_EQ(materialFrom("NEWMTL  a # c\n\tkd 1D0 \\\n0,0 0 # c\x1A").diffuse, red);
    EXPECT_EQ(materialFrom("newmtl a\nKd 255 0 0").diffuse, red);
    EXPECT_EQ(materialFrom("newmtl \x95\x5C\nKd 1 0 0", "表").diffuse, red);
    EXPECT_EQ(materialFrom("# Gr\xF6\xDF"
                           "e\nnewmtl fa\xE7"
                           "ade\nKd 1 0 0",
                           "fa\xE7"
                           "ade")
                  .diffuse,
              red);
    EXPECT_EQ(materialFrom("newmtl a\nNs 10").diffuse, Material().diffuse);
}

TEST(Mtl, OpacityComesFromDOrElseTr) {
    EXPECT_EQ(materialFrom("newmtl a\nd 0.5\nTr 0.25").opacity, 0.5);
    EXPECT_EQ(materialFrom("newmtl a\nTr 0.25").opacity, 0.75);
    EXPECT_EQ(materialFrom("newmtl a\nTr 1.000000").opacity, 1);
}

TEST(Mtl, NamesMatchWholeAndThenLoosely) {
    const std::string mtl = "newmtl paint\nNs 1\nnewmtl paint red\nNs 2\nnewmtl Paint\nNs 3\n";
    EXPECT_EQ(materialFrom(mtl, "paint red").shininess, 2);
    EXPECT_EQ(materialFrom(mtl, "Paint").shininess, 3);
    EXPECT_EQ(materialFrom(mtl, "Paint_Red").shininess, 2);
    EXPECT_EQ(materialFrom(mtl, "Paint_Red").name, "Paint_Red");
    EXPECT_EQ(materialFrom(mtl, "PAINT").shininess, 0);
}

TEST(Mtl, FilesAreFoundHoweverTheyAreNamed) {
    const ModelFolder folder;
    folder.write("sub/表/my Été.mtl", "newmtl a\nNs 7");
    folder.write("other.mtl", "newmtl b\n");
    for (const char* name : {"sub/表/my Été.mtl", ".\\SUB\\表\\My éTÉ.MTL", "\"sub/表/my Été.mtl\"",
                             "D:\\old\\sub\\表\\my Été.mtl", "other.mtl sub/表/my Été.mtl"}) {
        const Mesh mesh = loadAfter(folder, fmt::format("usemtl a\nmtllib {}", name));
        EXPECT_EQ(mesh.materials.at(0).shininess, 7) << name;
        EXPECT_TRUE(mesh.warnings.empty()) << name;
    }

    folder.write("表/b.mtl", "newmtl a\nNs 8");
    EXPECT_EQ(loadAfter(folder, "mtllib \x95\x5C\\b.mtl\nusemtl a").materials.at(0).shininess, 8);
}

TEST(Mtl, TexturesKeepTheirScaleAndOffset) {
    const Material scaled = materialFrom("newmtl a\nmap_Kd -bm 1 -s 2 3 -o 0.5 -clamp on 7.png");
    EXPECT_EQ(scaled.texture_scale, glm::vec2(2, 3));
    EXPECT_EQ(scaled.texture_offset, glm::vec2(0.5, 0));
    EXPECT_EQ(materialFrom("newmtl a\nmap_Kd 7.png").texture_scale, glm::vec2(1));
}

TEST(Mtl, OpacityMapsAreFoundWhereGazeboKeepsThem) {
    const ModelFolder folder;
    folder.write("materials/textures/leaf.ppm", "P3 1 1 255 0 200 0");
    folder.write("materials/textures/mask.pgm", "P2 2 1 255 0 51");
    folder.write("meshes/m.mtl", "newmtl a\nmap_Kd leaf.ppm\nmap_d -s 1 1 mask.pgm\n");
    const Mesh mesh =
        loadObj(folder.write("meshes/t.obj", three_vertices + "mtllib m.mtl\nusemtl a\nf 1 2 3\n"));
    const Image texture = loadTexture(mesh.materials.at(0));
    ASSERT_EQ(texture.width(), 2);
    EXPECT_EQ(texture.at(0, 0), (Pixel{0, 200, 0, 0}));
    EXPECT_EQ(texture.at(1, 0), (Pixel{0, 200, 0, 51}));
}

TEST(Mtl, WhatIsMissingIsOneWarning) {
    const ModelFolder folder;
    folder.write("m.mtl", "newmtl a\nmap_Kd lost.png\nnewmtl b\n");
    folder.write("bad.mtl", "newmtl a\nKd spectral sun.rfl\n");

    const Mesh no_file = loadAfter(folder, "mtllib lost.mtl\nusemtl a");
    EXPECT_TRUE(warnsOnce(no_file, "t.obj:1: the material file \"lost.mtl\" is missing"));
    EXPECT_EQ(no_file.materials.at(0).name, "a");

    const Mesh no_texture = loadAfter(folder, "mtllib m.mtl\nusemtl a");
    EXPECT_TRUE(warnsOnce(no_texture, "\"lost.png\" is missing"));
    EXPECT_TRUE(no_texture.materials.at(0).texture.empty());

    EXPECT_TRUE(warnsOnce(loadAfter(folder, "mtllib m.mtl\nusemtl c"), ":2: no material file"));
    EXPECT_TRUE(warnsOnce(loadAfter(folder, "mtllib bad.mtl\nusemtl a"), "Kd spectral"));
    EXPECT_TRUE(loadAfter(folder, "mtllib m.mtl\nusemtl b").warnings.empty());
    EXPECT_TRUE(loadAfter(folder, "usemtl a").warnings.empty());
    EXPECT_TRUE(loadAfter(folder, "mtllib lost.mtl", {.read_materials = false}).warnings.empty());
}

}  // namespace
}  // namespace kouten::test
