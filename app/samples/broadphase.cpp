// Thousands of balls on a table. A broad phase lists the few pairs whose boxes overlap, and only
// those are tested as balls. All the methods find the same pairs, so the run is the same.

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include <kouten/collision.h>
#include <kouten/gpu.h>
#include <kouten/models.h>

#include "app/samples/kit/dice.h"
#include "app/samples/kit/props.h"
#include "app/samples/kit/stopwatch.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"
#include "app/stage/numbers.h"

namespace kouten::app::broadphase {
namespace {

constexpr std::uint32_t kBalls = 3000;
constexpr double kRadius = 0.05;

/// How far the centres go from the middle of the table.
constexpr Vec3 kRange(7, 0, 4);

/// A tree has as many inner nodes as there are balls, and more would hide them.
constexpr std::size_t kMostBoxesDrawn = 127;

struct Method {
    BroadPhaseMethod method = BroadPhaseMethod::Grid;
    const char* name = "";
    Key key = Key::Other;
    bool is_on_gpu = false;
    Stopwatch cost = {};
};

Aabb boxOf(const Ball& ball) {
    return {ball.position - ball.radius, ball.position + ball.radius};
}

void roll(Ball& ball) {
    ball.position += ball.velocity * kSampleStep;
    for (const int axis : {0, 2}) {
        if (std::abs(ball.position[axis]) > kRange[axis]) {
            ball.velocity[axis] = std::copysign(ball.velocity[axis], -ball.position[axis]);
        }
    }
}

/// Equal balls that run into each other trade their speeds along the line between them.
void knock(Ball& a, Ball& b) {
    const Vec3 between = b.position - a.position;
    const double closing = glm::dot(a.velocity - b.velocity, between);
    if (closing > 0 && collides(Sphere{a.position, a.radius}, Sphere{b.position, b.radius})) {
        const Vec3 traded = between * (closing / glm::dot(between, between));
        a.velocity -= traded;
        b.velocity += traded;
    }
}

/// The largest of a grid's cells or a tree's nodes.
void drawBoxes(std::vector<Aabb> boxes, std::size_t most, double opacity, Frame& frame) {
    std::ranges::sort(boxes, std::greater(),
                      [](const Aabb& box) { return glm::distance(box.min, box.max); });
    boxes.resize(std::min(boxes.size(), most));
    for (Aabb& box : boxes) {
        box.min.y = box.max.y = kRadius;
        drawOutline(box, {.color = faded(palette::kTree, opacity)}, frame);
    }
}

/// Sweep and prune keeps an interval on each axis for each ball. These are spread out to be seen.
void drawIntervals(const std::vector<Aabb>& intervals, Frame& frame) {
    Dice dice;
    for (const auto& [from, to] : intervals) {
        if (from.y == to.y) {
            const Vec3 aside =
                (from.x == to.x ? Vec3(-1, 0, 0) : Vec3(0, 0, -1)) * dice.roll(0.3, 1);
            frame.lines.push_back({from + aside, to + aside, faded(palette::kTree, 0.6)});
        }
    }
}

class Broadphase final : public Sample {
public:
    Broadphase() {
        Dice dice;
        for (std::uint32_t key = 0; key < kBalls; ++key) {
            balls_.push_back({.position = kRange * Vec3{dice.roll(-1, 1), 0, dice.roll(-1, 1)},
                              .velocity = {dice.roll(-0.5, 0.5), 0, dice.roll(-0.5, 0.5)},
                              .radius = kRadius});
            broad_phase_.add(key, boxOf(balls_.back()));
        }
        findPairs();
    }

    Framing framing() const override {
        return {.bounds = {-kRange - Vec3(1, 0.3, 1), kRange + Vec3(1, 0.3, 0.7)},
                .yaw = 0,
                .pitch = 1.25,
                .has_ground = false};
    }

