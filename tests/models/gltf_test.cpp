#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

using Json = nlohmann::json;

/// A tetrahedron of volume 1, to be edited and then saved.
struct GltfFile {
    GltfFile() {
        const int positions =
            addAccessor(packed<float>({0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3}), 5126, "VEC3", 4);
        const int indices = addAccessor(packed<std::uint8_t>({0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}),
                                        5121, "SCALAR", 12);
        primitive() = {{"attributes", {{"POSITION", positions}}}, {"indices", indices}};
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    int addView(const std::string& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
        data += bytes;
        return static_cast<int>(json["bufferViews"].size()) - 1;
    }

    int addAccessor(const std::string& bytes, int component, const char* type, int count) {
        json["accessors"].push_back({{"bufferView", addView(bytes)},
                                     {"componentType", component},
                                     {"type", type},
                                     {"count", count}});
        return static_cast<int>(json["accessors"].size()) - 1;
    }

    std::string glb() const {
        const std::string text = json.dump();
        const auto size = [](std::size_t bytes) {
            return packed<std::uint32_t>({static_cast<double>(bytes)});
        };
        return "glTF" + size(2) + size(28 + text.size() + data.size()) + size(text.size()) +
               "JSON" + text + size(data.size()) + std::string("BIN\0", 4) + data;
    }

    Mesh read() const { return parseModel(glb(), "model"); }

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                                "nodes": [{"mesh": 0}], "buffers": [{"byteLength": 0}]})");
    std::string data;
};

TEST(Gltf, NodesArePartsPlacedInDoublesAndStayOutward) {
    GltfFile file;
    file.json["nodes"] = Json::parse(R"([
        {"name": "hub", "mesh": 0, "translation": [4000000.1, 0, 0], "children": [1, 2]},
        {"name": "rim", "mesh": 0.0, "scale": [-2, 1, 1], "rotation": [0, 0, 1, 0]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7, 0, 1]},
        {"name": "unused", "mesh": 0}])");
    const Mesh mesh = file.read();
    EXPECT_EQ(mesh.parts, (std::vector<std::string>{"hub", "rim", "hub"}));
    EXPECT_EQ(mesh.faces.at(mesh.triangle_faces.at(7)).part, 1);
    EXPECT_EQ(mesh.positions.at(5), Vec3(4000000.1 + 2, 0, 0));
    EXPECT_EQ(mesh.positions.at(6), Vec3(4000000.1, -2, 0));
    EXPECT_EQ(mesh.positions.at(11), Vec3(4000000.1, 7, 0));
    EXPECT_NEAR(signedVolume(mesh), 1 + 2 + 0, 1e-6);
}

TEST(Gltf, InstancesShareAMesh) {
    GltfFile file;
    file.json["nodes"] = Json::parse(
        R"([{"mesh": 0, "name": "bolt", "children": [1]}, {"mesh": 0, "scale": [1, -1, 1]}])");
    file.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addAccessor(packed<float>({5, 0, 0, 0, 6, 0}), 5126, "VEC3", 2);
    const ModelFolder folder;
    const Assembly assembly = loadAssembly(folder.write("a.glb", file.glb()));
    EXPECT_EQ(assembly.meshes.size(), 1);
    ASSERT_EQ(assembly.instances.size(), 3);
    EXPECT_EQ(assembly.instances[0].name, "bolt");
    EXPECT_EQ(assembly.instances[2].placement.pointToWorld({0, 1, 0}), Vec3(0, -7, 0));
    EXPECT_EQ(loadAssembly(folder.write("a.obj", three_vertices + "f 1 2 3\n")).instances.size(),
              1);
}

TEST(Gltf, ReadsQuantisedSparseAndMorphedPositions) {
    GltfFile file;
    const int positions = file.addAccessor(
        packed<std::int16_t>({0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9, 0, 0, 0, 9}), 5122,
        "VEC3", 4);
    file.json["bufferViews"].back()["byteStride"] = 8;
    file.json["accessors"][positions]["normalized"] = true;
    file.json["accessors"][positions]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", file.addView("\3")}, {"componentType", 5121}}},
        {"values", {{"bufferView", file.addView(packed<std::int16_t>({0, 0, 32767}))}}}};
    file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    file.primitive()["attributes"]["POSITION"] = positions;
    EXPECT_EQ(file.read().positions,
              (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}}));

    file.primitive()["targets"][0]["POSITION"] = 0;
    file.json["meshes"][0]["weights"] = {0.5};
    EXPECT_EQ(file.read().positions.at(3), Vec3(0, 0, 2.5));
}

TEST(Gltf, StripsAndFansKeepTheirWinding) {
    GltfFile file;
    file.primitive().erase("indices");
    file.primitive()["mode"] = 5;
    EXPECT_EQ(file.read().triangles, (std::vector<TriangleIndices>{{0, 1, 2}, {1, 3, 2}}));
    file.primitive()["mode"] = 6;
    EXPECT_EQ(file.read().triangles, (std::vector<TriangleIndices>{{1, 2, 0}, {2, 3, 0}}));
    file.primitive()["mode"] = 1;
    EXPECT_TRUE(isRefusedModel("only lines or points", file.glb()));
}

