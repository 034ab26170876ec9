// A program may have its own copies of the libraries that Kouten uses, built with other options.

#include <sstream>

#ifndef __clang_analyzer__
#define TINYOBJLOADER_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>
#include <tiny_obj_loader.h>

#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

TEST(OwnLibraries, AFloatTinyobjloaderLeavesOursAlone) {
    static_assert(std::is_same_v<tinyobj::real_t, float>);
    const std::string mtl = "newmtl a\nKd 1 0.5 0\nnewmtl b\nNs 7\n";
    std::istringstream stream(mtl);
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> own;
    tinyobj::LoadMtl(&indices, &own, &stream, nullptr, nullptr);
    EXPECT_EQ(own.at(1).shininess, 7);

    const ModelFolder folder;
    folder.write("m.mtl", mtl);
    const Mesh mesh =
        loadObj(folder.write("t.obj", three_vertices + "mtllib m.mtl\nusemtl a\nf 1 2 3\n"));
    EXPECT_EQ(mesh.materials.at(0).diffuse, Color(1, 0.5, 0));
}

TEST(OwnLibraries, StbsSettingsDoNotFlipOurImages) {
    Image image(1, 2);
    image.at(0, 0) = {255, 0, 0, 255};
    const std::vector<std::uint8_t> png = encodePng(image);

    stbi_set_flip_vertically_on_load(1);
    stbi_flip_vertically_on_write(1);
    const ModelFolder folder;
    EXPECT_EQ(loadImage(folder.write("t.png", std::string(png.begin(), png.end()))), image);
    EXPECT_EQ(encodePng(image), png);
}

}  // namespace
}  // namespace kouten::test
