// Groups and masks. The ground meets both groups of balls. Group 1 meets only the ground, so it
// passes through every ball; group 2 meets the ground and its own kind.

#include <algorithm>
#include <array>
#include <numbers>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/dice.h"
#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::filtering {
namespace {

constexpr std::size_t kBalls = 12;
constexpr double kRadius = 0.42;
constexpr double kDishRadius = 3.2;
constexpr double kDishDepth = 0.9;
constexpr double kRestitution = 0.3;
constexpr int kStepsPerToss = 60;

enum Kind : std::uint8_t { Ground, GroupOne, GroupTwo };

constexpr std::array kNames = {"Ground", "Group 1", "Group 2"};
constexpr std::array kColors = {palette::kText, palette::kOrange, palette::kBlue};

struct Body {
    ObjectId id;
    Kind kind = Ground;
    Vec3 position{0};
    Vec3 velocity{0};
};

Mesh makeDish() {
    return makeSheet(48, 10, [](double round, double out) {
        const Placement turn =
            Placement().rotated({0, -1, 0}, 2 * std::numbers::pi * std::fmod(round, 1));
        return turn.pointToWorld({kDishRadius * out, kDishDepth * out * out, 0});
    });
}

/// Moves two bodies apart, and takes away the speed at which they close. The ground stays put.
void respond(Body& a, Body& b, const Contact& contact) {
    const double a_share = a.kind == Ground ? 0 : 0.5;
    const double closing = std::max(glm::dot(a.velocity - b.velocity, contact.normal), 0.0);
    const Vec3 kick = contact.normal * (closing * (1 + kRestitution));

    // A little overlap is left, so that a resting contact does not flicker.
    const Vec3 shove = contact.normal * std::max(contact.depth - 0.02, 0.0);
    a.position -= shove * a_share;
    a.velocity -= kick * a_share;
    b.position += shove * (1 - a_share);
    b.velocity += kick * (1 - a_share);
}

class Filtering final : public Sample {
public:
    Filtering() {
        add(Ground, Placed(Collider(dish_->positions, dish_->triangles)));
        for (std::size_t i = 0; i < kBalls; ++i) {
            add(i % 3 == 0 ? GroupOne : GroupTwo, Sphere{.radius = kRadius});
            drop(bodies_.back());
        }

        // It opens with the balls already down.
        while (steps_ < 4 * kStepsPerToss + 20) {
            step();
        }
    }

    Framing framing() const override {
        return {.bounds = {{-2.9, -0.05, -2.4}, {2.9, 1.8, 3}}, .yaw = 0, .pitch = 0.6};
    }

    void step() override {
        if (++steps_ % kStepsPerToss == 0) {
            toss(bodies_[1 + steps_ / kStepsPerToss % kBalls]);
        }
        for (const Collision& collision : collisions_) {
            respond(bodies_[collision.a.index], bodies_[collision.b.index],
                    collision.manifold.contacts.front());
        }
        for (Body& ball : std::span(bodies_).subspan(1)) {
            ball.velocity +=
                (Vec3(0, -6, 0) - (ball.kind == GroupOne ? 0 : 0.7) * ball.velocity) * kSampleStep;
            ball.position += ball.velocity * kSampleStep;
            if (ball.position.y < -3) {
                drop(ball);
            }
            world_.move(ball.id, Placement().moved(ball.position));
        }
        collisions_ = world_.detect().collisions;
    }

