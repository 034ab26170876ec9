#include "app/samples/kit/readings.h"

#include <chrono>

#include <fmt/core.h>

namespace kouten::app {
namespace {

constexpr int kLapsInMean = 30;

double clockSeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

}  // namespace

std::string withCommas(std::size_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", withCommas(count / 1000), count % 1000);
}

void Stopwatch::start() {
    started_at_ = clockSeconds();
}

void Stopwatch::stop(int repeats) {
    total_ += (clockSeconds() - started_at_) / repeats;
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
