// What only the real program can show: signals, pipes, terminals and a full disk.

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

using Process = Program;

/// Only a failing test waits this long.
constexpr int kTimeoutMilliseconds = 60'000;

/// Reads until `ending` has come, or nothing more does.
std::string readUntil(int descriptor, std::string_view ending) {
    std::string text;
    pollfd request{.fd = descriptor, .events = POLLIN};
    for (char c = 0; !text.ends_with(ending) && ::poll(&request, 1, kTimeoutMilliseconds) > 0 &&
                     ::read(descriptor, &c, 1) == 1;) {
        text += c;
    }
    return text;
}

/// The program between two pipes, run by a shell, with its standard error in ../err.
class Child {
public:
    explicit Child(const std::string& words) {
        std::array<int, 2> in{};
        std::array<int, 2> out{};
        EXPECT_TRUE(::pipe2(in.data(), O_CLOEXEC) == 0 && ::pipe2(out.data(), O_CLOEXEC) == 0);
        const Descriptor its_input(in[0]);
        const Descriptor its_output(out[1]);
        input = Descriptor(in[1]);
        output = Descriptor(out[0]);

        const std::string line = "exec 2>../err '" KOUTEN_PROGRAM "' " + words;
        id_ = ::fork();
        if (id_ == 0) {
            std::signal(SIGINT, SIG_DFL);
            ::dup2(its_input.get(), STDIN_FILENO);
            ::dup2(its_output.get(), STDOUT_FILENO);
            ::execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
            ::_exit(127);
        }
    }

    std::string ask(std::string_view line) const {
        writeAll(input.get(), line);
        return readUntil(output.get(), "\n");
    }

    void send(int signal) const { ::kill(id_, signal); }

    /// The exit status, or minus the signal that ended it.
    int finish() const {
        int status = 0;
        ::waitpid(id_, &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }

    Descriptor input;
    Descriptor output;

private:
    pid_t id_;
};

TEST_F(Process, AnswersEachLineWhileItsInputStaysOpen) {
    for (const std::string threads : {"1", "2"}) {
        const Child child("cast cube.obj --rays - --any --format json --threads " + threads);
        for (int ray = 0; ray < 20; ++ray) {
            ASSERT_EQ(child.ask("0 0 5 0 0 -1\n"),
                      fmt::format("{{\"ray\":{},\"hit\":true}}\n", ray));
        }
        EXPECT_EQ(child.ask("0 0 5\n"), "");
        EXPECT_EQ(child.finish(), 2);
    }
}

TEST_F(Process, EndsQuietlyWhenItsReaderLeaves) {
    Child child("bounce --classic --steps 1e12");
    EXPECT_NE(readUntil(child.output.get(), "\n"), "");
    child.output.close();
    EXPECT_EQ(child.finish(), 0);
    EXPECT_EQ(contentsOf("../err"), "");
}

TEST_F(Process, ReportsOutputThatCannotBeWritten) {
    EXPECT_EQ(Child("info cube.obj >/dev/full").finish(), 2);
    EXPECT_EQ(contentsOf("../err"),
              "kouten: standard output: cannot write: No space left on device\n");
    EXPECT_EQ(Child("info cube.obj >&-").finish(), 2);
    EXPECT_EQ(Child("info cube.obj >>cube.obj").finish(), 2);
}

TEST_F(Process, WritesToStandardOutputByName) {
    save("log", "before\n");
    EXPECT_EQ(Child("info cube.obj -o /dev/stdout >>log").finish(), 0);
    EXPECT_EQ(contentsOf("log"), "before\n" + output("info cube.obj"));
}

TEST_F(Process, CountsBinaryRowsWhereItCannotGoBack) {
    const std::string bounce = "bounce --steps 3000 --format npy";
    const Child child(bounce);
    EXPECT_TRUE(readUntil(child.output.get(), "never") == output(bounce));
    EXPECT_EQ(child.finish(), 0);

    save("log", "before\n");
    EXPECT_EQ(Child(bounce + " >>log").finish(), 0);
    EXPECT_TRUE(contentsOf("log") == "before\n" + output(bounce));
}

TEST_F(Process, LeavesTheOldFileAndNoOtherWhenInterrupted) {
    save("hits", "yesterday");
    for (const int signal : {SIGINT, SIGTERM}) {
        const Child child("cast cube.obj --rays - -o hits");
        for (int waited = 0; fileCount() < 3 && waited < kTimeoutMilliseconds; ++waited) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        child.send(signal);
        EXPECT_EQ(child.finish(), -signal);
        EXPECT_EQ(fileCount(), 2);
        EXPECT_EQ(contentsOf("hits"), "yesterday");
    }
}

TEST_F(Process, ShowsProgressOnATerminalAndWipesIt) {
    const Descriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (!terminal.isOpen() || ::grantpt(terminal.get()) != 0 || ::unlockpt(terminal.get()) != 0) {
        GTEST_SKIP() << "there are no pseudo-terminals";
    }
    Child child(
        fmt::format("cast cube.obj --rays - --format json 2>{}", ::ptsname(terminal.get())));
    EXPECT_NE(child.ask("0 0 5 0 0 -1\n"), "");
    EXPECT_TRUE(readUntil(terminal.get(), "rays: 1 done").ends_with("rays: 1 done"));
    child.input.close();
    EXPECT_TRUE(readUntil(terminal.get(), "never").ends_with("\r\x1b[K"));
    EXPECT_EQ(child.finish(), 0);
}

}  // namespace
}  // namespace kouten::test
