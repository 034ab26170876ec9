#include "tests/viewer/desktop.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace kouten::test {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

BackgroundProcess::BackgroundProcess(std::vector<std::string> command, const std::string& display) {
    command.insert(command.begin(), {"env", "-u", "WAYLAND_DISPLAY", "DISPLAY=" + display});
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });

    std::array<int, 2> pipe_ends{};
    if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error("cannot start a process");
    }
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(pipe_ends[1], STDOUT_FILENO);
        dup2(pipe_ends[1], STDERR_FILENO);
        execvp(arguments[0], arguments.data());
        _exit(127);
    }
    close(pipe_ends[1]);
    output_ = pipe_ends[0];
}

BackgroundProcess::~BackgroundProcess() {
    if (!status_) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
    close(output_);
}

std::string BackgroundProcess::readLine() const {
    std::string line;
    for (char letter = 0; read(output_, &letter, 1) == 1 && letter != '\n';) {
        line += letter;
    }
    return line;
}

std::optional<int> BackgroundProcess::exitStatus() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return status_;
}

long BackgroundProcess::processorTicks() const {
    std::ifstream file("/proc/" + std::to_string(id_) + "/stat");
    const std::vector<std::string> fields(std::istream_iterator<std::string>(file), {});
    return std::stol(fields.at(13)) + std::stol(fields.at(14));  // User time and system time.
}

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               "800x720x24", "-fbdir", folder_.path()},
              "") {
    // It picks a free display, and prints the number when it is ready. Warnings may come first.
    std::string said;
    for (std::string line = server_.readLine(); !line.empty(); line = server_.readLine()) {
        if (line.find_first_not_of("0123456789") == std::string::npos) {
            display_ = ":" + line;
            return;
        }
        said += " " + line;
    }
    throw std::runtime_error("Xvfb did not start:" + said);
}

std::string Desktop::xdotool(const std::string& words) const {
    std::istringstream text("xdotool " + words);
    BackgroundProcess tool({std::istream_iterator<std::string>(text), {}}, display_);
    std::string line = tool.readLine();
    if (!eventually([&] { return tool.exitStatus().has_value(); }) || tool.exitStatus() == 127) {
        throw std::runtime_error("xdotool did not run: " + line);
    }
    return line;
}

Image Desktop::screen() const {
    // An XWD file: big-endian fields, a table of 12 bytes a colour, then blue, green, red and a
    // pad.
    std::ifstream file(folder_.path() / "Xvfb_screen0", std::ios::binary);
    std::array<std::uint32_t, 25> header{};
    file.read(reinterpret_cast<char*>(header.data()), sizeof(header));
    const auto field = [&](std::size_t index) { return static_cast<int>(ntohl(header[index])); };

    Image image(field(4), field(5));
    file.seekg(field(0) + 12 * field(19));
    file.read(reinterpret_cast<char*>(image.pixels().data()),
              static_cast<std::streamsize>(image.pixels().size_bytes()));
    for (Pixel& pixel : image.pixels()) {
        pixel = {pixel[2], pixel[1], pixel[0], 255};
    }
    return image;
}

}  // namespace kouten::test
