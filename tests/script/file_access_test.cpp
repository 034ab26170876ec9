#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

class FileAccess : public ::testing::Test {
public:
    /// What a script in a folder of its own prints, and then its error.
    std::string run(const std::string& source, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), folder.write("main.vcssl", source));
        const CommandOutcome outcome = runCommand(flags);
        return outcome.out + outcome.err;
    }

    ScratchFolder folder;
    ScratchFolder elsewhere;
};

TEST_F(FileAccess, ReadsRowsAsTheModeSays) {
    folder.write("a.txt",
                 "\xEF\xBB\xBF"
                 " 1\t 2.5 \r\n\r\n\"x,y\",\rlast");
    EXPECT_EQ(run(R"(
        int f = open("a.txt", READ_TSV); float row[] = readln(f);
        println(countln(f), row, length(readln(f), 0)); close(f);
        f = open("a.txt", "rcsv"); readln(f); readln(f); println(readln(f) + "|");
        string last = readln(f); println(last, length(readln(f), 0));)"),
              "4\t1.0\t2.5\t0\n\"x|\ty\"|\t|\nlast\t0\n");
}

TEST_F(FileAccess, WritesAndAppendsEvenIfNeverClosed) {
    EXPECT_EQ(run(R"(
        int f = open("a.csv", WRITE_CSV); int row[] = {1, 2}; writeln(f, "n", row, 0.5); close(f);
        writeln(open("a.csv", APPEND_TSV), row); write(open("a.csv", APPEND), row, true); exit();)"),
              "");
    EXPECT_EQ(bytesIn(folder.path() / "a.csv"), "n,1,2,0.5\n1\t2\n12true");
}

TEST_F(FileAccess, HonoursAnEncoding) {
    EXPECT_EQ(run(R"(
        write(open("a", WRITE, "Shift_JIS"), "表"); print(readln(open("a", READ, "Shift_JIS")));
        int f = open("b", WRITE, "UTF-16"); write(f, "交"); write(f, "点"); print(load("b"));)"),
              "表交点");
    EXPECT_EQ(bytesIn(folder.path() / "a"), "\x95\x5C");
}

TEST_F(FileAccess, KnowsPathsAndFolders) {
    std::filesystem::create_directory(folder.path() / "data");
    EXPECT_EQ(
        run(R"(import File;
        println(exists("data"), isdir("main.vcssl"), exists("none"), listdir("."));
        println(getFileName("a\\b/c.txt"), getFilePath("../x", "data"));)"),
        "true\tfalse\tfalse\tdata\tmain.vcssl\nc.txt\t" + (folder.path() / "x").string() + "\n");
}

TEST_F(FileAccess, AFailureNamesTheLineAndTheCause) {
    for (const ScriptCase& one : std::initializer_list<ScriptCase>{
             {R"(open("none", READ);)", "none: cannot read: No such file"},
             {R"(open("none/a", WRITE);)", "none/a: cannot write: No such file"},
             {R"(load(".");)", "cannot read: Is a directory"},
             {R"(open("a", "rw");)", "\"rw\" is no mode"},
             {R"(open("a", WRITE, "runes");)", "\"runes\" is not known"},
             {R"(write(open("a", WRITE, "ASCII"), "é");)", "ASCII lacks a character"},
             {R"(readln(open("a", WRITE));)", "opened for writing"},
             {R"(write(open("main.vcssl", READ), 1);)", "opened for reading"},
             {R"(int f = open("a", WRITE); close(f); close(f);)", "file 1 has been closed"},
             {R"(write(open("/dev/full", WRITE), 1);)", "No space left"}}) {
        const std::string message = run(std::string("\n") + one.source, {"--allow-write", "/dev"});
        EXPECT_NE(message.find("main.vcssl:2: "), std::string::npos) << message;
        EXPECT_NE(message.find(one.expected), std::string::npos) << message;
    }
}

TEST_F(FileAccess, WritesElsewhereOnlyIfAllowed) {
    const std::filesystem::path kept = elsewhere.write("kept", "old");
    std::filesystem::create_directory_symlink(elsewhere.path(), folder.path() / "door");
    std::filesystem::create_symlink(kept, folder.path() / "link");
    std::filesystem::create_symlink(elsewhere.path() / "new", folder.path() / "dangling");
    const auto writing = [](const std::string& path) {
        return "write(open(\"" + path + "\", WRITE), 1);";
    };

    const std::string round_about = "../" + elsewhere.path().filename().string() + "/kept";
    for (const std::string& path :
         std::vector<std::string>{kept, round_about, "door/kept", "door/new", "link"}) {
        EXPECT_NE(run(writing(path)).find("--allow-write"), std::string::npos) << path;
    }
    for (const char* path : {"dangling", "none/../door/kept"}) {
        EXPECT_NE(run(writing(path)).find("cannot write"), std::string::npos) << path;
    }
    EXPECT_EQ(bytesIn(kept), "old");
    EXPECT_FALSE(std::filesystem::exists(elsewhere.path() / "new"));

    EXPECT_EQ(run(writing("link"), {"--allow-write", elsewhere.path()}), "");
    EXPECT_EQ(bytesIn(kept), "1");
}

}  // namespace
}  // namespace kouten::test
