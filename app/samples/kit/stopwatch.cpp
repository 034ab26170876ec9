#include "app/samples/kit/stopwatch.h"

#include <chrono>

#include <fmt/format.h>

namespace kouten::app {
namespace {

constexpr int kLapsInMean = 30;

}  // namespace

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void Stopwatch::start() {
    started_at_ = secondsNow();
}

void Stopwatch::stop(int repeats) {
    total_ += (secondsNow() - started_at_) / repeats;
    ++laps_;

    const bool is_full = laps_ % kLapsInMean == 0;
    if (is_full) {
        mean_ = total_ / kLapsInMean;
        total_ = 0;
        laps_ = kLapsInMean;
    } else if (laps_ < kLapsInMean) {
        mean_ = total_ / laps_;
    }
}

std::string Stopwatch::mean() const {
    if (laps_ == 0) {
        return "not run yet";
    }
    if (mean_ < 1e-6) {
        return fmt::format("{:.0f} ns", mean_ * 1e9);
    }
    return mean_ < 1e-4 ? fmt::format("{:.1f} µs", mean_ * 1e6)
                        : fmt::format("{:.2f} ms", mean_ * 1e3);
}

}  // namespace kouten::app
