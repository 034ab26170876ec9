// A figure feels its way with short rays, and has no collision shape at all. One ray finds the
// ground, and a ring of whiskers finds the walls, which push it back along their normals.

#include <algorithm>
#include <array>
#include <deque>
#include <numbers>

#include <fmt/format.h>

#include <kouten/collision.h>
#include <kouten/models.h>

#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::probes {
namespace {

constexpr Vec3 kUp(0, 1, 0);
constexpr double kWalkingSpeed = 1.3;
constexpr double kHipHeight = 0.4;
constexpr double kWhiskerReach = 0.6;

/// Enough that no wall fits between two of their tips.
constexpr int kWhiskers = 16;

constexpr Probe kGroundProbe{.origin = {0, kHipHeight, 0}, .direction = -kUp, .reach = 2};

constexpr std::array<Aabb, 6> kWalls{{{{-4.3, -0.5, -3.3}, {4.3, 0.8, -3}},
                                      {{-4.3, -0.5, 3}, {4.3, 0.8, 3.3}},
                                      {{-4.3, -0.5, -3}, {-4, 0.8, 3}},
                                      {{4, -0.5, -3}, {4.3, 0.8, 3}},
                                      {{-1.7, -0.5, -3}, {-1.4, 0.8, -0.4}},
                                      {{1.5, -0.5, -0.9}, {1.8, 0.8, 1.1}}}};

Mesh makeTerrain() {
    Mesh terrain = makeSheet(40, 30, [](double u, double v) {
        const double x = 8 * u - 4;
        const double z = 3 - 6 * v;
        return Vec3(x, 0.22 * std::sin(1.4 * x) * std::cos(1.3 * z) + 0.08 * std::sin(x + 2 * z),
                    z);
    });
    for (const Vec3& point : terrain.positions) {
        terrain.colors.push_back(
            glm::mix(Color(0.13, 0.33, 0.3), Color(0.62, 0.72, 0.42), 0.5 + point.y / 0.6));
    }
    return terrain;
}

Scene makeWalls() {
    const Mesh cube = makeBox();
    const Collider collider(cube.positions, cube.triangles);
    std::vector<SceneObject> walls;
    walls.reserve(kWalls.size());
    for (const Aabb& wall : kWalls) {
        walls.push_back(
            {collider, Placement().scaled(wall.max - wall.min).moved((wall.min + wall.max) / 2.0)});
    }
    return Scene(walls);
}

std::vector<Probe> makeWhiskers() {
    std::vector<Probe> whiskers;
    for (int i = 0; i < kWhiskers; ++i) {
        const double angle = 2 * std::numbers::pi * i / kWhiskers;
        whiskers.push_back(
            {kUp * kHipHeight, {std::sin(angle), 0, std::cos(angle)}, kWhiskerReach});
    }
    return whiskers;
}

class Probes final : public Sample {
public:
    Probes() {
        keepToGround();
        trail_.resize(60, position_);
    }

    Framing framing() const override {
        return {.bounds = walls_.bounds(), .yaw = 0.15, .pitch = 0.95};
    }

    void step() override {
        if (walks_) {
            walked_ += kWalkingSpeed * kSampleStep;
            heading_ += (0.5 * std::sin(0.7 * walked_) + swerve_) * kSampleStep;
            position_ += forward() * (kWalkingSpeed * kSampleStep);
        }
        keepOutOfWalls();
        keepToGround();

        if (glm::distance(position_, trail_.back()) > 0.18) {
            trail_.push_back(position_);
            trail_.pop_front();
        }
    }

