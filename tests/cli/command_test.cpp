#include <cmath>

#include "tests/cli/program_fixture.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

using Commands = Program;

TEST_F(Commands, CastNamesTheHitAndItsSource) {
    save("t.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\ng left wall\nusemtl oak\nf 1 2 3\n");
    EXPECT_EQ(
        output("cast t.obj --rays - --format json", "1 2 3 0 0 -7\n9 9 9 0 0 1"),
        R"({"ray":0,"hit":true,"distance":3,"point":[1,2,0],"normal":[0,0,1],"front_face":true,)"
        R"("object":0,"face":0,"triangle":0,"u":0.25,"v":0.5,"part":"left wall","material":"oak"})"
        "\n{\"ray\":1,\"hit\":false}\n");
    EXPECT_EQ(output("cast t.obj --from 1,2,3 --dir 0,0,1"), "hit         no\n");
}

TEST_F(Commands, CastHonoursItsFlags) {
    const std::string cast = "cast cube.obj --group 0b10 --from 0.5,0.25,5 --dir 0,0,-2 ";
    EXPECT_EQ(rows(cast + "--all --max inf").size(), 2U);
    EXPECT_EQ(rows(cast + "--all --cull-back").size(), 1U);
    EXPECT_EQ(row(cast + "--min 4.5")["distance"], 6);
    EXPECT_EQ(row(cast + "--all --max 3")["hit"], false);
    EXPECT_EQ(row(cast + "--ray-mask 5")["hit"], false);
    EXPECT_EQ(row(cast + "--ray-mask 0x6 --tree high")["face"], 4);
    EXPECT_EQ(output(cast + "--any --format csv"), "ray,hit\n0,true\n");
    EXPECT_EQ(rows("cast cube.obj --rays - --min 4.5", "0.5 0.25 5 0 0 -2").at(0)["distance"], 6);
}

TEST_F(Commands, ManyRaysComeInOrderOnAnyNumberOfThreads) {
    Random random(1);
    std::string rays;
    std::vector<Vec3> origins(5000);
    for (Vec3& origin : origins) {
        origin = random.inCube(1.5) + Vec3(0, 0, 5);
        rays += fmt::format("{} {} {} 0 0 -1\n", origin.x, origin.y, origin.z);
    }

    const std::vector<Json> hits = rows("cast cube.obj --rays -", rays);
    ASSERT_EQ(hits.size(), origins.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
        ASSERT_EQ(hits[i]["ray"], i);
        ASSERT_EQ(hits[i]["hit"], std::abs(origins[i].x) <= 1 && std::abs(origins[i].y) <= 1);
        ASSERT_NEAR(hits[i].value("distance", origins[i].z - 1), origins[i].z - 1, 1e-14);
    }

    const std::string text = output("cast cube.obj --rays - --all --threads 1", rays);
    EXPECT_TRUE(output("cast cube.obj --rays - --all --threads 4", rays) == text);

    const Outcome failed = run("cast cube.obj --rays - --all", rays + "1 1 1 0 0 0\n" + rays + "x");
    EXPECT_EQ(failed.err, "kouten: stdin:5001: the direction is zero\n");
    EXPECT_TRUE(failed.out == text);
}

