// One model passes another, and five tests say whether they collide. Each of the first four asks
// about a simple shape round the model, so it may raise a false alarm, but it never misses.

#include <array>
#include <numbers>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/props.h"
#include "app/samples/kit/stopwatch.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::proxies {
namespace {

enum class Test { Sphere, Box, OrientedBox, Hull, Exact };

/// The cheap tests take less time than reading the clock does.
constexpr int kRepeats = 10;

Mesh makeCrescent() {
    return makeSheet(12, 24, [](double round, double along) {
        const double turn = 2 * std::numbers::pi * std::fmod(round, 1);
        const double thickness = along * (1 - along);
        const double bend = 2.8 * (along - 0.5);
        const double reach = 1 + thickness * std::sin(turn);
        return Vec3(reach * std::sin(bend), reach * std::cos(bend) - 0.7,
                    -thickness * std::cos(turn));
    });
}

/// Proxies are fitted once, in the model's own coordinates, and placed for each test.
struct Model {
    SharedMesh mesh = share(makeCrescent());
    Sphere sphere = boundingSphere(mesh->positions);
    Aabb box = boundingBox(mesh->positions);
    Hull hull{mesh->positions};
    Obb oriented_box = orientedBoundingBox(hull);
    Collider collider{mesh->positions, mesh->triangles};
    SharedMesh hull_mesh = share({.positions = {hull.vertices().begin(), hull.vertices().end()},
                                  .triangles = {hull.triangles().begin(), hull.triangles().end()}});

    bool meets(Test test, const Placement& a, const Placement& b) const {
        switch (test) {
            case Test::Sphere:
                return collides(placed(sphere, a), placed(sphere, b));
            case Test::Box:
                return overlaps(placed(box, a), placed(box, b));
            case Test::OrientedBox:
                return collides(placed(oriented_box, a), placed(oriented_box, b));
            case Test::Hull:
                return collides(Placed(hull, a), Placed(hull, b));
            case Test::Exact:
                break;
        }
        return collides(Placed(collider, a), Placed(collider, b));
    }

    /// The shade tells the two copies apart.
    void draw(Test test, const Placement& placement, const Rgba& color, float shade,
              Frame& frame) const {
        const Line edge{.color = color, .width = 1.5F};
        const Color plain(test == Test::Exact ? color : palette::kText);
        drawSolid(mesh, placement, {plain * shade, 1}, frame);
        switch (test) {
            case Test::Sphere:
                drawOutline(placed(sphere, placement), edge, frame);
                break;
            case Test::Box:
                drawOutline(placed(box, placement), edge, frame);
                break;
            case Test::OrientedBox:
                drawOutline(placed(oriented_box, placement), edge, frame);
                break;
            case Test::Hull:
                // A little larger, or it would flicker where it lies on the model.
                drawSolid(hull_mesh, Placement().scaled(1.02).then(placement), faded(color, 0.35),
                          frame);
                break;
            case Test::Exact:
                break;
        }
    }
};

/// One test, and its own part of the picture.
struct Trial {
    Test test = Test::Exact;
    const char* name = "";
    Vec3 place{0};
    bool collides = false;
    Stopwatch cost = {};
};

class Proxies final : public Sample {
public:
    Proxies() { judge(); }

    Framing framing() const override {
        return {.bounds = {{-6.8, -3.9, -0.3}, {6.8, 3.4, 0.3}},
                .yaw = 0,
                .pitch = 0.2,
                .has_ground = false};
    }

    void step() override {
        time_ += kSampleStep;
        spin_ += spins_ ? 0.35 * kSampleStep : 0;
        judge();
    }

    void draw(Frame& frame) const override {
        for (const Trial& trial : trials_) {
            const Reading verdict = verdictOf(trial);
            model_.draw(trial.test, still().moved(trial.place), verdict.color, 0.65F, frame);
            model_.draw(trial.test, passing().moved(trial.place), verdict.color, 1, frame);
            drawCaption(trial.place - Vec3(0, 1.9, 0), verdict.label + ": " + verdict.value,
                        verdict.color, frame);
        }
    }

    SamplePanel panel() override {
        const auto shift = [this](const char* label, Key key, double by) {
            return repeating(label, key, [this, by] {
                lane_ = glm::clamp(lane_ + by, -0.5, 1.5);
                judge();
            });
        };
        SamplePanel panel{.rows = {{"Passing model",
                                    {shift("Lower", Key::J, -0.05), shift("Higher", Key::K, 0.05),
                                     toggle("Spins", Key::S, spins_)}}}};
        for (const Trial& trial : trials_) {
            panel.readings.push_back(verdictOf(trial));
            panel.readings.back().value += ", " + trial.cost.mean();
        }
        return panel;
    }

private:
    static Placement still() {
        return Placement().rotated({1, 0, 0}, 0.4).rotated({0, 0, 1}, 2.6).moved({0, -0.5, 0});
    }

    Placement passing() const {
        return Placement()
            .scaled(0.7)
            .rotated({0.3, 0.3, 1}, spin_)
            .moved({-2.05 * std::cos(0.5 * time_), lane_, 0});
    }

    void judge() {
        const Placement a = still();
        const Placement b = passing();
        for (Trial& trial : trials_) {
            trial.cost.start();
            for (int i = 0; i < kRepeats; ++i) {
                trial.collides = model_.meets(trial.test, a, b);
            }
            trial.cost.stop(kRepeats);
        }
    }

    Reading verdictOf(const Trial& trial) const {
        if (!trial.collides) {
            return {trial.name, "clear", palette::kClear};
        }
        return trials_.back().collides ? Reading{trial.name, "hit", palette::kContact}
                                       : Reading{trial.name, "false alarm", palette::kRay};
    }

    Model model_;
    std::array<Trial, 5> trials_{{{Test::Sphere, "Sphere", {-4.4, 2.2, 0}},
                                  {Test::Box, "Box", {0, 2.2, 0}},
                                  {Test::OrientedBox, "Oriented box", {4.4, 2.2, 0}},
                                  {Test::Hull, "Hull", {-2.2, -1.7, 0}},
                                  {Test::Exact, "Exact", {2.2, -1.7, 0}}}};
    double time_ = 0;
    double spin_ = 0.8;
    double lane_ = 0.4;
    bool spins_ = true;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Proxies>();
}

}  // namespace kouten::app::proxies
