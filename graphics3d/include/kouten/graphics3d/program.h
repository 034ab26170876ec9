#pragma once

// How a program is run, in a window or without one, and the calls of the library `System` that
// must know which.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <kouten/core/image.h>

namespace kouten::graphics3d {

/// With `headless` or `frames`, a loop cannot wait for ever. One that makes 300 calls of sleep,
/// paintComponent or paintGraphics3D and gets no nearer to its last frame has its windows closed,
/// and is ended after 300 more. A program that has painted but has no window is ended, with a
/// warning, after 300 such calls of sleep.
struct RunOptions {
    struct Size {
        int width = 0;
        int height = 0;
    };

    /// Opens no real window and never waits: `sleep` only moves the clock on, so runs repeat.
    /// Nobody is there to close a window, so unless `frames` is set that is done after one frame:
    /// one update of the framework, or else the first `sleep` that follows a paint.
    bool headless = false;

    /// Ends the framework after so many updates. A program without the framework has its windows
    /// closed when a renderer has painted so often, and is ended if that one paints again.
    std::optional<std::uint64_t> frames = {};

    /// Stands in for the sizes that the program gives its windows and pictures.
    std::optional<Size> size = {};

    /// For getMainArgument.
    std::vector<std::string> arguments = {};

    /// Is told of what is amiss but does not stop the program, such as a missing texture.
    std::function<void(const std::string& warning)> warn = {};
};

/// For the current context. Call it before the program makes anything.
void setRunOptions(RunOptions options);

/// Calls `program`, and then handles events until no window is open. Returns the status given to
/// exitProgram, or 0. Whatever else is thrown passes through.
int runProgram(const std::function<void()>& program);

/// Unwinds the stack up to runProgram or runFramework. It is no std::exception, so that handlers
/// of errors let it pass. Besides exitProgram, the calls that a loop is made of throw it (sleep,
/// paintComponent, paintWindow and paintGraphics3D) when its windows are gone or its frames are up.
struct ProgramExit {
    int status = 0;
};

/// The original's `exit`. Throws ProgramExit.
[[noreturn]] void exitProgram(int status = 0);

/// Waits, and handles events meanwhile.
void sleep(int milliseconds);

/// Milliseconds since the context was made.
std::int64_t time();

/// What the window that was painted last shows or showed. Without one, what a renderer painted
/// last. Nothing if neither has happened.
std::optional<Image> lastPicture();

}  // namespace kouten::graphics3d
