#include "bench/benchmark.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

namespace kouten::bench {
namespace {

constexpr int kRounds = 11;
constexpr int kQuickRounds = 3;

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Benchmark::Benchmark(Settings settings) : settings_(std::move(settings)) {}

bool Benchmark::wants(std::string_view name) const {
    return settings_.cases.empty() ||
           std::any_of(settings_.cases.begin(), settings_.cases.end(),
                       [&](const std::string& prefix) { return name.starts_with(prefix); });
}

void Benchmark::run(const Contest& contest) const {
    if (!wants(contest.name)) {
        return;
    }
    contest.ours();
    contest.peer();

    std::vector<double> our_speeds;
    std::vector<double> peer_speeds;
    std::vector<double> ratios;
    for (int round = 0; round < (quick() ? kQuickRounds : kRounds); ++round) {
        our_speeds.push_back(contest.amount / secondsOf(contest.ours));
        peer_speeds.push_back(contest.amount / secondsOf(contest.peer));
        ratios.push_back(our_speeds.back() / peer_speeds.back());
    }
    contest.check();

    if (settings_.json) {
        fmt::print(R"({{"case":"{}","ratio":{:.3f},"ours":{:.4g},"peer":{:.4g},"unit":"{}"}})"
                   "\n",
                   contest.name, median(ratios), median(our_speeds), median(peer_speeds),
                   contest.unit);
    } else {
        fmt::print("{:<17} {:5.2f}x   Kouten {:7.2f}   peer {:7.2f} {:<7} ({})\n", contest.name,
                   median(ratios), median(our_speeds), median(peer_speeds), contest.unit,
                   contest.peer_name);
    }
    std::fflush(stdout);
}

void Benchmark::note(std::string_view text) const {
    fmt::print(settings_.json ? stderr : stdout, "{}\n", text);
    std::fflush(stdout);
}

}  // namespace kouten::bench
