#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

using Motion = Program;

TEST_F(Motion, SweepNamesWhatItMeetsFirst) {
    const std::string sweep =
        "sweep cube.obj cube.obj --move 0,2,0 --group 2 --radius 0.5 --from 1.3,9,0 --to 1.3,-1,0";
    const Json hit = row(sweep);
    EXPECT_EQ(hit["object"], 1);
    EXPECT_NEAR(hit["fraction"], 0.56, 1e-14);
    EXPECT_NEAR(hit["distance"], 5.6, 1e-14);
    EXPECT_TRUE(isNear(vectorOf(hit["center"]), {1.3, 3.4, 0}, 1e-14));
    EXPECT_TRUE(isNear(vectorOf(hit["point"]), {1, 3, 0}, 1e-14));
    EXPECT_TRUE(isNear(vectorOf(hit["normal"]), {0.6, 0.8, 0}, 1e-13));

    EXPECT_EQ(row(sweep + " --ray-mask 1")["object"], 0);
    EXPECT_EQ(row(sweep + " --ray-mask 4"), (Json{{"hit", false}}));
    EXPECT_EQ(row("sweep cube.obj --radius 1 --from 0,0,9 --to 0,0,0")["face"], 4);
}

TEST_F(Motion, ADampedBallComesToRestOnTheModel) {
    const Json last = rows("bounce cube.obj --restitution 0.5 --steps 200").back();
    EXPECT_TRUE(isNear(vectorOf(last["position"]), {0, 1.1, 0}, 1e-15));
    EXPECT_EQ(vectorOf(last["velocity"]), Vec3(0));
}

TEST_F(Motion, AMaskMattersOnlyBetweenModels) {
    for (const std::string command :
         {"bounce cube.obj --steps 60", "sweep cube.obj --from 0,5,0 --to 0,0,0 --radius 1",
          "cast cube.obj --from 0,5,0 --dir 0,-1,0", "info cube.obj"}) {
        EXPECT_EQ(rows(command + " --group 2 --mask 0"), rows(command));
    }
}

TEST_F(Motion, AWedgedBallIsWarnedOf) {
    const Outcome outcome =
        run("bounce cube.obj --from 0,0,0 --radius 1 --velocity 1,0,0 --steps 2");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("1 of the steps had too many impacts"), std::string::npos);
}

TEST_F(Motion, BadInputIsNamed) {
    expectRefusal("sweep cube.obj --from 0,0,5 --radius 1", "--to x,y,z");
    expectRefusal("sweep absent.obj --from 0,0,5 --to 0,0,0 --radius -1",
                  "--radius \"-1\": must be above 0");
    expectRefusal("bounce --steps 1 --radius -1", "--radius \"-1\": must be above 0");
    expectRefusal("bounce --steps 1 --restitution 1.5",
                  "--restitution \"1.5\": must be from 0 to 1");
    expectRefusal("bounce --steps 1 --restitution -0.1", "must be from 0 to 1");
    expectRefusal("bounce --steps 1 --classic --restitution 0.5", "--classic and --restitution");
    expectRefusal("bounce cube.obj --steps 1 --from 0,1.05,0", "the ball is embedded in object 0");
    expectRefusal("bounce --classic --dt 1e50 --gravity 0,-1e50,0 --steps 3",
                  "the falling point's position");
}

}  // namespace
}  // namespace kouten::test
