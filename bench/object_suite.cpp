#include "bench/object_suite.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision.h>

namespace kouten::bench {
namespace {

/// Balls 1 across, one to each 10 units of volume, so that only their number differs between runs.
class BallCloud {
public:
    explicit BallCloud(std::size_t count)
        : half_edge_(std::cbrt(10.0 * static_cast<double>(count)) / 2) {
        for (std::size_t ball = 0; ball < count; ++ball) {
            centers_.push_back(anywhere());
            ids_.push_back(world_.add({Sphere{.radius = 0.5}, {Mat3(1), centers_.back()}}));
        }
        world_.detect();
    }

    /// Returns the seconds that the world took.
    double nudgeAll() {
        for (Vec3& center : centers_) {
            center += inCube(0.05);
        }
        return secondsOf([&] {
            for (std::size_t ball = 0; ball < ids_.size(); ++ball) {
                world_.move(ids_[ball], {Mat3(1), centers_[ball]});
            }
        });
    }

    void relocateOne() {
        const std::size_t ball = engine_() % ids_.size();
        centers_[ball] = anywhere();
        world_.move(ids_[ball], {Mat3(1), centers_[ball]});
    }

    void castRay() { hits_ += getModelIntersection(world_, {anywhere(), inCube(1)}) ? 1 : 0; }

    void findOverlaps() { hits_ += getCollidingObjects(world_, Sphere{anywhere(), 1}).size(); }

    World& world() { return world_; }

    std::size_t hits() const { return hits_; }

private:
    Vec3 inCube(double half_edge) {
        std::uniform_real_distribution<double> coordinate(-half_edge, half_edge);
        return {coordinate(engine_), coordinate(engine_), coordinate(engine_)};
    }

    Vec3 anywhere() { return inCube(half_edge_); }

    std::mt19937_64 engine_{1};
    double half_edge_;
    World world_{{.threads = 1}};
    std::vector<ObjectId> ids_;
    std::vector<Vec3> centers_;
    std::size_t hits_ = 0;
};

template <typename Work>
double microsecondsEach(std::size_t times, const Work& work) {
    const double seconds = secondsOf([&] {
        for (std::size_t time = 0; time < times; ++time) {
            work();
        }
    });
    return 1e6 * seconds / static_cast<double>(times);
}

void measureFrames(const Benchmark& benchmark, BallCloud& cloud) {
    const std::size_t count = cloud.world().size();
    const std::size_t frames = std::max<std::size_t>(3, 500'000 / count);
    double moving = 0;
    double detecting = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        moving += cloud.nudgeAll();
        detecting += secondsOf([&] { cloud.world().detect(); });
    }
    const double at_rest = microsecondsEach(frames, [&] { cloud.world().detect(); });
    benchmark.note(fmt::format(
        "  a move {:.2f} us; detection {:.3g} ms after all moved, {:.3g} ms at rest; {} collisions",
        1e6 * moving / static_cast<double>(frames * count),
        1e3 * detecting / static_cast<double>(frames), at_rest / 1e3,
        cloud.world().detect().collisions.size()));
}

void measureQueries(const Benchmark& benchmark, BallCloud& cloud) {
    constexpr std::size_t kQueries = 100'000;

    const double building = secondsOf([&] { cloud.castRay(); });
    const double ray = microsecondsEach(kQueries, [&] { cloud.castRay(); });
    const double overlaps = microsecondsEach(kQueries, [&] { cloud.findOverlaps(); });

    // Enough rounds to pay for a rebuilding of the tree.
    const double in_turns = microsecondsEach(std::max(kQueries, cloud.world().size() / 2), [&] {
        cloud.relocateOne();
        cloud.castRay();
    });
    benchmark.note(fmt::format(
        "  building the tree {:.1f} ms; a ray {:.2f} us; an overlap query {:.2f} us; a jump and a "
        "ray in turns {:.2f} us; {} hits",
        1e3 * building, ray, overlaps, in_turns, cloud.hits()));
}

}  // namespace

void runObjectSuite(const Benchmark& benchmark) {
    const std::size_t most = benchmark.quick() ? 100'000 : 1'000'000;
    for (std::size_t count = 1000; count <= most; count *= 10) {
        benchmark.note(fmt::format("{} balls", count));
        BallCloud cloud(count);
        measureFrames(benchmark, cloud);
        measureQueries(benchmark, cloud);
        benchmark.note(fmt::format("  {} bytes an object", cloud.world().memoryBytes() / count));
    }
}

}  // namespace kouten::bench
