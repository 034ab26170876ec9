#include <map>

#include "app/cli/arguments.h"
#include "app/cli/model_arguments.h"
#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

using Arguments = Program;

TEST_F(Arguments, TakeNegativeNumbersAndEqualsSigns) {
    EXPECT_EQ(row("cast cube.obj --from 5,0,0.5 --dir -1,0,0")["distance"], 4);
    EXPECT_EQ(row("cast --from=-5,0,.5 --dir=+1,0,0 cube.obj --scale -2")["distance"], 3);
    output("info cube.obj -o=said.txt");
    EXPECT_TRUE(fs::exists("said.txt"));

    fs::copy("cube.obj", "-odd.obj");
    EXPECT_EQ(output("info -- -odd.obj"), output("info cube.obj"));
}

TEST_F(Arguments, ANameInBracketsIsOneName) {
    for (const std::string name : {"[a,b]", "[a]", "[]"}) {
        fs::copy("cube.obj", name);
        EXPECT_EQ(row("info " + name + " --scale 2")["volume"], 64);
    }
    output("info cube.obj -o=[c,d]");
    EXPECT_EQ(contentsOf("[c,d]"), output("info cube.obj"));
}

TEST_F(Arguments, TheNameOfTheOutputChoosesItsFormat) {
    const std::string ask = "nearest cube.obj --point 0,1.0000004,0 ";
    const std::map<std::string, std::string> formats{
        {"a.CSV", "csv"}, {"a.json", "json"}, {"a.jsonl", "json"}, {"a.npy", "npy"},
        {"a.ply", "ply"}, {"a.txt", "text"},  {"csv", "text"}};
    for (const auto& [name, format] : formats) {
        output(fmt::format("{}-o {}", ask, name));
        EXPECT_EQ(contentsOf(name), output(fmt::format("{}--format {}", ask, format))) << name;
    }
    output(ask + "-o a.csv --format text");
    EXPECT_EQ(contentsOf("a.csv"), output(ask));
    expectRefusal("cast cube.obj --rays - -o a.pcd", "only scan writes .pcd");
    expectRefusal("cast cube.obj --rays - -o a.xlsx", "not written as .xlsx");
    expectRefusal("info cube.obj -o a.ply", "are no points");
    expectRefusal("cast cube.obj --rays - --any --format ply", "are no points");
}

TEST_F(Arguments, RotationsApplyInTheirOrder) {
    // About x and then z, the sides 1, 2, 3 become 1, 3, 2 and then 3, 1, 2.
    const std::string words = "cube.obj --rotate 1,0,0,90 --scale 1,2,3 --rotate 0,0,1,90";
    EXPECT_EQ(vectorOf(row("info " + words)["aabb"]["max"]), Vec3(3, 1, 2));

    const cli::Command view = cli::allCommands().at(0);
    for (const char* more :
         {"", " --rotate 1,2,3,200 --move 1,2,3", " --rotate 0,0,1,-90 --rotate 1,0,0,-90"}) {
        const cli::ModelArgument model =
            cli::parseArguments(view, split(words + more, ' ')).models.at(0);
        EXPECT_TRUE(isNear(cli::readPose(model).placement().pointToWorld({4, 5, 6}),
                           cli::readPlacement(model).pointToWorld({4, 5, 6}), 1e-13));
    }
}

TEST_F(Arguments, PlacementBindsToTheModelBeforeAndIgnoresOrder) {
    const auto hits = rows(
        "cast cube.obj --move 10,0,0 --rotate 0,0,1,90 --scale 1,3,1 cube.obj --from 20,0.5,0.25 "
        "--dir -1,0,0 --all --scale 2");
    ASSERT_EQ(hits.size(), 4U);
    const std::array<std::pair<int, double>, 4> expected{{{0, 7}, {0, 13}, {1, 18}, {1, 22}}};
    for (std::size_t i = 0; i < hits.size(); ++i) {
        EXPECT_EQ(hits[i]["object"], expected[i].first);
        EXPECT_NEAR(hits[i]["distance"], expected[i].second, 1e-14);
    }
}

TEST_F(Arguments, AFileNamedTwiceIsLoadedOnce) {
    fs::create_symlink("cube.obj", "link.obj");
    fs::copy("cube.obj", "copy.obj");
    const app::Stage stage =
        cli::loadStage({.models = {{"cube.obj"}, {"link.obj"}, {"copy.obj"}}}, nullptr);
    EXPECT_EQ(stage.models()[0].collider.triangles().data(),
              stage.models()[1].collider.triangles().data());
    EXPECT_NE(stage.models()[0].collider.triangles().data(),
              stage.models()[2].collider.triangles().data());
}

TEST_F(Arguments, AModelMayComeFromStandardInput) {
    EXPECT_EQ(output("info -", contentsOf("cube.obj")), output("info cube.obj"));
    expectRefusal("cast - --rays -", "standard input already");
}

