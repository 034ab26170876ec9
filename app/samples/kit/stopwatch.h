#pragma once

#include <string>

namespace kouten::app {

/// By a steady clock, from no particular moment.
double secondsNow();

/// The mean time of some work. It changes only every 30 laps, so that it can be read.
class Stopwatch {
public:
    void start();

    /// Ends a lap in which the work was done this many times.
    void stop(int repeats = 1);

    /// As in "35 ns" or "1.24 ms".
    std::string mean() const;

private:
    double started_at_ = 0;
    double total_ = 0;
    int laps_ = 0;
    double mean_ = 0;
};

}  // namespace kouten::app