TEST_F(Commands, WarningsGoToStandardError) {
    save("t.obj", "mtllib gone.mtl\n" + contentsOf("cube.obj"));
    const Outcome outcome = run("cast t.obj --rays - --any --format csv", "ox,oy,oz,dx,dy,dz\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "ray,hit\n");
    EXPECT_NE(outcome.err.find("gone.mtl"), std::string::npos);
    EXPECT_NE(outcome.err.find("no rays below the header"), std::string::npos);
}

TEST_F(Commands, InfoDescribesTheModelAsPlaced) {
    save("t.obj", contentsOf("cube.obj") + "v 50 50 50\n");
    const Json info = row("info t.obj --scale -1,2,3 --rotate 0,0,1,90 --move 10,0,0");
    EXPECT_EQ(info["vertices"], 9);
    EXPECT_EQ(info["faces"], 6);
    EXPECT_EQ(info["triangles"], 12);
    EXPECT_NEAR(info["area"], 2 * (2 * 4 + 4 * 6 + 6 * 2), 1e-12);
    EXPECT_NEAR(info["volume"], 2 * 4 * 6, 1e-12);
    EXPECT_EQ(vectorOf(info["aabb"]["min"]), Vec3(8, -1, -3));
    EXPECT_EQ(vectorOf(info["aabb"]["max"]), Vec3(12, 1, 3));
    EXPECT_TRUE(isNear(vectorOf(info["sphere"]["center"]), {10, 0, 0}, 1e-12));
    EXPECT_NEAR(info["sphere"]["radius"], std::sqrt(14), 1e-12);
}

TEST_F(Commands, InfoFitsABoxAndAHullToTheModelAsPlaced) {
    const Json info = row("info cube.obj --scale 1,3,2 --rotate 0,0,1,30 --move 10,0,0");
    const Json& obb = info["obb"];
    EXPECT_TRUE(isNear(vectorOf(obb["center"]), {10, 0, 0}, 1e-14));
    EXPECT_TRUE(isNear(vectorOf(obb["half_extents"]), {3, 2, 1}, 1e-14));
    EXPECT_TRUE(isNear(vectorOf(obb["axes"].at(0)), {-0.5, std::sqrt(0.75), 0}, 1e-14));
    EXPECT_EQ(obb["axes"].size(), 3U);
    EXPECT_NEAR(obb["volume"], 48, 1e-12);
    EXPECT_EQ(info["hull"]["vertices"], 8);
    EXPECT_NEAR(info["hull"]["volume"], 48, 1e-12);

    save("flat.obj", "v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nf 1 2 3 4\n");
    const Json flat = row("info flat.obj");
    EXPECT_EQ(vectorOf(flat["obb"]["half_extents"]), Vec3(2, 1, 0));
    EXPECT_EQ(flat["hull"], Json::parse(R"({"vertices":4,"volume":0})"));
}

TEST_F(Commands, InfoTellsOpenAndInsideOutModels) {
    const std::string corners = "v 0 0 0\nv 6 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\n";
    save("open.obj", corners);
    EXPECT_EQ(row("info open.obj")["closed"], false);
    EXPECT_NEAR(row("info open.obj")["volume"], 1, 1e-14);
    EXPECT_TRUE(row("info open.obj --hollow").at("volume").is_null());

    save("inward.obj", corners + "f 2 4 3\n");
    EXPECT_NEAR(row("info inward.obj")["volume"], 1, 1e-14);
    EXPECT_NE(run("info inward.obj").err.find("inside out"), std::string::npos);
}

TEST_F(Commands, NearestIsSignedAndReadsWhatCastWrites) {
    const auto found =
        rows("nearest cube.obj cube.obj --move 9,0,0 --points -", "0 0.75 0.25\n9 0.5 3");
    EXPECT_EQ(found.at(0)["signed_distance"], -0.25);
    EXPECT_EQ(found.at(0)["inside"], true);
    EXPECT_EQ(found.at(0)["face"], 2);
    EXPECT_EQ(found.at(1)["signed_distance"], 2);
    EXPECT_EQ(found.at(1)["object"], 1);
    EXPECT_EQ(vectorOf(found.at(1)["point"]), Vec3(9, 0.5, 1));

    const std::string hit = output("cast cube.obj --from 0.5,0,5 --dir 0,0,-1 --format csv");
    EXPECT_EQ(rows("nearest cube.obj --scale 0.5 --points -", hit).at(0)["distance"], 0.5);
}

TEST_F(Commands, BounceFliesOnAParabolaAndTurnsAtTheModel) {
    const auto flight =
        rows("bounce --from 5,0,0 --velocity 1,2,0 --gravity 0,-4,0 --dt 0.25 --steps 8");
    ASSERT_EQ(flight.size(), 8U);
    EXPECT_EQ(flight.back()["step"], 8);
    EXPECT_EQ(flight.back()["time"], 2);
    EXPECT_TRUE(isNear(vectorOf(flight.back()["position"]), {7, -4, 0}, 1e-12));

    const Json turned =
        row("bounce cube.obj --velocity 0,-2,0 --gravity 0,0,0 --radius 0.5 --dt 1 --steps 1");
    EXPECT_TRUE(isNear(vectorOf(turned["position"]), {0, 2, 0}, 1e-7));
    EXPECT_NEAR(row("bounce --classic --steps 1")["position"][1], 3 - 0.05 * 0.05, 1e-15);
}

TEST_F(Commands, DrawingIsRefusedWithItsCause) {
    if (KOUTEN_OPENGL == 0) {
        expectRefusal("view cube.obj", "this build cannot draw");
        expectRefusal("", "this build cannot draw");
    } else {
        expectRefusal("view --screenshot a.jpg", "name it .png");
        expectRefusal("view --screenshot a.png --size 8193x1", "from 1 to 8,192");
        expectRefusal("view absent.obj --screenshot a.png", "absent.obj");
        EXPECT_EQ(fileCount(), 1);
    }
}

}  // namespace
}  // namespace kouten::test