TEST_F(Arguments, TyposAreNamed) {
    expectRefusal("csat cube.obj", "did you mean cast?");
    expectRefusal("cube.obj", "kouten view cube.obj");
    expectRefusal("--threads 2 info cube.obj", "the command comes first");
    expectRefusal("cast cube.obj --form 0,0,0", "no flag --form; did you mean --from?");
    expectRefusal("cast cube.obj --direction=0,0,1", "did you mean --dir?");
    expectRefusal("scan cube.obj --fov 40", "did you mean --fov-y?");
    expectRefusal("cast cube.obj \u2014from 0,0,5 --dir 0,0,1", "long dash; type --from");
    expectRefusal("cast cube.obj --from --dir 0,0,1", "--from needs a value");
    expectRefusal("cast cube.obj --from= 0,0,1", "--from needs a value");
    expectRefusal("info cube.obj -o", "-o needs a value");
    expectRefusal("cast cube.obj --all=no", "--all takes no value");
    expectRefusal("cast cube.obj --all --all", "--all is given twice");
    expectRefusal("info cube.obj --move 1,0,0 --move 0,1,0", "--move is given twice");
    expectRefusal("info --scale 2 cube.obj", "--scale applies to the model named just before");
    expectRefusal("info", "a model is missing");
    expectRefusal("info cube.obj b.obj", "\"b.obj\" is one model too many");
    expectRefusal("info no\x1b[2J\n.obj", "no\\x1b[2J\\n.obj");
}

TEST_F(Arguments, MissingAndContradictoryFlagsAreNamed) {
    expectRefusal("cast cube.obj", "needs a ray");
    expectRefusal("cast cube.obj --from 0,0,0", "--from needs --dir");
    expectRefusal("cast cube.obj --rays - --dir 1,0,0", "--rays and --dir cannot");
    expectRefusal("cast cube.obj --rays - --all --any", "--all and --any cannot");
    expectRefusal("nearest cube.obj", "needs a point");
    expectRefusal("bounce --format csv", "--format needs --steps");
    expectRefusal("bounce --steps 1 --screenshot a.png", "--steps and --screenshot cannot");
}

TEST_F(Arguments, BadValuesAreNamedBeforeAnyModelIsLoaded) {
    const std::string cast = "cast absent.obj --from 0,0,5 --dir 0,0,-1 ";
    expectRefusal("cast absent.obj --from 0, 0, 5 --dir 0,0,1",
                  "--from \"0,\": expected 3 numbers");
    expectRefusal("cast absent.obj --from 0,y,5 --dir 0,0,1", "\"y\" is not a number");
    expectRefusal("cast absent.obj --from nan,0,5 --dir 0,0,1", "not a finite number");
    expectRefusal("cast absent.obj --from 1e51,0,5 --dir 0,0,1", "at most 1e50");
    expectRefusal("cast absent.obj --from 0,0,5 --dir 0,-0,0", "must not be zero");
    expectRefusal(cast + "--min -1", "--min \"-1\": a distance must not be negative");
    expectRefusal(cast + "--min 2 --max 1", "must not be less than --min");
    expectRefusal(cast + "--max 1,5", "with a decimal point");
    expectRefusal(cast + "other.obj --scale 1,0,1", "--scale \"1,0,1\"");
    expectRefusal(cast + "--scale 1 2 3", "\"2\" follows no flag");
    expectRefusal(cast + "--rotate 0,0,0,90", "axis");
    expectRefusal(cast + "--group 4294967296", "up to 32 bits");
    expectRefusal(cast + "--mask 4294967296", "up to 32 bits");
    expectRefusal(cast + "--threads 1.5", "whole number");
    expectRefusal(cast + "--format xml", "expected text, csv, json, npy or ply");
    expectRefusal(cast + "--tree best", "expected standard or high");
    expectRefusal("bounce absent.obj --steps 1 --dt 0", "--dt \"0\": must be above 0");
    expectRefusal("bounce absent.obj --steps -1", "--steps");
}

TEST_F(Arguments, HelpHasWorkingExamplesAndTheManualHasEveryFlag) {
    const std::string manual = contentsOf(KOUTEN_SOURCE_DIR "/docs/command-line.md");
    for (const cli::Command& command : cli::allCommands()) {
        const std::string help = output(std::string(command.name) + " --help");
        for (const cli::Flag& flag : command.flags) {
            EXPECT_NE(help.find(flag.name), std::string::npos) << flag.name;
            EXPECT_NE(manual.find(flag.name), std::string::npos) << flag.name;
        }
        EXPECT_NE(output("--help").find(command.examples.at(0)), std::string::npos);
        for (const std::string_view example : command.examples) {
            EXPECT_NO_THROW(cli::parseArguments(command, split(std::string(example), ' ')))
                << example;
        }
    }
    EXPECT_TRUE(output("--version").starts_with("kouten "));
    EXPECT_EQ(output("version"), output("--version"));
    EXPECT_EQ(output("help help"), output("--help"));
}

}  // namespace
}  // namespace kouten::test
