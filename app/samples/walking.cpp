// A capsule makes a round of a level by move-and-slide. It only ever heads straight for its next
// goal: the stairs, the ramp, the wall and the ledge are left to moveAndSlide.

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <numbers>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::walking {
namespace {

constexpr Vec3 kUp(0, 1, 0);
constexpr double kRadius = 0.25;
constexpr double kSpeed = 1.8;
constexpr double kGravity = 9.81;
constexpr double kJumpSpeed = 3.5;

/// Seen from above: up the stairs, off the ledge, along the wall, and over the ramp.
constexpr std::array<Vec3, 6> kGoals{
    {{2.9, 0, 1.8}, {2.9, 0, -2}, {-3.6, 0, -2}, {-3.6, 0, 0}, {-3.6, 0, 1.8}, {-2, 0, 1.8}}};

std::vector<Obb> makeLevel() {
    std::vector<Obb> level{toObb({{-4.5, -0.3, -3}, {4.5, 0, 3}}),
                           toObb({{1.6, 0, -0.2}, {4, 1, 2.6}})};
    for (int step = 0; step < 4; ++step) {
        level.push_back(toObb({{0.4 * step, 0, 1}, {0.4 * (step + 1), 0.2 * (step + 1), 2.6}}));
    }
    const auto add_slanted = [&](const Vec3& half, const Vec3& axis, double angle, const Vec3& at) {
        level.push_back(
            placed(Obb{.half_extents = half}, Placement().rotated(axis, angle).moved(at)));
    };
    add_slanted({1.3, 0.45, 0.08}, kUp, 0.5, {0.2, 0.45, -2});
    add_slanted({0.7, 0.05, 0.9}, {1, 0, 0}, -0.45, {-3.6, 0.34, -0.75});
    add_slanted({0.7, 0.05, 0.9}, {1, 0, 0}, 0.45, {-3.6, 0.34, 0.83});
    return level;
}

class Walking final : public Sample {
public:
    Walking() {
        for (const Obb& block : level_) {
            world_.add({block});
        }
        move_ = moveAndSlide(world_, bodyAt({-0.4, 0, 1.8}), Vec3(0));
    }

    Framing framing() const override {
        return {.bounds = {{-4.5, -0.3, -3}, {4.5, 2, 3}}, .yaw = -0.25, .pitch = 0.6};
    }

    void step() override {
        Vec3 way = (kGoals[goal_] - move_.capsule.from) * Vec3(1, 0, 1);
        if (glm::length(way) < 0.1) {
            goal_ = (goal_ + 1) % kGoals.size();
        }
        way = walks_ && way != Vec3(0) ? glm::normalize(way) : Vec3(0);

        rise_ -= kGravity * kSampleStep;
        move_ = moveAndSlide(world_, move_.capsule, (way * kSpeed + kUp * rise_) * kSampleStep,
                             {.step_height = climbs_ ? 0.25 : 0});
        if (move_.ground || move_.hit_ceiling) {
            rise_ = 0;
        }

        if (trail_.empty() || glm::distance(foot(), trail_.back()) > 0.15) {
            trail_.push_back(foot());
        }
        if (trail_.size() > 130) {
            trail_.pop_front();
        }
    }

    void draw(Frame& frame) const override {
        for (const Obb& block : level_) {
            drawSolid(block, &block == level_.data() ? palette::kSlate : palette::kStone, frame);
        }
        drawSolid(body_, Placement().moved(foot()),
                  move_.ground ? palette::kBlue : palette::kOrange, frame);
        for (const Vec3& place : trail_) {
            frame.dots.push_back({place + 0.03 * kUp, palette::kRay, 0.025});
        }
        if (const std::optional<SweepHit>& ground = move_.ground) {
            drawRing(ground->point, ground->normal, 0.35,
                     {.color = palette::kNormal, .width = 2, .show_through = 0.6F}, frame);
        }
    }

    SamplePanel panel() override {
        const Control jump{.label = "Jump", .key = Key::J, .press = [this] {
                               rise_ = move_.ground ? kJumpSpeed : rise_;
                           }};
        const std::string ground =
            move_.ground
                ? fmt::format("{:.0f}° slope", std::acos(std::min(move_.ground->normal.y, 1.0)) *
                                                   180 / std::numbers::pi)
                : "None";
        return {
            .rows = {{"Capsule",
                      {jump, toggle("Walks", Key::S, walks_), toggle("Climbs", Key::C, climbs_)}}},
            .readings = {{"Height", fmt::format("{:.2f}", foot().y)}, {"Ground", ground}}};
    }

private:
    static Capsule bodyAt(const Vec3& foot) { return {foot + kUp * kRadius, foot + kUp, kRadius}; }

    static SharedMesh makeBody() {
        return share(makeSheet(32, 33, [](double u, double v) {
            const double latitude = std::numbers::pi * (v - 0.5);
            const double longitude = 2 * std::numbers::pi * u;
            const Capsule body = bodyAt(Vec3(0));
            return (v < 0.5 ? body.from : body.to) +
                   kRadius * Vec3(std::cos(latitude) * std::sin(longitude), std::sin(latitude),
                                  std::cos(latitude) * std::cos(longitude));
        }));
    }

    Vec3 foot() const { return move_.capsule.from - kUp * kRadius; }

    std::vector<Obb> level_ = makeLevel();
    World world_;
    SharedMesh body_ = makeBody();

    CharacterMove move_;
    double rise_ = 0;
    std::size_t goal_ = 0;
    bool walks_ = true;
    bool climbs_ = true;
    std::deque<Vec3> trail_;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Walking>();
}

}  // namespace kouten::app::walking
