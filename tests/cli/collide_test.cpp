#include <unistd.h>

#include <cmath>
#include <csignal>

#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

class Collide : public Program {
protected:
    /// The pairs that a check lists, as in "0-1 0-2". It must fail if there are any.
    static std::string listedPairs(const std::string& words) {
        const Outcome outcome = run(words + " --format json");
        std::string pairs;
        for (const std::string& line : split(outcome.out, '\n')) {
            const Json found = Json::parse(line);
            pairs += fmt::format("{}{}-{}", pairs.empty() ? "" : " ", found["a"].get<int>(),
                                 found["b"].get<int>());
        }
        const bool is_check = words.find("--min-gap") != std::string::npos;
        EXPECT_EQ(outcome.status, is_check && !pairs.empty() ? 1 : 0) << words << outcome.err;
        return pairs;
    }
};

TEST_F(Collide, NamesEachRelation) {
    const Json apart = row("collide cube.obj cube.obj --scale 0.5 --move 3,3,3");
    EXPECT_EQ(apart["relation"], "separate");
    EXPECT_NEAR(apart["gap"], 1.5 * std::sqrt(3), 1e-14);
    EXPECT_EQ(vectorOf(apart["point_a"]), Vec3(1));
    EXPECT_EQ(vectorOf(apart["point_b"]), Vec3(2.5));
    EXPECT_EQ(apart["contacts"], Json::array());
    EXPECT_EQ(apart["depth"], 0);

    const Json touching = row("collide cube.obj cube.obj --move 2,0,0");
    EXPECT_EQ(touching["relation"], "touching");
    EXPECT_EQ(touching["contacts"].at(0)["point_a"][0], 1);

    const Json crossing = row("collide cube.obj cube.obj --move 1.9,0,0");
    EXPECT_EQ(crossing["relation"], "intersecting");
    EXPECT_NEAR(crossing["depth"], 0.1, 1e-15);
    EXPECT_EQ(vectorOf(crossing["normal"]), Vec3(1, 0, 0));

    EXPECT_TRUE(row("collide cube.obj cube.obj --scale 0.25").at("depth").is_null());
    EXPECT_EQ(row("collide cube.obj cube.obj --scale 0.25")["relation"], "contains");
    EXPECT_EQ(row("collide cube.obj --scale 0.25 cube.obj")["relation"], "contained");
}

TEST_F(Collide, NamesThePartsThatComeNearest) {
    save("room.obj",
         "v -9 -3 -9\nv 9 -3 -9\nv 0 -3 9\nv -9 5 -9\nv 9 5 -9\nv 0 5 9\n"
         "g floor\nf 1 3 2\ng ceiling\nf 4 5 6\n");
    EXPECT_EQ(row("collide room.obj cube.obj")["part_a"], "floor");
    EXPECT_EQ(row("collide room.obj --move 0,-3,0 cube.obj")["part_a"], "ceiling");

    const Json crossing = row("collide cube.obj --move 0,5,0 room.obj");
    EXPECT_EQ(crossing["relation"], "intersecting");
    EXPECT_EQ(crossing["part_b"], "ceiling");
}

TEST_F(Collide, FitsEachProxyToTheModelAsPlaced) {
    const std::string pair =
        "collide cube.obj --scale 1,2,2 --rotate 1,0,0,45 cube.obj --move 0,9,0 --proxy ";
    EXPECT_NEAR(row(pair + "sphere")["gap"], 6 - std::sqrt(3), 1e-12);
    for (const std::string proxy : {"aabb", "obb", "hull"}) {
        EXPECT_NEAR(row(pair + proxy)["gap"], 8 - std::sqrt(8), 1e-12);

        const Json nested =
            row("collide cube.obj cube.obj --scale 0.25 --move 0,0,-0.5 --proxy " + proxy);
        EXPECT_EQ(nested["relation"], "intersecting");
        EXPECT_NEAR(nested["depth"], 0.75, 1e-12);
        EXPECT_TRUE(isNear(vectorOf(nested["normal"]), {0, 0, -1}, 1e-12));
    }

    const std::string corners =
        "collide cube.obj --rotate 0,0,1,45 cube.obj --move 2.2,2.2,0 --proxy ";
    EXPECT_EQ(row(corners + "aabb")["relation"], "intersecting");
    EXPECT_EQ(row(corners + "obb")["relation"], "separate");
}

TEST_F(Collide, ChecksAClearance) {
    const std::string scene = "collide cube.obj cube.obj --move 2.5,0,0 cube.obj --move 0,9,0 ";
    EXPECT_EQ(listedPairs(scene + "--min-gap 0.5"), "");
    EXPECT_EQ(listedPairs(scene + "--min-gap 0.5001"), "0-1");
    EXPECT_EQ(listedPairs(scene + "--min-gap 1e308"), "0-1 0-2 1-2");
    EXPECT_EQ(listedPairs(scene + "--min-gap 0 --proxy sphere"), "0-1");
    EXPECT_EQ(listedPairs("collide cube.obj cube.obj --move 2.000000001,0,0 --min-gap 0"), "0-1");
    EXPECT_EQ(listedPairs("collide cube.obj cube.obj --move 2.05,0,0 --min-gap 0.05"), "");
    EXPECT_EQ(listedPairs("collide cube.obj cube.obj --move 2.049999,0,0 --min-gap 0.05"), "0-1");
    EXPECT_EQ(output(scene + "--min-gap 0.4"), "No pair is closer than 0.4.\n");

    const Outcome nested =
        run("collide cube.obj cube.obj --scale 0.25 --min-gap 0.1 --format json -o found.json");
    EXPECT_EQ(nested.status, 1);
    EXPECT_EQ(Json::parse(contentsOf("found.json"))["gap"], 0.75);
}

