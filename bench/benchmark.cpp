#include "bench/benchmark.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace kouten::bench {
namespace {

constexpr int kRounds = 11;
constexpr int kQuickRounds = 3;

/// The medians over the rounds of a contest.
struct Outcome {
    const Contest* contest = nullptr;
    double ratio = 0;
    double our_speed = 0;
    double peer_speed = 0;
};

Outcome hold(const Contest& contest, int rounds) {
    contest.ours();
    contest.peer();

    std::vector<double> our_speeds;
    std::vector<double> peer_speeds;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        our_speeds.push_back(contest.amount / secondsOf(contest.ours));
        peer_speeds.push_back(contest.amount / secondsOf(contest.peer));
        ratios.push_back(our_speeds.back() / peer_speeds.back());
    }
    contest.check();
    return {&contest, median(ratios), median(our_speeds), median(peer_speeds)};
}

}  // namespace

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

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
    runBesideFastest({&contest, 1});
}

void Benchmark::runBesideFastest(std::span<const Contest> contests) const {
    if (!wants(contests.front().name)) {
        return;
    }
    std::vector<Outcome> outcomes;
    for (const Contest& contest : contests) {
        outcomes.push_back(hold(contest, quick() ? kQuickRounds : kRounds));
    }
    std::ranges::sort(outcomes, {}, &Outcome::ratio);

    const auto& [contest, ratio, our_speed, peer_speed] = outcomes.front();
    if (settings_.json) {
        fmt::print(R"({{"case":"{}","ratio":{:.3f},"ours":{:.4g},"peer":{:.4g},"unit":"{}"}})"
                   "\n",
                   contest->name, ratio, our_speed, peer_speed, contest->unit);
    } else {
        fmt::print("{:<17} {:5.2f}x   Kouten {:7.2f}   peer {:7.2f} {:<7} ({})\n", contest->name,
                   ratio, our_speed, peer_speed, contest->unit, contest->peer_name);
    }
    std::fflush(stdout);

    for (const Outcome& other : std::span(outcomes).subspan(1)) {
        note(fmt::format("{}: {:.2f}x beside {}, at {:.2f} {}", contest->name, other.ratio,
                         other.contest->peer_name, other.peer_speed, contest->unit));
    }
}

void Benchmark::note(std::string_view text) const {
    fmt::print(settings_.json ? stderr : stdout, "{}\n", text);
    std::fflush(stdout);
}

}  // namespace kouten::bench
