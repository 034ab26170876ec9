// STL, PLY and OFF: the formats that are one list of faces.

#include <algorithm>
#include <bit>

#include "tests/models/obj_support.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

/// Triangles with coordinates that a float holds.
std::vector<Triangle> randomSoup(Random& random, int count) {
    std::vector<Vec3> corners(static_cast<std::size_t>(count));
    std::generate(corners.begin(), corners.end(),
                  [&] { return glm::round(random.inCube(1e5)) / 64.0; });
    std::vector<Triangle> soup(corners.size());
    for (Triangle& triangle : soup) {
        std::generate(triangle.begin(), triangle.end(),
                      [&] { return corners[random.integer(0, count - 1)]; });
    }
    return soup;
}

std::string binaryStlOf(const std::vector<Triangle>& soup, std::string header,
                        std::uint16_t color = 0) {
    header.resize(80, ' ');
    std::string bytes = header + packed<std::uint32_t>({static_cast<double>(soup.size())});
    for (const auto& [a, b, c] : soup) {
        bytes += packed<float>({0, 0, 0, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
        bytes += packed<std::uint16_t>({static_cast<double>(color)});
    }
    return bytes;
}

std::string textStlOf(const std::vector<Triangle>& soup, std::string_view name,
                      std::string_view end) {
    std::string text = fmt::format("solid {}{}", name, end);
    for (const Triangle& triangle : soup) {
        text += fmt::format(" facet normal nan 0 0{0}  outer loop{0}", end);
        for (const Vec3& p : triangle) {
            text += fmt::format("\tvertex {} {} {}{}", p.x, p.y, p.z, end);
        }
        text += fmt::format("  endloop{0} endfacet{0}", end);
    }
    return text + fmt::format("endsolid {}{}", name, end);
}

/// Without a byte order it is text. There is a property and an element to pass over.
std::string plyOf(const std::vector<Triangle>& soup, std::optional<std::endian> order,
                  std::string_view end) {
    const std::string_view format =
        !order ? "ascii"
               : (order == std::endian::big ? "binary_big_endian" : "binary_little_endian");
    std::string bytes = fmt::format(
        "ply{0}format {1} 1.0{0}comment made here{0}element vertex {2}{0}property double z{0}"
        "property short heat{0}property float x{0}property float32 y{0}element face {3}{0}"
        "property list uchar int vertex_indices{0}element camera 1{0}property uchar "
        "lens{0}end_header{0}",
        end, format, 3 * soup.size(), soup.size());
    for (const Triangle& triangle : soup) {
        for (const Vec3& p : triangle) {
            bytes += order ? packed<double>({p.z}, *order) + packed<std::int16_t>({-7}, *order) +
                                 packed<float>({p.x, p.y}, *order)
                           : fmt::format("{} -7 {} {}{}", p.z, p.x, p.y, end);
        }
    }
    for (std::size_t face = 0; face < soup.size(); ++face) {
        const auto first = static_cast<double>(3 * face);
        bytes += order ? '\3' + packed<std::int32_t>({first, first + 1, first + 2}, *order)
                       : fmt::format("3 {} {} {}{}", first, first + 1, first + 2, end);
    }
    return bytes + '7';
}

std::string offOf(const std::vector<Triangle>& soup) {
    std::string text = fmt::format("# made here\nOFF\n{} {} 0\n", 3 * soup.size(), soup.size());
    for (const Triangle& triangle : soup) {
        for (const Vec3& p : triangle) {
            text += fmt::format("{} {} {} # a corner\n", p.x, p.y, p.z);
        }
    }
    for (std::size_t face = 0; face < soup.size(); ++face) {
        text += fmt::format("3 {} {} {}\n", 3 * face, 3 * face + 1, 3 * face + 2);
    }
    return text;
}

const std::vector<Triangle> one_triangle{{Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)}};

const std::string ply_square =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "
    "z\n";
const std::string ply_corners = "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

TEST(Formats, EachGivesTheTrianglesThatWereWritten) {
    const ModelFolder folder;
    for (const int count : {1, 5, 6000}) {
        Random random(count);
        const std::vector<Triangle> soup = randomSoup(random, count);
        const std::string text = textStlOf(soup, "a", "\r\n");
        const std::vector<std::string> files{
            binaryStlOf(soup, "made here"),
            binaryStlOf(soup, "solid part") + std::string(300, '\0'),
            binaryStlOf(soup, "ply\n"),
            text,
            textStlOf(soup, "", " "),
            "\xEF\xBB\xBF" + textStlOf(soup, "a", "\r"),
            bytesOf(u'\uFEFF' + std::u16string(text.begin(), text.end()), false),
            plyOf(soup, std::nullopt, "\n"),
            plyOf(soup, std::endian::little, "\r\n"),
            plyOf(soup, std::endian::big, "\n"),
            offOf(soup)};
        for (const std::string& bytes : files) {
            SCOPED_TRACE(&bytes - files.data());
            EXPECT_EQ(trianglesOf(parseModel(bytes, "stdin")), soup);
            const Mesh mesh = loadModel(folder.write("model", bytes));
            EXPECT_EQ(trianglesOf(mesh), soup);
            EXPECT_EQ(mesh.triangle_faces.back(), count - 1);
            EXPECT_TRUE(mesh.warnings.empty());
        }
    }
}

TEST(Formats, AFileCutAnywhereIsRefused) {
    Random random(1);
    const std::vector<Triangle> soup = randomSoup(random, 3);
    for (const std::string& bytes :
         {binaryStlOf(soup, "solid"), plyOf(soup, std::endian::big, "\n"),
          plyOf(soup, std::nullopt, "\n")}) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_TRUE(isRefusedModel("model", bytes.substr(0, size))) << size;
        }
    }
    const std::string text = textStlOf(soup, "a", "\n");
    EXPECT_TRUE(isRefusedModel("model:21: the file ends within a facet",
                               text.substr(0, text.rfind("endf") - 1)));
    EXPECT_TRUE(
        warnsOnce(parseModel(text.substr(0, text.rfind("endsolid")), "model"), "cut short"));
}

