#include "app/cli/output/progress.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "app/stage/numbers.h"
#include "core/src/files/descriptor.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

constexpr std::chrono::milliseconds kQuietTime(700);
constexpr std::chrono::milliseconds kRepaintTime(200);
constexpr std::string_view kWipeLine = "\r\x1b[K";

// A line that wrapped could not be wiped.
constexpr std::string_view kWrapOff = "\x1b[?7l";
constexpr std::string_view kWrapOn = "\x1b[?7h";

}  // namespace

Progress::Progress(const Console& console, std::string task) : task_(std::move(task)) {
    start(console.err);
}

Progress::Progress(const Console& console, std::string task, const OutputFile& output)
    : task_(std::move(task)) {
    if (!output.isTerminal()) {
        start(console.err);
    }
}

void Progress::start(int terminal) {
    if (isTerminal(terminal)) {
        painter_ =
            std::jthread([this, terminal](const std::stop_token& stop) { show(terminal, stop); });
    }
}

void Progress::show(int terminal, const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopping;
    const auto stops_within = [&](std::chrono::milliseconds time) {
        return stopping.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
    };

    const auto began = std::chrono::steady_clock::now();
    if (stops_within(kQuietTime)) {
        return;
    }
    do {
        const auto elapsed = std::chrono::steady_clock::now() - began;
        const auto seconds = std::chrono::round<std::chrono::seconds>(elapsed).count();
        writeAll(terminal, fmt::format("{}{}{}{}", kWipeLine, kWrapOff,
                                       describe(static_cast<int>(seconds)), kWrapOn));
    } while (!stops_within(kRepaintTime));
    writeAll(terminal, kWipeLine);
}

std::string Progress::describe(int seconds) const {
    std::string line = printable(task_) + ": ";
    if (const double fraction = fraction_; fraction > 0) {
        line += fmt::format("{}%, ", static_cast<int>(100 * fraction));
    }
    if (const std::uint64_t count = count_; count > 0) {
        line += app::withThousands(count) + " done, ";
    }
    return line + fmt::format("{} s", seconds);
}

}  // namespace kouten::cli
