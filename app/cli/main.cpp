#include <fcntl.h>

#include <csignal>
#include <string>
#include <vector>

#include "app/cli/program.h"
#include "core/src/files/temporary_file.h"

namespace {

/// If one of the three was closed, the next file opened would take its place. Opened the wrong way
/// round, it stays an error to use.
void reserveStandardDescriptors() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(descriptor, F_GETFD) < 0) {
            ::open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    reserveStandardDescriptors();

    // A closed pipe and a file size limit then fail the write, instead of killing the program.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    kouten::removeTemporaryFilesOnSignals();

    return kouten::cli::runProgram(std::vector<std::string>(argv + 1, argv + argc), {});
}
