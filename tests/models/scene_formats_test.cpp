// DAE, 3MF and FBX: the formats that are an optional part of the build.

#ifdef KOUTEN_WITH_ASSIMP
#include <minizip/zip.h>
#endif

#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

#ifdef KOUTEN_WITH_ASSIMP

/// A square and a triangle in inches, with z up, as they are and mirrored.
const std::string dae_plates = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
  <diffuse><color>
    1 0.5 0 1
  </color></diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="12">0 0 5 1 0 5 1 1 5 0 1 5</float_array><technique_common>
    <accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
    <param name="Z" type="float"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <polylist count="2" material="s"><input semantic="VERTEX" source="#v" offset="0"/>
    <vcount>4 3</vcount><p>0 1 2 3 0 1 2</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
  <node id="n1" name="left"><instance_geometry url="#g"><bind_material><technique_common>
    <instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node>
  <node id="n2" name="right"><scale>-1 1 1</scale><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";

TEST(Dae, IsInMetresUnturnedWithItsOwnFacesAndNames) {
    const std::u16string wide(dae_plates.begin(), dae_plates.end());
    for (const std::string& bytes : {dae_plates, bytesOf(u'\uFEFF' + wide, false)}) {
        const Mesh mesh = parseModel(bytes, "stdin");
        EXPECT_EQ(mesh.parts, (std::vector<std::string>{"left", "right"}));
        EXPECT_EQ(mesh.triangle_faces, (std::vector<std::uint32_t>{0, 0, 1, 2, 2, 3}));
        EXPECT_EQ(mesh.materials.at(0).name, "paint");
        EXPECT_EQ(mesh.materials.at(0).diffuse, Color(1, 0.5, 0));
        for (const auto& [a, b, c] : trianglesOf(mesh)) {
            EXPECT_NEAR(a.z, 5 * 0.0254, 1e-8);
            EXPECT_TRUE(isNear(glm::cross(b - a, c - a), {0, 0, 0.0254 * 0.0254}, 1e-10));
        }
    }
}

std::string daeWith(std::string_view old, std::string_view replacement) {
    std::string text = dae_plates;
    return text.replace(text.find(old), old.size(), replacement);
}

TEST(Dae, ReadsWhatAssimpAloneWouldNot) {
    const auto corner_with = [](std::string_view old, const std::string& replacement) {
        return parseModel(daeWith(old, replacement), "a.dae").positions.at(5) / 0.0254;
    };
    const std::string scale = "<scale>-1 1 1</scale>";
    EXPECT_TRUE(isNear(corner_with(scale, "<rotate>0 0 7 90</rotate>"), {0, 1, 5}, 1e-6));
    EXPECT_TRUE(isNear(corner_with(scale, "<rotate>0 0 0 90</rotate>"), {1, 0, 5}, 1e-6));
    EXPECT_TRUE(isNear(corner_with(scale, "<skew>0 0 1 0 1 0 0</skew>"), {1, 0, 5}, 1e-6));
    EXPECT_TRUE(isNear(corner_with("</mesh>", "<triangles count='0'/></mesh>"), {-1, 0, 5}, 1e-6));
    EXPECT_TRUE(isNear(corner_with("<COLLADA", "<!--" + std::string(9000, 'c') + "--><COLLADA"),
                       {-1, 0, 5}, 1e-6));
}

TEST(Dae, ASkinPosesItsMesh) {
    std::string text = daeWith("<library_visual_scenes>", R"(<library_controllers>
<controller id="c"><skin source="#g">
  <bind_shape_matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</bind_shape_matrix>
  <source id="j"><Name_array id="ja" count="1">hip</Name_array><technique_common>
    <accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
  <source id="b"><float_array id="ba" count="16">1 0 0 -3 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
    <accessor source="#ba" count="1" stride="16"><param type="float4x4"/></accessor></technique_common></source>
  <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
    <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
  <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
  <vertex_weights count="4"><input semantic="JOINT" source="#j" offset="0"/>
    <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v>
  </vertex_weights></skin></controller></library_controllers><library_visual_scenes>)");
    text.insert(text.find("</visual_scene>"),
                R"(<node id="n3"><instance_controller url="#c"/></node>
        <node id="n4" sid="hip" name="pelvis" type="JOINT"><translate>3 7 0</translate></node>)");
    EXPECT_TRUE(isNear(parseModel(text, "a.dae").positions.at(10) / 0.0254, {2, 9, 10}, 1e-6));
}

