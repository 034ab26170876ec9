#include <unistd.h>

#include <array>
#include <csignal>

#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

TEST(RunCommand, PrintsWhatTheOriginalDid) {
    EXPECT_EQ(runCommand({script_data / "language.vcssl"}).out,
              bytesIn(script_data / "language.expected"));
}

TEST(RunCommand, PassesArgumentsAndTheStatus) {
    const ScratchFolder folder;
    folder.write("Beside.vcssl", "const int STATUS = 7;");
    const std::string path = folder.write(
        "a.vcssl", "import Beside; void main(string args[]) { print(args); exit(STATUS); }");
    const CommandOutcome outcome = runCommand({path, "one", "-2", "--", "--help"});
    EXPECT_EQ(outcome.out, "one\t-2\t--help");
    EXPECT_EQ(outcome.status, 7);
    EXPECT_EQ(runCommand({"-"}, "exit(256);").status, 255);
}

TEST(RunCommand, AsksOnTheConsoleAndKeepsTime) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.vcssl", R"(
        int n = input("Count?");
        int start = time();
        sleep(20);
        print(n + 1, input("Name?", "none"), confirm("Sure?"), time() - start >= 20);
        input("More?");)");
    const CommandOutcome outcome = runCommand({path}, "41\r\n\ny");
    EXPECT_EQ(outcome.out, "42\tnone\ttrue\ttrue");
    EXPECT_EQ(outcome.err, "Count?\nName? [none]\nSure? [y/N]\nMore?\nkouten: " + path +
                               ":6: the input ended before an answer to \"More?\"\n");
    EXPECT_EQ(outcome.status, 2);
}

TEST(RunCommand, RefusesWhatIsNoScript) {
    const ScratchFolder folder;
    EXPECT_EQ(runCommand({}).err, "kouten: a script is missing: kouten run SCRIPT.vcssl\n");
    EXPECT_EQ(runCommand({folder.path() / "gone.vcssl"}).status, 2);
    EXPECT_EQ(runCommand({"/dev/zero"}).err,
              "kouten: /dev/zero: a script may hold at most 16 MiB\n");
}

TEST(RunCommand, StopsAStringThatDoubles) {
    EXPECT_EQ(runCommand({"-"}, "string s = 1;\nwhile (true) { s = s + s; }").err,
              "kouten: stdin:2: out of memory: a string may take 64 MiB\n");
}

TEST(RunCommand, EndsQuietlyWhenItsReaderLeaves) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    ::close(ends[0]);
    const Descriptor out(ends[1]);

    const ScratchFolder folder;
    const std::vector<std::string> words{"run",
                                         folder.write("a.vcssl", "while (true) { print(1); }")};
    EXPECT_EQ(cli::runProgram(words, {.out = out.get()}), 0);
}

}  // namespace
}  // namespace kouten::test