    void step() override {
        for (const auto& [a, b] : pairs_) {
            knock(balls_[a], balls_[b]);
        }
        std::ranges::for_each(balls_, roll);

        chosen_->cost.start();
        for (std::uint32_t key = 0; key < kBalls; ++key) {
            broad_phase_.move(key, boxOf(balls_[key]));
        }
        findPairs();
        chosen_->cost.stop();
    }

    void draw(Frame& frame) const override {
        frame.shadows.reset();
        drawSolid(Obb{.center = {0, -0.1 - kRadius, 0}, .half_extents = kRange + 0.1},
                  {0.15, 0.17, 0.22, 1}, frame);

        std::vector<Rgba> colors(kBalls, palette::kSlate);
        for (const auto& [a, b] : pairs_) {
            colors[a] = colors[b] = palette::kOrange;
        }
        for (std::uint32_t key = 0; key < kBalls; ++key) {
            drawSolid(bead_, Placement().moved(balls_[key].position), colors[key], frame);
        }

        if (shows_structure_ && chosen_->method == BroadPhaseMethod::SweepAndPrune) {
            drawIntervals(broad_phase_.structure(), frame);
        } else if (shows_structure_ && chosen_->is_on_gpu) {
            // Its cells are hardly larger than the balls, which bold lines would hide.
            drawBoxes(broad_phase_.structure(), kBalls, 0.1, frame);
        } else if (shows_structure_) {
            drawBoxes(broad_phase_.structure(), kMostBoxesDrawn, 0.55, frame);
        }
        drawCaption({0, 0, kRange.z + 0.6},
                    fmt::format("{}: {} pairs of {}", chosen_->name, withThousands(pairs_.size()),
                                withThousands(kAllPairs)),
                    palette::kText, frame);
    }

    SamplePanel panel() override {
        SamplePanel panel{
            .rows = {{"Method", {}}, {"Show", {toggle("Structure", Key::S, shows_structure_)}}},
            .readings = {{"Balls", withThousands(kBalls)},
                         {"Possible pairs", withThousands(kAllPairs)},
                         {"Pairs found", withThousands(pairs_.size()), palette::kOrange}}};
        for (Method& method : methods_) {
            const bool is_chosen = &method == chosen_;
            panel.rows.front().controls.push_back({.label = method.name,
                                                   .key = method.key,
                                                   .is_on = is_chosen,
                                                   .press = [this, &method] { choose(method); }});
            panel.readings.push_back(
                {method.name, method.cost.mean(), is_chosen ? palette::kTree : Rgba(0)});
        }
        return panel;
    }

private:
    static constexpr std::size_t kAllPairs = std::size_t{kBalls} * (kBalls - 1) / 2;

    /// The old list does not outlast the search, even if the card fails.
    void findPairs() {
        pairs_ = {};
        pairs_ = broad_phase_.findPairs();
    }

    /// Throws Error, and keeps the method, if the GPU is chosen and there is no OpenGL 4.3.
    void choose(Method& method) {
        if (method.is_on_gpu && !gpu_) {
            gpu_ = makeGpuGrid();
        }
        chosen_ = &method;
        broad_phase_.setGridDevice(method.is_on_gpu ? gpu_ : nullptr);
        broad_phase_.setMethod(method.method);
        findPairs();
    }

    std::array<Method, 4> methods_{
        {{BroadPhaseMethod::Tree, "Tree", Key::Digit1},
         {BroadPhaseMethod::SweepAndPrune, "Sweep and prune", Key::Digit2},
         {BroadPhaseMethod::Grid, "Grid", Key::Digit3},
         {BroadPhaseMethod::Grid, "GPU grid", Key::Digit4, true}}};
    Method* chosen_ = methods_.data();
    std::shared_ptr<GridDevice> gpu_;
    BroadPhase broad_phase_{chosen_->method};
    std::span<const KeyPair> pairs_;

    std::vector<Ball> balls_;
    SharedMesh bead_ = share(makeSphere(Vec3(kRadius), 6, 4));
    bool shows_structure_ = true;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Broadphase>();
}

}  // namespace kouten::app::broadphase