TEST(Gltf, ReadsDraco) {
    GltfFile file;
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(4);
    const int attribute =
        soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    draco::FaceIndex face(0);
    for (const auto& [a, b, c] : trianglesOf(file.read())) {
        const std::array<glm::vec3, 3> corners{a * 2.0, b * 2.0, c * 2.0};
        soup.SetAttributeValuesForFace(attribute, face++, &corners[0], &corners[1], &corners[2]);
    }
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());

    file.json["accessors"][0].erase("bufferView");
    file.json["accessors"][1].erase("bufferView");
    const int view = file.addView({encoded.data(), encoded.size()});
    Json& extension = file.primitive()["extensions"]["KHR_draco_mesh_compression"];
    extension = {{"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
    EXPECT_DOUBLE_EQ(signedVolume(file.read()), 8);

    extension["attributes"]["POSITION"] = 5;
    EXPECT_TRUE(isRefusedModel("Draco data lacks", file.glb()));
    extension["bufferView"] = 0;
    EXPECT_TRUE(isRefusedModel("Draco data is damaged", file.glb()));
}

TEST(Gltf, ReadsMeshopt) {
    // Each number is a mantissa of 24 bits, with an exponent of 1 above it.
    constexpr std::uint32_t kTwice = 1 << 24;
    const std::array<std::uint32_t, 12> positions{0, 0,          0, kTwice + 1, 0, 0,
                                                  0, kTwice + 2, 0, 0,          0, kTwice + 3};
    const std::array<unsigned, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

    GltfFile file;
    file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
    file.json["buffers"][1] = Json::parse(R"({"uri": "absent.bin", "byteLength": 72,
        "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    file.json["accessors"][1]["componentType"] = 5123;
    std::array<unsigned char, 1000> packed_bytes{};
    const auto compress = [&](int view, std::size_t size, int length, const char* description) {
        const int source = file.addView({packed_bytes.begin(), packed_bytes.begin() + size});
        Json extension = Json::parse(description);
        extension.update(file.json["bufferViews"][source]);
        file.json["bufferViews"][view] = {{"buffer", 1},
                                          {"byteLength", length},
                                          {"extensions", {{"EXT_meshopt_compression", extension}}}};
    };
    compress(0,
             meshopt_encodeVertexBuffer(packed_bytes.data(), packed_bytes.size(), positions.data(),
                                        4, 12),
             48,
             R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12})");
    compress(
        1, meshopt_encodeIndexBuffer(packed_bytes.data(), packed_bytes.size(), indices.data(), 12),
        24, R"({"mode": "TRIANGLES", "count": 12, "byteStride": 2})");
    EXPECT_DOUBLE_EQ(signedVolume(file.read()), 8);

    const auto is_refused_with = [&](const char* words, const char* member, const Json& value) {
        GltfFile broken = file;
        broken.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][member] = value;
        return isRefusedModel(words, broken.glb());
    };
    EXPECT_TRUE(is_refused_with("meshopt data is damaged", "byteLength", 9));
    EXPECT_TRUE(is_refused_with("more items than the file can hold", "count", 4'000'000'000));
    EXPECT_TRUE(is_refused_with("do not fit", "byteStride", 0));
    EXPECT_TRUE(is_refused_with("do not fit", "filter", "QUATERNION"));
    EXPECT_TRUE(is_refused_with("reaches past", "byteOffset", 5000));
}

TEST(Gltf, ASkinPosesItsMeshInPlaceOfTheNode) {
    GltfFile file;
    file.json["nodes"] = Json::parse(R"([
        {"mesh": 0, "skin": 0, "scale": [9, 9, 9]},
        {"translation": [10, 0, 0], "children": [2]},
        {"translation": [0, 0, 4], "rotation": [0, 0, 1, 0]}])");
    file.json["skins"][0]["joints"] = {1, 2};
    file.primitive()["attributes"]["JOINTS_0"] = file.addAccessor(
        packed<std::uint8_t>({0, 7, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}), 5121, "VEC4", 4);
    file.primitive()["attributes"]["WEIGHTS_0"] = file.addAccessor(
        packed<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0}), 5126, "VEC4", 4);
    EXPECT_EQ(file.read().positions,
              (std::vector<Vec3>{{10, 0, 0}, {9, 0, 4}, {10, 2, 0}, {10, 0, 4}}));

    // A quantised mesh has its scale in the inverse bind matrices. These mirror it too.
    const std::string bind = packed<float>({-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1});
    file.json["skins"][0] = {
        {"joints", {1, 1}},
        {"inverseBindMatrices", file.addAccessor(bind + bind, 5126, "MAT4", 2)}};
    EXPECT_EQ(file.read().positions.at(1), Vec3(8, 1, 0));
    EXPECT_DOUBLE_EQ(signedVolume(file.read()), 8);

    file.json["skins"][0]["joints"] = {1};
    EXPECT_TRUE(isRefusedModel("joint 1 is out of range", file.glb()));
    file.json["skins"][0]["joints"] = {1, 1, 1};
    EXPECT_TRUE(isRefusedModel("inverse bind matrix 2", file.glb()));
}

