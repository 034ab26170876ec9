#include "app/viewer/bounce_player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <kouten/collision/ray_queries.h>
#include <kouten/models/shapes.h>

#include "app/samples/marks.h"

namespace kouten::app {
namespace {

/// Keeps the window alive when steps are absurdly short.
constexpr int kMostStepsAtOnce = 20'000;

/// In seconds. The trail's dots are even in time, so their spacing shows the speed.
constexpr double kTrailInterval = 0.09;
constexpr double kTrailDuration = 1.1;

/// The least size of the ball in the picture, so that it is never lost in a large scene.
constexpr float kLeastBallPixels = 2.5F;

/// A ball lies still if it moves by less than this share of its radius in a second.
constexpr double kStillShare = 1e-6;

/// How far down a ball is lost, in sizes of the scene.
constexpr double kLostDepth = 5;

constexpr Color kBallColor(1, 0.56, 0.16);

}  // namespace

BouncePlayer::BouncePlayer(Stage stage, const BounceSettings& settings)
    : stage_(std::move(stage)),
      settings_(settings),
      state_(startBounce(settings)),
      next_state_(stepBounce(stage_, settings, state_)),
      sphere_(std::make_shared<const Mesh>(makeSphere())) {}

void BouncePlayer::setStage(const Stage& stage) {
    next_state_ = stepBounce(stage, settings_, state_);
    stage_ = stage;
}

bool BouncePlayer::isOver() const {
    const auto is_here = [&](const BounceState& other) {
        return glm::distance(other.position, state_.position) <= kStillShare * settings_.radius;
    };
    return isLost() || (state_.time > kTrailDuration && is_here(next_state_) &&
                        std::ranges::all_of(trail_, is_here) &&
                        glm::length(state_.velocity) <= kStillShare * settings_.radius);
}

bool BouncePlayer::isLost() const {
    const Aabb& bounds = stage_.scene().bounds();
    const double reach = glm::distance(bounds.min, bounds.max) +
                         glm::distance(bounds.min, settings_.from) + settings_.radius;
    const Vec3& gravity = settings_.gravity;
    return glm::dot(state_.velocity, gravity) > 0 &&
           glm::dot(state_.position - bounds.min, gravity) >
               kLostDepth * reach * glm::length(gravity);
}

void BouncePlayer::step() {
    state_ = next_state_;
    next_state_ = stepBounce(stage_, settings_, state_);

    if (trail_.empty() || state_.time - trail_.back().time >= kTrailInterval) {
        trail_.push_back(state_);
    }
    while (state_.time - trail_.front().time > kTrailDuration) {
        trail_.pop_front();
    }
}

void BouncePlayer::advance(double seconds) {
    since_step_ += seconds;
    for (int steps = 0; since_step_ >= settings_.dt && steps < kMostStepsAtOnce; ++steps) {
        step();
        since_step_ -= settings_.dt;
    }
    since_step_ = std::fmod(since_step_, settings_.dt);
}

Vec3 BouncePlayer::position() const {
    // The classic point moves in a straight line within a step; the ball flies on, and may bounce.
    if (settings_.classic || since_step_ == 0) {
        return state_.position +
               (next_state_.position - state_.position) * (since_step_ / settings_.dt);
    }
    BounceSettings part_step = settings_;
    part_step.dt = since_step_;
    return stepBounce(stage_, part_step, state_).position;
}

std::vector<Vec3> BouncePlayer::outline() const {
    return cornersOf({settings_.from - settings_.radius, settings_.from + settings_.radius});
}

void BouncePlayer::draw(Frame& frame) const {
    const Vec3 center = position();
    drawTrail(frame);
    drawFootprint(center, frame);

    Dot dot{.center = center, .color = {kBallColor, 1}, .pixel_radius = kLeastBallPixels};
    if (settings_.classic) {
        // A flat dot, as in the guide, which still shows once it has sunk.
        dot.radius = settings_.radius;
        dot.show_through = 0.35F;
    } else {
        const Material glossy{.diffuse = kBallColor,
                              .specular = Color(0.8F),
                              .emission = kBallColor * 0.36F,
                              .shininess = 60};
        const Placement placement = Placement().scaled(settings_.radius).moved(center);
        frame.surfaces.push_back({.mesh = sphere_, .instances = {{placement}}, .material = glossy});
    }
    frame.dots.push_back(dot);
}

void BouncePlayer::drawTrail(Frame& frame) const {
    for (const BounceState& past : trail_) {
        const double freshness = std::max(1 - (time() - past.time) / kTrailDuration, 0.0);
        frame.dots.push_back({.center = past.position,
                              .color = {kBallColor, 0.75 * freshness},
                              .radius = settings_.radius * (0.2 + 0.35 * freshness)});
    }
}

/// A ring on the surface under the ball, which closes in as the ball comes down.
void BouncePlayer::drawFootprint(const Vec3& center, Frame& frame) const {
    const Vec3 down = settings_.classic ? Vec3(0, -1, 0) : settings_.gravity;
    if (down == Vec3(0) || !isValidPoint(center)) {
        return;
    }
    if (const auto hit =
            getModelIntersection(stage_.scene(), {.origin = center, .direction = down})) {
        const double widening = 1 + 2 * hit->distance / (hit->distance + 10 * settings_.radius);
        drawRing(hit->point, hit->normal, settings_.radius * widening,
                 {.color = {kBallColor, 1}, .width = 1.5F}, frame);
    }
}

}  // namespace kouten::app