TEST(Formats, ACountThatTheFileCannotHoldIsRefused) {
    std::string stl = binaryStlOf(one_triangle, "solid");
    stl[82] = '\x7F';
    EXPECT_TRUE(isRefusedModel("counts 8323073 facets, but the file holds only 1", stl));
    EXPECT_TRUE(isRefusedModel(
        "more than the file can hold",
        ply_square + "element face 4000000000\nproperty list uchar int vertex_indices\n" +
            ply_corners));
    EXPECT_TRUE(isRefusedModel("more than the file can hold", "OFF\n999999999999 1 0\n0 0 0\n"));
}

TEST(Formats, FacesBeyondTheCountAreNotDropped) {
    std::string stl = binaryStlOf({one_triangle[0], one_triangle[0]}, "solid");
    stl[80] = 1;
    EXPECT_TRUE(isRefusedModel("counts 1 facets, but the file has data for 2", stl));
    stl[80] = 0;
    EXPECT_EQ(parseModel(stl, "a.stl").faces.size(), 2);
    EXPECT_TRUE(isRefusedModel("goes on", plyOf(one_triangle, std::nullopt, "\n") + "\n3 0 1 2\n"));
    EXPECT_TRUE(isRefusedModel("goes on", offOf(one_triangle) + "3 0 1 2\n"));
}

TEST(Formats, BadNumbersAreRefused) {
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    EXPECT_TRUE(isRefusedModel("model:14: vertex index 4 of face 0",
                               ply_square + faces + ply_corners + "3 0 1 4\n"));
    EXPECT_TRUE(isRefusedModel("vertex index -1", "OFF 3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 -1\n"));
    EXPECT_TRUE(
        isRefusedModel("not finite", binaryStlOf({{Vec3(0), Vec3(1), Vec3(std::nan(""))}}, "")));
    EXPECT_TRUE(isRefusedModel("point cloud", ply_square + ply_corners));
}

TEST(Stl, TextKeepsDoublesAndNamesAndSharesVertices) {
    const std::vector<Triangle> far{{Vec3(4000000.1, 0, 0), Vec3(1, 0, 0), Vec3(-0.0, 0, 0)}};
    const Mesh mesh =
        parseModel(textStlOf(one_triangle, "left arm", "\n") + textStlOf(far, "壁", "\n"), "a");
    EXPECT_EQ(mesh.parts, (std::vector<std::string>{"left arm", "壁"}));
    EXPECT_EQ(mesh.faces.at(1).part, 1);
    EXPECT_EQ(trianglesOf(mesh).at(1), far[0]);
    EXPECT_EQ(mesh.positions.size(), 4);
}