    void draw(Frame& frame) const override {
        drawSolid(terrain_mesh_, {}, Rgba(1), frame);
        for (const Aabb& wall : kWalls) {
            drawSolid(toObb(wall), palette::kSlate, frame);
        }
        drawFigure(placement(), 0.14 * std::sin(8 * walked_), frame);
        for (std::size_t i = 0; i < trail_.size(); ++i) {
            const double freshness = static_cast<double>(i) / static_cast<double>(trail_.size());
            frame.dots.push_back({trail_[i] + 0.03 * kUp, faded(palette::kText, freshness), 0.025});
        }

        for (const Probe& whisker : whiskers_) {
            frame.lines.push_back({.from = hip(),
                                   .to = tipOf(whisker),
                                   .color = faded(palette::kRay, 0.8),
                                   .width = 1.2F,
                                   .show_through = 0.25F});
        }
        drawHit(ground_, frame);
        for (const ProbeHit& touch : touches_) {
            drawHit(touch.hit, frame);
        }
    }

    SamplePanel panel() override {
        const auto steer = [this](const char* label, Key key, double by) {
            return repeating(label, key, [this, by] { heading_ += by; });
        };
        return {.rows = {{"Figure",
                          {steer("Left", Key::H, 0.15), steer("Right", Key::L, -0.15),
                           toggle("Walks", Key::S, walks_)}}},
                .readings = {
                    {"Ground height", fmt::format("{:.2f}", ground_.point.y)},
                    {"Slope",
                     fmt::format("{:.0f}°", std::acos(ground_.normal.y) * 180 / std::numbers::pi)},
                    {"Whiskers on a wall", fmt::format("{} of {}", touches_.size(), kWhiskers)}}};
    }

private:
    Placement placement() const { return Placement().rotated(kUp, heading_).moved(position_); }

    Vec3 forward() const { return placement().directionToWorld({0, 0, 1}); }

    Vec3 hip() const { return position_ + kUp * kHipHeight; }

    Vec3 tipOf(const Probe& whisker) const {
        return hip() + placement().directionToWorld(whisker.direction) * whisker.reach;
    }

    void keepToGround() {
        if (const auto hit = getModelIntersection(terrain_, toRay(kGroundProbe, placement()))) {
            ground_ = *hit;
            position_.y = hit->point.y;
        }
    }

    void keepOutOfWalls() {
        touches_ = getProbeHits(walls_, whiskers_, placement());

        // Each wall pushes until the whisker's tip is on it. Earlier pushes count toward that.
        Vec3 push(0);
        for (const auto& [whisker, hit] : touches_) {
            const Vec3 tip = tipOf(whiskers_[whisker]) + push;
            push += hit.normal * std::max(glm::dot(hit.point - tip, hit.normal), 0.0);
        }
        position_ += push;

        // It keeps turning one way until it is well free, or it would dither in a corner.
        if (touches_.empty()) {
            swerve_ *= 0.97;
        } else if (std::abs(swerve_) < 1) {
            swerve_ = glm::cross(forward(), push).y > 0 ? 1.5 : -1.5;
        }
    }

    void drawHit(const Hit& hit, Frame& frame) const {
        frame.lines.push_back({.from = hip(),
                               .to = hit.point,
                               .color = palette::kContact,
                               .width = 2.5F,
                               .show_through = 0.6F});
        frame.lines.push_back({.from = hit.point,
                               .to = hit.point + hit.normal * 0.35,
                               .color = palette::kNormal,
                               .width = 2,
                               .arrowhead = 8,
                               .show_through = 0.6F});
        drawRing(hit.point, hit.normal, 0.1,
                 {.color = palette::kContact, .width = 2, .show_through = 0.6F}, frame);
    }

    SharedMesh terrain_mesh_ = share(makeTerrain());
    Collider terrain_{terrain_mesh_->positions, terrain_mesh_->triangles};
    Scene walls_ = makeWalls();
    std::vector<Probe> whiskers_ = makeWhiskers();

    Vec3 position_{0, 0, -0.3};
    double heading_ = 1.2;
    double swerve_ = 0;
    double walked_ = 0;
    bool walks_ = true;

    std::deque<Vec3> trail_;
    Hit ground_;
    std::vector<ProbeHit> touches_;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Probes>();
}

}  // namespace kouten::app::probes
