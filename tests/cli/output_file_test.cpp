#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "core/src/files/file_writer.h"
#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

using OutputFiles = Program;

TEST_F(OutputFiles, AreReplacedOnlyOnSuccessAndKeepTheirMode) {
    save("hits", "yesterday");
    fs::permissions("hits", fs::perms(0640));
    expectRefusal("cast cube.obj --rays - -o hits", "stdin:2:", "0 0 5 0 0 -1\n0 0 5\n");
    expectRefusal("cast cube.obj --rays - -o new", "no rays");
    EXPECT_EQ(contentsOf("hits"), "yesterday");
    EXPECT_EQ(fileCount(), 2);

    EXPECT_EQ(output("info cube.obj -o hits"), "");
    EXPECT_EQ(contentsOf("hits"), output("info cube.obj"));
    EXPECT_EQ(fs::status("hits").permissions(), fs::perms(0640));
    EXPECT_EQ(fileCount(), 2);
}

// A script exports its pictures while the file for its screenshot is open.
TEST_F(OutputFiles, LeaveNothingAfterASignalThoughSeveralAreOpen) {
    const auto interrupt = [] {
        std::signal(SIGTERM, SIG_DFL);
        removeTemporaryFilesOnSignals();
        const FileWriter screenshot("screenshot");
        writeWholeFile("first", "whole");
        const FileWriter second("second");
        std::raise(SIGTERM);
    };
    EXPECT_EXIT(interrupt(), ::testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(contentsOf("first"), "whole");
    EXPECT_EQ(fileCount(), 2);
}

TEST_F(OutputFiles, AreWrittenThroughLinks) {
    fs::create_directory("folder");
    fs::create_symlink("../target", "folder/link");
    output("info cube.obj -o folder/link");
    output("info cube.obj --format csv -o folder/link");
    EXPECT_TRUE(fs::is_symlink("folder/link"));
    EXPECT_EQ(contentsOf("target"), output("info cube.obj --format csv"));
}

TEST_F(OutputFiles, MayBePipesOrOpenDescriptors) {
    ASSERT_EQ(::mkfifo("pipe", 0600), 0);
    const Descriptor reader(::open("pipe", O_RDONLY | O_NONBLOCK));
    output("info cube.obj -o pipe");
    std::string bytes(4096, '\0');
    bytes.resize(::read(reader.get(), bytes.data(), bytes.size()));
    EXPECT_EQ(bytes, output("info cube.obj"));
    EXPECT_TRUE(fs::is_fifo("pipe"));

    save("log", "before\n");
    const Descriptor log(::open("log", O_WRONLY | O_APPEND));
    output(fmt::format("info cube.obj -o /dev/fd/{}", log.get()));
    EXPECT_EQ(contentsOf("log"), "before\n" + bytes);
}

TEST_F(OutputFiles, AreNeverInputsUnderAnyName) {
    const std::string model = contentsOf("cube.obj");
    fs::create_symlink("cube.obj", "soft");
    fs::create_hard_link("cube.obj", "hard");
    for (const std::string name : {"./cube.obj", "soft", "hard"}) {
        expectRefusal("info cube.obj -o " + name, "refusing to overwrite an input");
    }
    EXPECT_EQ(contentsOf("cube.obj"), model);

    save("rays", "0 0 5 0 0 -1");
    expectRefusal("cast cube.obj --rays rays -o ../work/rays", "refusing to overwrite an input");
    expectRefusal("cast cube.obj --rays - -o ../in", "(standard input)", "0 0 5 0 0 -1");

    save("t.obj", "mtllib t.mtl\nusemtl a\n" + model);
    save("t.mtl", "newmtl a\nmap_Kd t.png\n");
    save("t.png", "a texture");
    expectRefusal("info t.obj -o t.mtl", "refusing to overwrite");
    expectRefusal("info t.obj -o t.png", "refusing to overwrite");

    save("u.obj", "mtllib colours.txt\n" + model);
    save("colours.txt", "newmtl a\n");
    expectRefusal("info u.obj -o colours.txt", "refusing to overwrite");
    EXPECT_EQ(contentsOf("colours.txt"), "newmtl a\n");
}

TEST_F(OutputFiles, ThatCannotBeWrittenFailBeforeTheWork) {
    fs::create_symlink("loop", "loop");
    expectRefusal("info absent.obj -o nowhere/x", "nowhere/x: cannot make a file");
    expectRefusal("info absent.obj -o .", "Is a directory");
    expectRefusal("info absent.obj -o loop", "symbolic links");
}

}  // namespace
}  // namespace kouten::test
