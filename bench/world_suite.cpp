#include "bench/world_suite.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision/bounds.h>
#include <kouten/collision/broad_phase.h>
#include <kouten/core/error.h>
#ifdef KOUTEN_BENCH_OPENGL
#include <kouten/gpu.h>
#endif

#include "bench/box_tracker.h"
#include "bench/sweep_case.h"

namespace kouten::bench {
namespace {

/// The frames in one timed round of a case. Slow ones take fewer.
struct RoundLength {
    int full = BoxScene::kFramesEachWay;
    int quick = BoxScene::kFramesEachWay;

    int frames(const Benchmark& benchmark) const { return benchmark.quick() ? quick : full; }
};

BroadPhase onOneThread(BroadPhaseMethod method = BroadPhaseMethod::Grid) {
    BroadPhase broad_phase(method);
    broad_phase.setThreads(1);
    return broad_phase;
}

/// Plays a scene to our broad phase.
class OurPlayer {
public:
    explicit OurPlayer(const BoxScene& scene, BroadPhase broad_phase = onOneThread())
        : scene_(scene), broad_phase_(std::move(broad_phase)) {
        for (std::uint32_t key = 0; key < scene.boxes.size(); ++key) {
            broad_phase_.add(key, scene.boxes[key].boxAt(0));
        }
        broad_phase_.findPairs();
    }

    void play(int frames) {
        for (const int last = frame_ + frames; frame_ < last;) {
            ++frame_;
            for (std::uint32_t key = 0; key < scene_.moving_count; ++key) {
                broad_phase_.move(key, scene_.boxes[key].boxAt(frame_));
            }
            broad_phase_.findPairs();
        }
    }

    std::span<const KeyPair> pairs() { return broad_phase_.findPairs(); }

    std::vector<KeyPair> pairsBy(BroadPhaseMethod method) const {
        BroadPhase copy = broad_phase_;
        copy.setMethod(method);
        const std::span<const KeyPair> found = copy.findPairs();
        return {found.begin(), found.end()};
    }

    bool ranOnDevice() const { return broad_phase_.ranOnDevice(); }

    std::size_t bytesPerBox() const { return broad_phase_.memoryBytes() / broad_phase_.size(); }

private:
    const BoxScene& scene_;
    BroadPhase broad_phase_;
    int frame_ = 0;
};

/// Kouten and one peer, which play a scene in turns.
class Race {
public:
    Race(const BoxScene& scene, std::string peer_name, std::unique_ptr<BoxTracker> peer)
        : scene_(scene), ours_(scene), peer_name_(std::move(peer_name)), peer_(std::move(peer)) {}

    Contest contest(const std::string& name, int frames) {
        return {.name = name,
                .peer_name = peer_name_,
                .amount = static_cast<double>(frames),
                .unit = "frame/s",
                .ours = [this, frames] { ours_.play(frames); },
                .peer = [this, frames] { playPeer(frames); },
                .check = [this] { checkSamePairs(); }};
    }

private:
    void playPeer(int frames) {
        for (int i = 0; i < frames; ++i) {
            peer_->goTo(++peer_frame_);
        }
    }

    /// A peer is not timed for sorting, nor for dropping the pairs that only float brings together.
    void checkSamePairs() {
        const auto box_of = [&](std::uint32_t key) { return scene_.boxes[key].boxAt(peer_frame_); };
        std::vector<KeyPair> theirs;
        for (const auto& [a, b] : peer_->pairs()) {
            if (overlaps(box_of(a), box_of(b))) {
                theirs.push_back({std::min(a, b), std::max(a, b)});
            }
        }
        std::ranges::sort(theirs);
        if (!std::ranges::equal(ours_.pairs(), theirs)) {
            throw Error(fmt::format("Kouten lists {} pairs, and {} lists {} that are not the same",
                                    ours_.pairs().size(), peer_name_, theirs.size()));
        }
    }

