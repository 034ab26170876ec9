#include <cmath>

#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

class CollideAssembly : public Program {
protected:
    /// A part that is a cube.
    static std::string cubePart(const std::string& name, const Vec3& center, double half = 1) {
        std::string text = "o " + name + "\n";
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 point =
                center + half * (2.0 * Vec3(corner >> 2, corner >> 1 & 1, corner & 1) - 1.0);
            text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
        }
        return text +
               "f -4 -2 -1 -3\nf -8 -7 -5 -6\nf -6 -5 -1 -2\nf -8 -4 -3 -7\nf -7 -3 -1 -5\nf -8 -6 "
               "-2 -4\n";
    }

    void SetUp() override {
        Program::SetUp();
        save("parts.obj",
             cubePart("base", Vec3(0)) + cubePart("lid", {0, 1.5, 0}, 0.5) +
                 cubePart("snug", {0, 0, -1.499}, 0.5) + cubePart("clash", {1.2, 0, 0}, 0.5) +
                 cubePart("buried", {-0.5, 0, 0}, 0.1) + cubePart("near", {0, -1.6, 0}, 0.5));
    }

    static std::string partsMet(const std::string& flags, int status) {
        const Outcome outcome = run("collide parts.obj --parts --format json" + flags);
        EXPECT_EQ(outcome.status, status) << flags << outcome.err;
        std::string names;
        for (const std::string& line : split(outcome.out, '\n')) {
            names += Json::parse(line)["part_b"].get<std::string>() + " ";
        }
        return names;
    }
};

TEST_F(CollideAssembly, ListsThePartsThatMeetDeepestFirst) {
    EXPECT_EQ(partsMet("", 0), "buried clash snug lid ");
    EXPECT_EQ(partsMet(" --max-depth 0", 1), "buried clash snug ");
    EXPECT_EQ(partsMet(" --max-depth 0.001", 1), "buried clash ");
    EXPECT_EQ(partsMet(" --min-gap 0.15", 1), "lid snug clash buried near ");
    EXPECT_EQ(partsMet(" --proxy obb --max-depth 0.01", 1), "buried clash ");
    EXPECT_EQ(output("collide cube.obj cube.obj --move 1.9,0,0 --max-depth 0.2"),
              "No pair nests, or overlaps by more than 0.2.\n");

    for (const Json& crossing : rows("collide parts.obj --parts --crossings")) {
        EXPECT_EQ(crossing["face_b"].get<int>() / 6, crossing["b"]);
    }
    EXPECT_NE(run("collide parts.obj").err.find("--parts"), std::string::npos);
    EXPECT_NE(run("collide cube.obj --parts").err.find("only one part"), std::string::npos);
}

TEST_F(CollideAssembly, InfoCountsFlaws) {
    save("flawed.obj",
         contentsOf("cube.obj") + "f 5 7 8\nv 0.1 0.5 0\nv 3 0.5 0.1\nv 3 0.6 0\nf 9 10 11\n");
    const Json flaws = row("info flawed.obj")["flaws"];
    EXPECT_EQ(flaws,
              Json({{"holes", 1}, {"flipped", 0}, {"duplicates", 1}, {"self_intersections", 1}}));
}

TEST_F(CollideAssembly, APathEndsAtItsFirstContactOrItsNearestMoment) {
    // The times are a clock's stamps, and the model is placed before it moves.
    save("path.csv",
         "time,x,y,z,qx,qy,qz,qw\r\n1700000000,-9,0,0,0,0,0,2\r\n1700000004,7,0,0,0,0,0,-1\r\n");
    const Json met = row("collide parts.obj cube.obj --scale 0.5 --path path.csv");
    EXPECT_EQ(met["relation"], "touching");
    EXPECT_EQ(met["time"], 1700000000 + 7.5 / 4);
    EXPECT_TRUE(isNear(vectorOf(met["normal"]), {-1, 0, 0}, 1e-9));

    const Json passed = row("collide cube.obj cube.obj --move 0,3,0 --path path.csv");
    EXPECT_EQ(passed["relation"], "separate");
    EXPECT_NEAR(passed["gap"], 1, 2e-6);
    EXPECT_EQ(run("collide cube.obj cube.obj --move 0,3,0 --path path.csv --min-gap 1").status, 0);
    EXPECT_EQ(run("collide cube.obj cube.obj --move 0,3,0 --path path.csv --min-gap 1.01").status,
              1);

    const Json at_start =
        rows("collide cube.obj --move -8,0,0 cube.obj --path -", contentsOf("path.csv")).at(0);
    EXPECT_TRUE(at_start["time"] == 1700000000 && at_start["depth"] == 1);
}

TEST_F(CollideAssembly, ABadPathIsRefusedWithItsLine) {
    const auto error_of = [](const std::string& text) {
        save("path.txt", text);
        const Outcome outcome = run("collide cube.obj cube.obj --path path.txt");
        EXPECT_EQ(outcome.status, 2);
        return outcome.err;
    };
    const std::string first = "# the motion of arm now goes to xyz\n\n1 0 0 0 0 0 0 1\n";
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {first + "2 0 0 0 0 0 0 0\n", "path.txt:4: a rotation's quaternion"},
             {first + "1 5 0 0 0 0 0 1\n", "path.txt:4: times must increase"},
             {first + "2 5 0 0\n", "path.txt:4: a pose is 8 numbers"},
             {first + "2 nan 0 0 0 0 0 1", "path.txt:4: \"nan\" is no finite number"},
             {"# t x y z qw qx qy qz\n0 0 0 0 1 0 0 0\n",
              "path.txt:1: these columns are in another order"},
             {"#stamp, p_x [m], p_y [m], p_z [m], q_w [], q_x [], q_y [], q_z []\n",
              "another order"},
             {"x,y,z,qx,qy,qz,qw,time\n", "another order"},
             {"", "path.txt: there is no pose"}}) {
        EXPECT_NE(error_of(text).find(words), std::string::npos) << error_of(text);
    }
}

}  // namespace
}  // namespace kouten::test
