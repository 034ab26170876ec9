#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kouten::bench {

struct Settings {
    /// Fewer rounds and smaller batches, to finish a suite within 40 seconds.
    bool quick = false;

    bool json = false;

    /// Only cases whose names start with one of these are run; all if there are none.
    std::vector<std::string> cases;
};

/// One piece of work, done by Kouten and by a peer.
struct Contest {
    std::string name;
    std::string peer_name;

    /// Speeds are reported as `amount` a second, in `unit`: 2.5 and "Mray/s" for 2.5 million rays.
    double amount = 1;
    std::string unit;

    std::function<void()> ours;
    std::function<void()> peer;

    /// Runs after the timing. It throws Error if the two answers disagree.
    std::function<void()> check;
};

/// Times contests and prints their results.
class Benchmark {
public:
    explicit Benchmark(Settings settings);

    bool quick() const { return settings_.quick; }

    /// Whether the user asked for a case, so that its setting up can be skipped if not.
    bool wants(std::string_view name) const;

    /// Warms both sides up, times them in turns, checks their answers and prints one line.
    void run(const Contest& contest) const;

    /// Runs one case beside each of several peers, and prints the line with the lowest ratio.
    void runBesideFastest(std::span<const Contest> contests) const;

    /// Prints a remark beside the results; with JSON output it goes to standard error.
    void note(std::string_view text) const;

private:
    Settings settings_;
};

inline double millions(std::size_t count) {
    return static_cast<double>(count) / 1e6;
}

/// Of at least one value.
double median(std::vector<double> values);

/// How long one call takes.
double secondsOf(const std::function<void()>& work);

}  // namespace kouten::bench