TEST(Stl, FacetsHaveColoursInEitherConvention) {
    const auto color_of = [](const std::string& header, std::uint16_t bits) {
        const Mesh mesh = parseModel(binaryStlOf(one_triangle, header, bits), "a");
        return mesh.materials.at(mesh.faces.at(0).material).diffuse;
    };
    const std::string green_header("COLOR=\0\xFF\0\xFF", 10);
    EXPECT_EQ(color_of("a", 0), Material().diffuse);
    EXPECT_EQ(color_of("a", 0x801F), Color(0, 0, 1));
    EXPECT_EQ(color_of(green_header, 0x001F), Color(1, 0, 0));
    EXPECT_EQ(color_of(green_header, 0x801F), Color(0, 1, 0));
}

TEST(Ply, DataMayStartWithALineFeed) {
    const auto z = std::bit_cast<double>(std::uint64_t{0x3FF000000000000A});
    const std::vector<Triangle> soup{{Vec3(0, 0, z), Vec3(1, 0, 0), Vec3(0, 1, 0)}};
    EXPECT_EQ(trianglesOf(parseModel(plyOf(soup, std::endian::little, "\n"), "a")), soup);
}

TEST(Ply, PolygonsAndStripsKeepTheirNumbersAndWinding) {
    const Mesh polygons =
        parseModel(ply_square + "element face 3\nproperty list uchar int vertex_index\n" +
                       ply_corners + "4 0 1 2 3\n2 0 1\n3 0 1 2\n",
                   "a");
    EXPECT_EQ(polygons.triangle_faces, (std::vector<std::uint32_t>{0, 0, 2}));
    EXPECT_TRUE(warnsOnce(polygons, "a:15: lines and points"));

    const Mesh strips =
        parseModel(ply_square + "element tristrips 1\nproperty list int int vertex_indices\n" +
                       ply_corners + "8 0 1 3 2 -1 1 2 3\n",
                   "a");
    EXPECT_EQ(strips.triangles, (std::vector<TriangleIndices>{{0, 1, 3}, {3, 1, 2}, {1, 2, 3}}));
}

TEST(Ply, KeepsColoursAndTextures) {
    const std::string rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    const Mesh by_face =
        parseModel(ply_square + faces + rgb + ply_corners + "3 0 1 2 255 0 51\n", "a");
    EXPECT_EQ(by_face.materials.at(by_face.faces.at(0).material).diffuse, Color(1, 0, 0.2F));

    const Mesh by_vertex = parseModel(
        ply_square + rgb + faces +
            "end_header\n0 0 0 0 0 0\n1 0 0 0 255 0\n1 1 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n",
        "a");
    EXPECT_EQ(by_vertex.colors.at(1), Color(0, 1, 0));

    const ModelFolder folder;
    const std::filesystem::path picture = folder.write("Oak Plank.png", "");
    const Mesh textured =
        loadModel(folder.write("a.ply", ply_square + "comment TextureFile Oak Plank.png\n" + faces +
                                            "property list uchar float texcoord\n" + ply_corners +
                                            "3 3 2 1 6 0 0 1 0 0.5 0.25\n"));
    EXPECT_EQ(textured.materials.at(0).texture, picture);
    EXPECT_EQ(textured.texture_coordinates.at(textured.triangle_texture_coordinates.at(0)[2]),
              glm::vec2(0.5, 0.25));
}

TEST(Off, KeepsLargeFacesAndTheirColours) {
    std::string text = "OFF12 1 0\n";
    for (int i = 0; i < 12; ++i) {
        text += fmt::format("{} {} 0\n", i, i * i);
    }
    const Mesh mesh = parseModel(text + "12 0 1 2 3 4 5 6 7 8 9 10 11 255 0 0\n", "a");
    EXPECT_EQ(surfaceArea(mesh), (11 * 11 * 11 - 11) / 6);
    EXPECT_EQ(mesh.materials.at(mesh.faces.at(0).material).diffuse, Color(1, 0, 0));
}

}  // namespace
}  // namespace kouten::test