TEST(Dae, BrokenFilesAreRefused) {
    EXPECT_TRUE(isRefusedModel("cut short", dae_plates.substr(0, 900)));
    EXPECT_TRUE(isRefusedModel("more than the file can hold", daeWith("\"12\"", "'2000000000'")));
    EXPECT_TRUE(isRefusedModel("has no <p>", daeWith("<p>0 1 2 3 0 1 2</p>", "")));
    EXPECT_TRUE(isRefusedModel("index -1 is out of range", daeWith("<p>0 1", "<p>0 -1")));
    EXPECT_TRUE(isRefusedModel("\"#gone\", which is not", daeWith("#g\"/>", "#gone\"/>")));
    EXPECT_TRUE(isRefusedModel("<skew>", daeWith("<scale>", "<skew>9 0 1 0 1 0 0</skew><scale>")));
}

TEST(Fbx, IsInMetresUnturned) {
    const Mesh mesh = parseModel(R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "", 2
    P: "UnitScaleFactor", "double", "Number", "", 50
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *12 { a: 0,0,4,2,0,4,2,2,4,0,2,4 }
        PolygonVertexIndex: *4 { a: 0,1,2,-4 }
    }
    Model: 2, "Model::shelf", "Mesh" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A", 10, 0, 0
    } }
}
Connections: {
    C: "OO", 2, 0
    C: "OO", 1, 2
}
)",
                                 "stdin");
    EXPECT_EQ(mesh.parts, std::vector<std::string>{"shelf"});
    EXPECT_EQ(mesh.faces.size(), 1);
    EXPECT_EQ(mesh.positions.at(2), Vec3(6, 1, 2));
}

/// A tetrahedron of volume 1, as it is and mirrored, to be edited and then packed.
struct ThreeMfFile {
    ThreeMfFile& with(std::string_view old, std::string_view replacement) {
        std::string& model = files["3D/3dmodel.model"];
        model.replace(model.find(old), old.size(), replacement);
        return *this;
    }