    const BoxScene& scene_;
    OurPlayer ours_;
    std::string peer_name_;
    std::unique_ptr<BoxTracker> peer_;
    int peer_frame_ = 0;
};

/// Bullet is left out if its round has no frames.
void raceFastestPeer(const Benchmark& benchmark, const std::string& name, const BoxScene& scene,
                     RoundLength fcl_round, RoundLength bullet_round) {
    if (!benchmark.wants(name)) {
        return;
    }
    Race fcl(scene, "FCL", makeFclTracker(scene));
    std::vector contests{fcl.contest(name, fcl_round.frames(benchmark))};

    std::optional<Race> bullet;
    if (bullet_round.frames(benchmark) > 0) {
        bullet.emplace(scene, "Bullet", makeBulletTracker(scene));
        contests.push_back(bullet->contest(name, bullet_round.frames(benchmark)));
    }
    benchmark.runBesideFastest(contests);
}

/// The peer is the processor's grid on one thread.
void raceGrid(const Benchmark& benchmark, const std::string& name, const BroadPhase& broad_phase,
              const BoxScene& scene, RoundLength round) {
    if (!benchmark.wants(name)) {
        return;
    }
    const int frames = round.frames(benchmark);
    OurPlayer ours(scene, broad_phase);
    OurPlayer grid(scene);
    const auto check = [&] {
        if (!std::ranges::equal(ours.pairs(), grid.pairs())) {
            throw Error("two broad phases list different pairs");
        }
        if (name.starts_with("gpu") && !ours.ranOnDevice()) {
            throw Error("the GPU left this scene to the processor");
        }
    };
    benchmark.run({.name = name,
                   .peer_name = "the grid",
                   .amount = static_cast<double>(frames),
                   .unit = "frame/s",
                   .ours = [&] { ours.play(frames); },
                   .peer = [&] { grid.play(frames); },
                   .check = check});
    benchmark.note(fmt::format("{}: {} bytes a box{}, and the grid {}", name, ours.bytesPerBox(),
                               ours.ranOnDevice() ? " besides the card's" : "",
                               grid.bytesPerBox()));
}

#ifdef KOUTEN_BENCH_OPENGL
/// A frame's time has all in it: moving the boxes, both transfers, and sorting the pairs.
void raceGpuGrid(const Benchmark& benchmark) {
    if (!benchmark.wants("gpu.boxes.100k") && !benchmark.wants("gpu.boxes.1M")) {
        return;
    }
    std::shared_ptr<GridDevice> device;
    try {
        device = makeGpuGrid();
    } catch (const Error& error) {
        benchmark.note(fmt::format("gpu: left out, as {}", error.what()));
        return;
    }
    benchmark.note(fmt::format("gpu: on {}, and all cores", device->name()));

    BroadPhase broad_phase;
    broad_phase.setGridDevice(device);

    // The software driver takes seconds over a frame.
    const RoundLength round =
        device->name().starts_with("llvmpipe") ? RoundLength{1, 1} : RoundLength{10, 2};
    raceGrid(benchmark, "gpu.boxes.100k", broad_phase, evenBoxes(100'000), round);
    raceGrid(benchmark, "gpu.boxes.1M", broad_phase, evenBoxes(1'000'000), round);
}
#endif

/// Both sides move as many boxes in all, so a ratio of 1 means that time grows linearly.
void raceSmallScene(const Benchmark& benchmark, const std::string& name, std::uint32_t count,
                    RoundLength round) {
    if (!benchmark.wants(name)) {
        return;
    }
    constexpr std::uint32_t kSmallCount = 10'000;
    const BoxScene large_scene = evenBoxes(count);
    const BoxScene small_scene = evenBoxes(kSmallCount);
    OurPlayer large(large_scene);
    OurPlayer small(small_scene);

    const int frames = round.frames(benchmark);
    const auto check = [&] {
        if (!std::ranges::equal(large.pairs(), large.pairsBy(BroadPhaseMethod::Tree))) {
            throw Error("two broad phases list different pairs");
        }
    };
    benchmark.run({.name = name,
                   .peer_name = "10,000 boxes",
                   .amount = frames * (count / 1e6),
                   .unit = "Mbox/s",
                   .ours = [&] { large.play(frames); },
                   .peer = [&] { small.play(frames * static_cast<int>(count / kSmallCount)); },
                   .check = check});
    benchmark.note(fmt::format("{}: {} bytes a box", name, large.bytesPerBox()));
}

}  // namespace

void runWorldSuite(const Benchmark& benchmark) {
    raceFastestPeer(benchmark, "boxes.10k", evenBoxes(10'000), {}, {});
    raceFastestPeer(benchmark, "boxes.100k", evenBoxes(100'000), {.quick = 6}, {.quick = 6});

    // Here Bullet is several times slower than FCL, and would take most of a quick run's time.
    raceFastestPeer(benchmark, "mixed.100k", mixedBoxes(100'000), {.quick = 3},
                    {.full = 5, .quick = 0});
    runSweepCase(benchmark);
}

void runBroadPhaseSuite(const Benchmark& benchmark) {
    BoxScene calm = evenBoxes(100'000);
    calm.moving_count = 100;

    for (const auto& [name, method] : {std::pair("tree", BroadPhaseMethod::Tree),
                                       std::pair("sap", BroadPhaseMethod::SweepAndPrune)}) {
        const std::string prefix = name;
        const BroadPhase ours = onOneThread(method);
        raceGrid(benchmark, prefix + ".boxes.10k", ours, evenBoxes(10'000), {});
        raceGrid(benchmark, prefix + ".boxes.100k", ours, evenBoxes(100'000), {.quick = 6});
        raceGrid(benchmark, prefix + ".mixed.100k", ours, mixedBoxes(100'000),
                 {.full = 10, .quick = 2});
        raceGrid(benchmark, prefix + ".calm.100k", ours, calm, {});
    }
    raceSmallScene(benchmark, "growth.100k", 100'000, {.quick = 10});
    raceSmallScene(benchmark, "growth.1M", 1'000'000, {.full = 10, .quick = 2});
    raceGrid(benchmark, "threads.boxes.100k", BroadPhase(), evenBoxes(100'000), {.quick = 6});
    raceGrid(benchmark, "threads.boxes.1M", BroadPhase(), evenBoxes(1'000'000),
             {.full = 10, .quick = 1});
#ifdef KOUTEN_BENCH_OPENGL
    raceGpuGrid(benchmark);
#endif
}

}  // namespace kouten::bench