    void draw(Frame& frame) const override {
        drawSolid(dish_, {}, {0.33, 0.37, 0.45, 1}, frame);
        for (const double out : {0.2, 0.4, 0.6, 0.8, 1.0}) {
            drawRing({0, kDishDepth * out * out + 0.01, 0}, {0, 1, 0}, kDishRadius * out,
                     {.color = faded(palette::kText, 0.25)}, frame);
        }
        for (const Body& ball : std::span(bodies_).subspan(1)) {
            const Rgba color = faded(kColors[ball.kind], ball.kind == GroupOne ? 0.6 : 1);
            drawSolid(Sphere{ball.position, kRadius}, color, frame);
        }
        for (const Collision& collision : collisions_) {
            const Contact& contact = collision.manifold.contacts.front();
            frame.lines.push_back({.from = contact.point_a,
                                   .to = contact.point_a + contact.normal * 0.3,
                                   .color = palette::kText,
                                   .width = 1.5F,
                                   .arrowhead = 7,
                                   .show_through = 0.6F});
            frame.dots.push_back({.center = contact.point_a,
                                  .color = palette::kContact,
                                  .pixel_radius = 4,
                                  .show_through = 1});
        }
        drawCaption({-0.1, 0.7, 3.3}, describe(GroupOne), kColors[GroupOne], frame, {1, 1});
        drawCaption({0.1, 0.7, 3.3}, describe(GroupTwo), kColors[GroupTwo], frame, {0, 1});
    }

    SamplePanel panel() override {
        SamplePanel panel{
            .rows = {{"Group 1 meets",
                      {rule(GroupOne, Ground, Key::Q), rule(GroupOne, GroupOne, Key::W),
                       rule(GroupOne, GroupTwo, Key::E)}},
                     {"Group 2 meets",
                      {rule(GroupTwo, Ground, Key::A), rule(GroupTwo, GroupTwo, Key::D)}}},
            .readings = {{"Contacts", std::to_string(collisions_.size())}}};
        for (const Kind kind : {Ground, GroupOne, GroupTwo}) {
            panel.readings.push_back({kNames[kind],
                                      fmt::format("group {:03b}, mask {:03b}", filters_[kind].group,
                                                  filters_[kind].mask),
                                      kColors[kind]});
        }
        return panel;
    }

private:
    /// Nothing is ever removed, so an object's index in the world is its index in `bodies_`.
    void add(Kind kind, const Shape& shape) {
        bodies_.push_back({world_.add({.shape = shape, .filter = filters_[kind]}), kind});
    }

    void drop(Body& ball) {
        ball.position = {dice_.roll(-1.8, 1.8), dice_.roll(2, 2.5), dice_.roll(-1.8, 1.8)};
        ball.velocity = Vec3(0);
    }

    /// Keeps things moving, and aims well within the dish.
    void toss(Body& ball) {
        const Vec3 target{dice_.roll(-1.5, 1.5), ball.position.y, dice_.roll(-1.5, 1.5)};
        ball.velocity = 0.6 * (target - ball.position) + Vec3(0, 4.2, 0);
    }

    /// Lets two kinds meet, or stops them. Each must be in the other's mask.
    Control rule(Kind a, Kind b, Key key) {
        const auto flip = [this, a, b] {
            filters_[a].mask ^= filters_[b].group;
            filters_[b].mask ^= a == b ? 0 : filters_[a].group;
            for (const Body& body : bodies_) {
                world_.setFilter(body.id, filters_[body.kind]);
            }
            collisions_ = world_.detect().collisions;
        };
        return {.label = kNames[b],
                .key = key,
                .is_on = filters_[a].admits(filters_[b]),
                .press = flip};
    }

    std::string describe(Kind kind) const {
        std::string others;
        for (const Kind other : {Ground, GroupOne, GroupTwo}) {
            if (filters_[kind].admits(filters_[other])) {
                others += fmt::format("{}{}", others.empty() ? "" : ", ", kNames[other]);
            }
        }
        return fmt::format("{} meets: {}", kNames[kind], others.empty() ? "nothing" : others);
    }

    std::array<PairFilter, 3> filters_{{{.group = 0b001, .mask = 0b110},
                                        {.group = 0b010, .mask = 0b001},
                                        {.group = 0b100, .mask = 0b101}}};
    SharedMesh dish_ = share(makeDish());
    World world_{{.threads = 1}};
    std::vector<Body> bodies_;
    std::vector<Collision> collisions_;
    Dice dice_;
    std::size_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Filtering>();
}

}  // namespace kouten::app::filtering