    /// Uncompressed.
    std::string bytes() const {
        const ModelFolder folder;
        const std::filesystem::path path = folder.write("a.3mf", "");
        zipFile zip = zipOpen(path.c_str(), APPEND_STATUS_CREATE);
        for (const auto& [name, text] : files) {
            zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
            zipWriteInFileInZip(zip, text.data(), text.size());
        }
        zipClose(zip, nullptr);
        std::ifstream file(path, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    Mesh read() const { return parseModel(bytes(), "stdin"); }

    std::map<std::string, std::string> files{
        {"_rels/.rels", R"(<Relationships><Relationship Target="/3D/3dmodel.model"
            Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
        {"3D/3dmodel.model", R"(<model unit="millimeter"><resources>
            <object id="1" name="wedge"><mesh><vertices>
              <vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
              <vertex x="0" y="2" z="0"/><vertex x="0" y="0" z="3"/></vertices><triangles>
              <triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
              <triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/>
            </triangles></mesh></object>
            <object id="2"><components>
              <component objectid="1" transform="-1 0 0 0 1 0 0 0 1 10 0 0"/></components></object>
            </resources><build><item objectid="1"/>
              <item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 4000000.1 0"/></build></model>)"}};
};

TEST(ThreeMf, ItemsAndComponentsAreInTheirPlaces) {
    const Mesh mesh = ThreeMfFile().read();
    EXPECT_EQ(mesh.parts, (std::vector<std::string>{"wedge", "wedge"}));
    EXPECT_NEAR(signedVolume(mesh), 2, 1e-6);
    EXPECT_EQ(mesh.positions.at(3), Vec3(0, 0, 3));
    EXPECT_EQ(mesh.positions.at(5), Vec3(9, 4000000.1, 0));
}

TEST(ThreeMf, ObjectsMayBeInFilesOfTheirOwn) {
    ThreeMfFile file;
    file.files["3D/Objects/part.model"] = file.files["3D/3dmodel.model"];
    file.with("z=\"3\"", "z='6'")
        .with("<component ", "<component p:path='/3D/Objects/part.model' ");
    EXPECT_EQ(file.read().positions.at(3).z, 6);
    EXPECT_EQ(file.read().positions.at(7).z, 3);
}

TEST(ThreeMf, EachTriangleKeepsItsNumberAndItsMaterial) {
    const std::vector<std::uint8_t> png = encodePng(Image(1, 1, {10, 20, 30, 255}));
    ThreeMfFile file;
    file.files["3D/wood.png"].assign(png.begin(), png.end());
    file.with("<object id=\"1\"", R"(
        <basematerials id="5"><base name="red" displaycolor="#FF0000"/>
          <base name="glass" displaycolor="#0000FF33"/></basematerials>
        <m:colorgroup id="6"><m:color color="#00ff00"/></m:colorgroup>
        <m:texture2d id="7" path="/3D/wood.png"/>
        <m:texture2dgroup id="8" texid="7"><m:tex2coord u="0" v="0"/><m:tex2coord u="0.5" v="1"/>
        </m:texture2dgroup><object id="1" pid="5" pindex="1")");
    file.with(R"(v2="2" v3="1")", R"(v2="2" v3="1" pid="6" p1="0")");
    file.with(R"(v2="1" v3="3")", R"(v2="1" v3="3" pid="8" p1="0" p3="1")");
    file.with(R"(v2="3" v3="2")", R"(v2="3" v3="2" p1="0")");

    const Mesh mesh = file.read();
    const auto material_of = [&](int face) {
        return mesh.materials.at(mesh.faces.at(face).material);
    };
    EXPECT_EQ(material_of(0).diffuse, Color(0, 1, 0));
    EXPECT_EQ(loadTexture(material_of(1)).at(0, 0), (Pixel{10, 20, 30, 255}));
    EXPECT_EQ(mesh.texture_coordinates.at(mesh.triangle_texture_coordinates.at(1)[2]),
              glm::vec2(0.5, 1));
    EXPECT_EQ(material_of(2).name, "red");
    EXPECT_EQ(material_of(3).name, "glass");
    EXPECT_FLOAT_EQ(material_of(3).opacity, 0.2F);
}

TEST(ThreeMf, BrokenFilesAreRefusedWithTheirCause) {
    const auto is_refused_with = [](const char* words, const char* old, const char* replacement) {
        return isRefusedModel(words, ThreeMfFile().with(old, replacement).bytes());
    };
    EXPECT_TRUE(is_refused_with("\"3mm\", which is not a number", "z=\"3\"", "z='3mm'"));
    EXPECT_TRUE(is_refused_with("is not 12 numbers", " 10 0 0", ""));
    EXPECT_TRUE(is_refused_with("vertex index 4 of face 3", "v1=\"1\"", "v1='4'"));
    EXPECT_TRUE(is_refused_with("the object \"9\"", "objectid=\"2\"", "objectid='9'"));
    EXPECT_TRUE(is_refused_with("within each other", "objectid=\"1\"", "objectid='2'"));
    EXPECT_TRUE(is_refused_with("is damaged at byte", "</mesh>", ""));

    std::string bytes = ThreeMfFile().bytes();
    bytes.at(bytes.find("wedge")) = 'h';
    EXPECT_TRUE(isRefusedModel("archive is damaged", bytes));
}

#else

TEST(Dae, NeedsAssimp) {
    EXPECT_TRUE(isRefusedModel("KOUTEN_WITH_ASSIMP=ON", "<?xml version=\"1.0\"?><COLLADA>"));
}

#endif

}  // namespace
}  // namespace kouten::test