TEST_F(Collide, AFailedCheckOutlivesItsReader) {
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    ::close(ends[0]);
    const Descriptor pipe(ends[1]);
    const auto handler = std::signal(SIGPIPE, SIG_IGN);
    EXPECT_EQ(
        cli::runProgram(split("collide cube.obj cube.obj --min-gap 1", ' '), {0, pipe.get(), 2}),
        1);
    std::signal(SIGPIPE, handler);
}

TEST_F(Collide, TestsOnlyPairsThatAdmitEachOther) {
    const std::string scene =
        "collide cube.obj --mask 6 cube.obj --group 2 --mask 1 cube.obj --group 4 --mask 7";
    EXPECT_EQ(listedPairs(scene), "0-1 0-2");
    EXPECT_EQ(listedPairs(scene + " --min-gap 0"), "0-1 0-2");
    EXPECT_NE(run("collide cube.obj cube.obj --mask 2").err.find("no pair"), std::string::npos);
}

TEST_F(Collide, ListsThePairsOfAllRowsThatAreCloserThanTheGap) {
    std::string scene = "collide";
    for (int i = 0; i < 25; ++i) {
        scene += fmt::format(" cube.obj --rotate 1,2,3,{} --move {},{},0", 37 * i, 3 * (i % 5),
                             3 * (i / 5));
    }
    std::string expected;
    const std::vector<Json> all = rows(scene);
    for (const Json& found : all) {
        expected += found["gap"] < 0.3 ? found.dump() : "";
    }
    std::string listed;
    for (const std::string& line :
         split(run(scene + " --min-gap 0.3 --format json --threads 1").out, '\n')) {
        listed += Json::parse(line).dump();
    }
    EXPECT_EQ(all.size(), 300U);
    EXPECT_FALSE(listed.empty());
    EXPECT_EQ(listed, expected);
}

TEST_F(Collide, ListsTheSegmentsWhereSurfacesCross) {
    // A bar of 0.5 by 0.5 enters the side +x.
    double length = 0;
    for (const Json& segment :
         rows("collide cube.obj cube.obj --scale 1,0.25,0.25 --move 1,0.1,0 --crossings")) {
        EXPECT_EQ(segment["face_a"], 0);
        EXPECT_GE(segment["face_b"], 2);
        length += glm::distance(vectorOf(segment["from"]), vectorOf(segment["to"]));
    }
    EXPECT_NEAR(length, 2, 1e-12);
    EXPECT_EQ(output("collide cube.obj cube.obj --move 2,0,0 --crossings"), "No surfaces cross.\n");
}

TEST_F(Collide, FindsWhatIsBuriedInAFlawedModelAndNamesTheWayToSayItIsARoom) {
    const std::string corners = "v 9 9 9\nv 9 -9 -9\nv -9 9 -9\nv -9 -9 9\n";
    save("solid.obj", corners + "f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n");
    save("open.obj", corners + "f 1 2 3\nf 1 3 4\nf 1 4 2\n");
    save("inverted.obj", corners + "f 3 2 1\nf 4 3 1\nf 2 4 1\nf 3 4 2\n");
    save("line.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n");
    const auto warnings = [](const std::string& words) {
        return run("collide cube.obj --min-gap 0 " + words).err;
    };

    for (const std::string flawed : {"open.obj", "inverted.obj"}) {
        EXPECT_EQ(row("collide cube.obj " + flawed)["relation"], "contained");
        EXPECT_EQ(listedPairs("collide cube.obj --min-gap 0 " + flawed), "0-1");
        EXPECT_EQ(listedPairs("collide cube.obj --min-gap 0 " + flawed + " --hollow"), "");
    }
    EXPECT_EQ(listedPairs("collide cube.obj solid.obj --hollow --mask 2 --group 1 solid.obj "
                          "--min-gap 0"),
              "0-2");
    EXPECT_NE(warnings("inverted.obj").find("--hollow"), std::string::npos);
    EXPECT_NE(run("nearest inverted.obj --point 0,0,0").err.find("--hollow"), std::string::npos);
    EXPECT_EQ(run("nearest inverted.obj --point 0,0,20").err, "");
    EXPECT_NE(warnings("line.obj").find("line.obj: no face has any area"), std::string::npos);
    for (const std::string words :
         {"solid.obj", "solid.obj --scale -1", "open.obj", "inverted.obj --hollow",
          "inverted.obj --move 30,0,0", "line.obj --proxy hull", "inverted.obj --proxy hull"}) {
        EXPECT_EQ(warnings(words), "") << words;
    }
}

TEST_F(Collide, RefusesBadUsage) {
    expectRefusal("collide cube.obj", "a model is missing");
    expectRefusal("collide cube.obj cube.obj --proxy ball", "sphere");
    expectRefusal("collide cube.obj cube.obj --min-gap -1", "negative");
    expectRefusal("collide cube.obj cube.obj --mask x", "--mask");
    expectRefusal("collide cube.obj cube.obj --crossings --proxy hull", "--proxy");
}

}  // namespace
}  // namespace kouten::test
