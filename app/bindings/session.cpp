#include "app/bindings/session.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/graphics3d/context.h>
#include <kouten/graphics3d/program.h>

#include "app/bindings/libraries.h"
#include "core/src/platform/system.h"

namespace kouten::bindings {
namespace {

graphics3d::RunOptions runOptionsOf(const SessionOptions& session, const script::Host& host) {
    graphics3d::RunOptions options{.headless = session.screenshot || session.frames,
                                   .frames = session.frames,
                                   .arguments = host.arguments,
                                   .warn = host.warn};
    if (session.size) {
        options.size = {(*session.size)[0], (*session.size)[1]};
    }
    return options;
}

void sleepAmongEvents(std::int64_t milliseconds) {
    constexpr std::int64_t kLongest = std::numeric_limits<int>::max();
    graphics3d::sleep(static_cast<int>(std::min(milliseconds, kLongest)));
}

std::size_t usualMemoryLimit() {
    constexpr std::size_t kMostBytes = std::size_t{8} << 30;
    return std::min(physicalMemoryBytes() / 2, kMostBytes);
}

/// Allocations seldom fail: the system kills a process that has taken too much. So a script that
/// makes models or pictures without end is stopped first, at the line that makes them.
std::function<void(const script::Signature&)> guardAgainstLeaks(std::size_t limit) {
    return [limit, start = peakMemoryBytes()](const script::Signature& signature) {
        if (signature.name.starts_with("new") && peakMemoryBytes() - start > limit) {
            throw Error(fmt::format(
                "{}: out of memory: the script has taken {} MiB; delete what it no longer needs",
                signature.name, limit >> 20));
        }
    };
}

}  // namespace

SessionResult runSession(const std::filesystem::path& path, std::string_view bytes,
                         script::Options options, const SessionOptions& session) {
    SessionResult result;
    options.libraries = {graphicsLibrary(), graphics3dLibrary(), graphics2dLibrary(),
                         guiLibrary(),      frameworkLibrary(),  oldFrameworkLibrary()};
    options.host.sleep = sleepAmongEvents;
    options.host.time = graphics3d::time;
    options.host.exit = graphics3d::exitProgram;
    options.before_call = guardAgainstLeaks(session.memory_bytes.value_or(usualMemoryLimit()));
    options.supervise = [&](script::Runtime& runtime, const std::function<void()>& run) {
        const graphics3d::Context context;
        graphics3d::setRunOptions(runOptionsOf(session, runtime.host()));
        connectEventHandlers(runtime);
        result.status = graphics3d::runProgram(run);
        if (session.screenshot) {
            result.picture = graphics3d::lastPicture();
        }
    };
    script::runScript(path, bytes, options);
    return result;
}

}  // namespace kouten::bindings
