#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

#include "app/cli/console.h"
#include "app/cli/output/output_file.h"

namespace kouten::cli {

/// One line on standard error that follows a task for as long as this object lives, and is then
/// wiped. It shows only on a terminal, and only once the task has taken a while.
class Progress {
public:
    Progress(const Console& console, std::string task);

    /// For a task that writes as it goes. On a terminal, its output is all the progress needed.
    Progress(const Console& console, std::string task, const OutputFile& output);

    /// Any thread may call these. What is never set is not shown.
    void setFraction(double fraction) { fraction_ = fraction; }

    void setCount(std::uint64_t count) { count_ = count; }

private:
    void start(int terminal);
    void show(int terminal, const std::stop_token& stop) const;
    std::string describe(int seconds) const;

    std::string task_;
    std::atomic<double> fraction_ = 0;
    std::atomic<std::uint64_t> count_ = 0;
    std::jthread painter_;
};

}  // namespace kouten::cli
