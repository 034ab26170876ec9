// Two guns fire at two thin walls. A world is tested only now and then, so a fast ball can be in
// front of the wall at one test and behind it at the next. Sweeping its path catches it.

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/dice.h"
#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::tunnelling {
namespace {

constexpr double kRadius = 0.15;
constexpr double kReach = 4.2;
constexpr Obb kWall{.center = {0, 0.25, 0}, .half_extents = {0.02, 0.45, 1.5}};
constexpr Obb kFloor{.center = {-0.3, -0.25, 0}, .half_extents = {kReach + 0.7, 0.05, 1.7}};
constexpr Vec3 kMuzzle(-3.8, 0, -1);
constexpr Vec3 kAim(0.96, 0, 0.28);

/// Tests are this many steps apart, so that the eye can follow them.
constexpr int kStepsPerTest = 8;

constexpr PairFilter kWallFilter{.group = 1};
constexpr PairFilter kShotFilter{.group = 2, .mask = 1};

struct Shot {
    /// Where it was at each test.
    std::vector<Vec3> path;

    Vec3 direction{0};
    bool has_bounced = false;
};

/// A gun, a wall and the shots between them.
class Range {
public:
    explicit Range(bool is_continuous) : is_continuous_(is_continuous) {
        world_.add({.shape = kWall, .filter = kWallFilter});
    }

    /// Moves each shot this far, and then tests the world.
    void advance(double jump) {
        since_shot_ += jump;
        if (since_shot_ > 1.8) {
            since_shot_ = 0;
            fire();
        }
        for (auto& [id, shot] : shots_) {
            shot.path.push_back(shot.path.back() + shot.direction * jump);
            world_.move(id, Placement().moved(shot.path.back()));
        }

        // The wall came first, so it is the `a` of each collision, and the normals point from it.
        const Detection& detection = world_.detect();
        for (const SweptCollision& swept : detection.swept) {
            bounce(swept.swept, swept.hit.center, swept.hit.normal);
        }
        for (const Collision& collision : detection.collisions) {
            const Contact& contact = collision.manifold.contacts.front();
            bounce(collision.b, contact.point_a + contact.normal * kRadius, contact.normal);
        }
        retireShots();
    }

    /// `progress` is how much of the time between two tests has gone by.
    void draw(const Vec3& place, double progress, Frame& frame) const {
        const Obb gun{
            kMuzzle - 0.6 * kAim, {kAim, {0, 1, 0}, {-kAim.z, 0, kAim.x}}, {0.6, 0.2, 0.2}};
        drawSolid(placed(gun, Placement().moved(place)), palette::kSlate, frame);
        drawSolid(placed(kWall, Placement().moved(place)), palette::kStone, frame);
        drawSolid(placed(kFloor, Placement().moved(place)), {0.16, 0.18, 0.24, 1}, frame);

        for (const auto& [id, shot] : shots_) {
            const std::size_t last = shot.path.size() - 1;
            const Vec3 now = place + glm::mix(shot.path[last - 1], shot.path[last], progress);
            const Rgba color = now.x > 0          ? palette::kContact
                               : shot.has_bounced ? palette::kClear
                                                  : palette::kText;
            drawSolid(Sphere{now, kRadius}, color, frame);

            // Rings mark where the last tests saw it.
            Line trail{.to = now, .color = faded(color, 0.7), .width = 1.5F};
            for (std::size_t age = 1; age <= std::min<std::size_t>(last, 2); ++age) {
                trail.from = std::exchange(trail.to, place + shot.path[last - age]);
                frame.lines.push_back(trail);
                drawRing(trail.to, {0, 1, 0}, kRadius, trail, frame);
                trail.color.a *= 0.6F;
            }
        }
        const Reading score = tally();
        drawCaption(
            place + Vec3(0.5, 0, -1.2),
            fmt::format("Continuous detection {}\n{}", is_continuous_ ? "on" : "off", score.value),
            score.color, frame, {0, 0.8});
    }

    Reading tally() const {
        return {is_continuous_ ? "Detection on" : "Detection off",
                fmt::format("{} of {} got through", passed_, finished_),
                passed_ > 0 ? palette::kContact : palette::kClear};
    }

private:
    void fire() {
        const Vec3 direction = glm::normalize(kAim + Vec3(0, 0, dice_.roll(-0.04, 0.04)));
        const Vec3 start = kMuzzle - direction * dice_.roll(0, 1);
        const ObjectId id = world_.add({.shape = Sphere{.radius = kRadius},
                                        .placement = Placement().moved(start),
                                        .filter = kShotFilter,
                                        .swept_radius = kRadius,
                                        .motion_threshold = is_continuous_ ? kRadius : 0});
        shots_[id] = {{start}, direction};
    }

    void bounce(ObjectId id, const Vec3& center, const Vec3& normal) {
        Shot& shot = shots_.at(id);
        if (!shot.has_bounced && glm::dot(shot.direction, normal) < 0) {
            shot.has_bounced = true;
            shot.direction = glm::reflect(shot.direction, normal);
            shot.path.back() = center;
            world_.teleport(id, Placement().moved(center));
        }
    }

    void retireShots() {
        std::erase_if(shots_, [this](const auto& entry) {
            const Shot& shot = entry.second;
            const double x = shot.path.back().x;
            if (x * shot.direction.x < kReach) {
                return false;
            }
            ++finished_;
            passed_ += x > 0 ? 1 : 0;
            world_.remove(entry.first);
            return true;
        });
    }

    bool is_continuous_;
    World world_;
    std::map<ObjectId, Shot> shots_;
    Dice dice_;
    double since_shot_ = 0;
    int finished_ = 0;
    int passed_ = 0;
};

class Tunnelling final : public Sample {
public:
    Tunnelling() { start(1); }

    Framing framing() const override {
        return {.bounds = {{-5.2, -0.3, -3.6}, {4.6, 0.3, 3.6}}, .yaw = -0.1, .pitch = 0.9};
    }

    void step() override {
        steps_ = (steps_ + 1) % kStepsPerTest;
        if (steps_ == 0) {
            discrete_.advance(jump_);
            continuous_.advance(jump_);
        }
    }

    void draw(Frame& frame) const override {
        discrete_.draw({0, 0, -1.9}, 1.0 * steps_ / kStepsPerTest, frame);
        continuous_.draw({0, 0, 1.9}, 1.0 * steps_ / kStepsPerTest, frame);
    }

    SamplePanel panel() override {
        const auto speed = [this](const char* label, Key key, double jump) {
            return Control{
                .label = label, .key = key, .is_on = jump_ == jump, .press = [this, jump] {
                    start(jump);
                }};
        };
        return {.rows = {{"Speed",
                          {speed("Slow", Key::Digit1, 0.14), speed("Fast", Key::Digit2, 1),
                           speed("Faster", Key::Digit3, 2)}}},
                .readings = {{"Move between tests", fmt::format("{:.1f} radii", jump_ / kRadius)},
                             discrete_.tally(),
                             continuous_.tally()}};
    }

private:
    /// Starts afresh, with the first shots already at the far end.
    void start(double jump) {
        jump_ = jump;
        discrete_ = Range(false);
        continuous_ = Range(true);
        for (int test = 0; test * jump < 16; ++test) {
            discrete_.advance(jump);
            continuous_.advance(jump);
        }
    }

    Range discrete_{false};
    Range continuous_{true};
    double jump_ = 0;
    int steps_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Tunnelling>();
}

}  // namespace kouten::app::tunnelling