TEST(Gltf, KeepsMaterialsColoursAndEmbeddedTextures) {
    const std::vector<std::uint8_t> png = encodePng(Image(1, 1, {10, 20, 30, 40}));
    GltfFile file;
    file.json["images"][0]["bufferView"] = file.addView({png.begin(), png.end()});
    file.json["textures"][0]["source"] = 0;
    file.json["materials"] = Json::parse(R"([{"name": "paint", "pbrMetallicRoughness": {
        "baseColorFactor": [1, 0.2140411, 0, 0.5], "baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"scale": [2, 0.5], "offset": [0, 0.25]}}}}}])");
    file.primitive()["material"] = 0;
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.addAccessor(packed<float>({0, 0, 1, 1, 0, 0, 0, 0}), 5126, "VEC2", 4);

    const Mesh mesh = file.read();
    const Material& material = mesh.materials.at(0);
    EXPECT_EQ(material.name, "paint");
    EXPECT_TRUE(isNear(material.diffuse, {1, 0.5, 0}, 1e-5));
    EXPECT_EQ(material.opacity, 1);
    EXPECT_EQ(loadTexture(material).at(0, 0), (Pixel{10, 20, 30, 255}));
    EXPECT_EQ(mesh.texture_coordinates.at(1), glm::vec2(2, 0.25));

    file.json["materials"][0]["alphaMode"] = "BLEND";
    EXPECT_EQ(file.read().materials.at(0).opacity, 0.5);
    EXPECT_EQ(loadTexture(file.read().materials.at(0)).at(0, 0)[3], 40);

    // Beside a primitive with vertex colours, one without keeps the colour of its material.
    file.json["meshes"][0]["primitives"].push_back(file.primitive());
    file.primitive()["attributes"]["COLOR_0"] = 0;
    EXPECT_TRUE(isNear(file.read().colors.at(1), {1, 0, 0}, 1e-5));
    EXPECT_TRUE(isNear(file.read().colors.at(5), {1, 0.5, 0}, 1e-5));
}

TEST(Gltf, BuffersAreFilesOrDataUris) {
    const ModelFolder folder;
    GltfFile file;
    file.json["buffers"][0]["uri"] = "my%20data.bin";
    const std::filesystem::path path = folder.write("a.gltf", file.json.dump());
    EXPECT_TRUE(
        isRefused("\"my%20data.bin\", which holds its data, is missing", [&] { loadModel(path); }));
    const std::filesystem::path data = folder.write("my data.bin", file.data);
    EXPECT_DOUBLE_EQ(signedVolume(loadModel(path)), 1);
    EXPECT_EQ(loadModel(path).material_files, std::vector{data});

    // The positions of three vertices are the bytes 1, 2, 3 and so on.
    file.json["buffers"][0]["uri"] = "data:application/gltf-buffer;base64,AQIDBAUGBwgJ";
    file.json["bufferViews"][0]["byteLength"] = 9;
    file.json["accessors"][0].update({{"componentType", 5121}, {"count", 3}});
    file.primitive().erase("indices");
    EXPECT_EQ(parseModel(file.json.dump(), "a").positions.at(2), Vec3(7, 8, 9));
}

TEST(Gltf, BrokenFilesAreRefusedWithTheirCause) {
    const auto is_refused_with = [](const char* words, const char* place, const Json& value) {
        GltfFile file;
        file.json[Json::json_pointer(place)] = value;
        return isRefusedModel(words, file.glb());
    };
    EXPECT_TRUE(is_refused_with("counts 4000000000 items", "/accessors/0/count", 4'000'000'000));
    EXPECT_TRUE(is_refused_with("vertex index 3 is out of range", "/accessors/0/count", 3));
    EXPECT_TRUE(is_refused_with("no whole number of triangles", "/accessors/1/count", 11));
    EXPECT_TRUE(is_refused_with("reaches past", "/bufferViews/1/byteOffset", 1000));
    EXPECT_TRUE(is_refused_with("its own ancestor", "/nodes/0/children/0", 0));
    EXPECT_TRUE(is_refused_with("names mesh 3", "/nodes/0/mesh", 3));
    EXPECT_TRUE(is_refused_with("beyond the limit", "/nodes/0/translation", {1e60, 0, 0}));
    EXPECT_TRUE(is_refused_with("EXT_splines", "/extensionsRequired/0", "EXT_splines"));
    EXPECT_TRUE(isRefusedModel("not glTF", R"({"name": "a package"})"));

    const std::string glb = GltfFile().glb();
    for (std::size_t size = 0; size < glb.size(); ++size) {
        EXPECT_TRUE(isRefusedModel("model", glb.substr(0, size))) << size;
    }
}

}  // namespace
}  // namespace kouten::test
