#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <kouten/core/image.h>

#include "tests/support/scratch_folder.h"

namespace kouten::test {

/// Asks again and again, for as long as a very slow machine could need.
bool eventually(const std::function<bool()>& condition);

/// A program that runs beside the test, and is ended with this object or with the test's process.
class BackgroundProcess {
public:
    /// Its output and its errors go to one pipe. An empty display means none.
    BackgroundProcess(std::vector<std::string> command, const std::string& display);
    ~BackgroundProcess();

    BackgroundProcess(const BackgroundProcess&) = delete;
    BackgroundProcess& operator=(const BackgroundProcess&) = delete;

    /// Waits for the next line, which is empty if the output has ended.
    std::string readLine() const;

    /// Nothing while it runs, and -1 if a signal ended it.
    std::optional<int> exitStatus();

    /// The processor time that it has used, in clock ticks.
    long processorTicks() const;

private:
    pid_t id_ = -1;
    int output_ = -1;
    std::optional<int> status_;
};

/// A private X server, with a screen that can be read and a mouse and keyboard that can be worked.
class Desktop {
public:
    /// Throws if Xvfb does not start.
    Desktop();

    const std::string& display() const { return display_; }

    /// Runs xdotool with these words, and returns the first line that it prints.
    std::string xdotool(const std::string& words) const;

    Image screen() const;

private:
    ScratchFolder folder_;
    BackgroundProcess server_;
    std::string display_;
};

}  // namespace kouten::test
