// Two ways to bounce on a box. The classic point turns back when a ray finds the box near, and
// loses a little height each time. The ball is swept along its parabola to the true impact.

#include <algorithm>

#include <fmt/format.h>

#include <kouten/collision.h>
#include <kouten/models.h>

#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::bounce {
namespace {

constexpr double kSeconds = 0.05;
constexpr int kFastForward = 10;
constexpr int kStepsPerPlotPoint = 3;

// Each falls on the same box at the origin. They are set apart only in the picture.
constexpr Vec3 kPointSide(-1.1, 0, 0);
constexpr Vec3 kBallSide(1.1, 0, 0);

/// The heights that something has had.
struct History {
    std::vector<float> heights{3};
    std::vector<double> peaks{3};
    double last_speed = 0;

    void add(const Vec3& position, const Vec3& velocity, int step) {
        if (last_speed > 0 && velocity.y <= 0 && std::abs(position.y - peaks.back()) > 0.005) {
            peaks.push_back(position.y);
        }
        last_speed = velocity.y;
        if (step % kStepsPerPlotPoint == 0) {
            heights.push_back(static_cast<float>(position.y));
        }
    }
};

struct Run {
    int steps = 0;
    FallingPoint point;
    Ball ball;
    History point_history;
    History ball_history;
};

void drawSide(const Vec3& side, const Sphere& faller, const History& history, const char* name,
              const Rgba& color, Frame& frame) {
    const Obb box{.center = side, .half_extents = Vec3(0.5)};
    drawSolid(box, faded(palette::kStone, 0.22), frame);
    drawOutline(box, {.color = faded(palette::kStone, 0.7)}, frame);
    drawSolid(Sphere{side + faller.center, faller.radius}, color, frame);
    drawCaption(side + Vec3(0, 3.4, 0), name, color, frame);

    // A rung for each height at which it has turned to fall.
    const Vec3 outward = glm::normalize(side);
    for (const double peak : history.peaks) {
        const Vec3 top = side + Vec3(0, peak, 0);
        const bool is_latest = peak == history.peaks.back();
        frame.lines.push_back({.from = top + outward * (is_latest ? 0.15 : 0.55),
                               .to = top + outward * 0.8,
                               .color = faded(color, is_latest ? 1 : 0.5),
                               .width = is_latest ? 2.0F : 1.0F});
    }
    drawCaption(side + outward * 0.9 + Vec3(0, history.peaks.back(), 0),
                fmt::format("peak {:.2f}", history.peaks.back()), color, frame,
                {outward.x < 0 ? 1 : 0, 0.5});
}

class Bounce final : public Sample {
public:
    Framing framing() const override {
        return {.bounds = {{-2.6, -0.5, -0.5}, {2.6, 3.5, 0.5}}, .yaw = 0.25, .pitch = 0.22};
    }

    void step() override {
        for (int i = 0; i < (fast_forward_ ? kFastForward : 1); ++i) {
            advance();
        }
    }

    void draw(Frame& frame) const override {
        // Glass casts no shadow, and those of the two fallers alone would mislead.
        frame.shadows.reset();

        const Vec3& point = run_.point.position;
        drawSide(kPointSide, {point, 0.07}, run_.point_history, "Classic point", palette::kOrange,
                 frame);
        drawSide(kBallSide, {run_.ball.position, run_.ball.radius}, run_.ball_history, "Swept ball",
                 palette::kBlue, frame);

        // The ray that stepFallingPoint fires. It is red where it would turn the point back.
        if (const auto hit = getModelIntersection(box_, {point, {0, -1, 0}})) {
            const bool is_near = hit->distance < FallingPointOptions().reach;
            const Line ray{.from = kPointSide + point,
                           .to = kPointSide + hit->point,
                           .color = is_near ? palette::kContact : palette::kRay,
                           .width = 1.5F,
                           .show_through = 1};
            frame.lines.push_back(ray);
            drawRing(ray.to, hit->normal, 0.12, ray, frame);
        }
    }

    SamplePanel panel() override {
        const auto peak = [](const History& history) {
            return fmt::format("{:.2f}", history.peaks.back());
        };
        return {.rows = {{"Speed", {toggle("Fast-forward", Key::F, fast_forward_)}}},
                .readings = {{"Time", fmt::format("{:.1f} s", run_.steps * kSeconds)},
                             {"Point's peak", peak(run_.point_history), palette::kOrange},
                             {"Ball's peak", peak(run_.ball_history), palette::kBlue}},
                .plots = {{.label = "Height",
                           .lowest = -0.5F,
                           .highest = 3.2F,
                           .curves = {{"Ball", palette::kBlue, run_.ball_history.heights},
                                      {"Point", palette::kOrange, run_.point_history.heights}}}}};
    }

private:
    void advance() {
        ++run_.steps;
        run_.point = stepFallingPoint(box_, run_.point, kSeconds);
        run_.ball = stepBall(box_, run_.ball, kSeconds).ball;
        run_.point_history.add(run_.point.position, run_.point.velocity, run_.steps);
        run_.ball_history.add(run_.ball.position, run_.ball.velocity, run_.steps);

        // In the end the point sinks through the bottom of the box as well.
        if (run_.point.position.y < box_.bounds().min.y) {
            run_ = {};
        }
    }

    Mesh mesh_ = makeBox({1, 1, 1});
    Collider box_{mesh_.positions, mesh_.triangles};
    Run run_;
    bool fast_forward_ = false;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Bounce>();
}

}  // namespace kouten::app::bounce
