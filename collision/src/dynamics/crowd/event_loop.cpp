#include "collision/src/dynamics/crowd/event_loop.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "collision/src/dynamics/crowd/neighbour_list.h"
#include "collision/src/dynamics/segment_planner.h"

namespace kouten::detail {
namespace {

/// Balls packed close pass an impact to and fro without end (inelastic collapse). One that has had
/// this many in a substep is taken to be in a pile.
constexpr int kMaxBallImpacts = 32;

/// When a sphere first touches a point at the origin, on its way to sinking more than `skin` in.
std::optional<double> relativeTimeOfImpact(const Trajectory& path, double duration, double skin) {
    const double distance = glm::length(path.start);
    const double gap = distance - path.radius;
    const double speed = glm::length(path.velocity);
    if (gap > speed * duration + 4 * path.sagOver(duration) || distance == 0) {
        return std::nullopt;
    }

    const Vec3 normal = path.start / distance;
    const double outward = glm::dot(path.velocity, normal);
    if (gap <= skin && outward * path.radius < -skin * speed) {
        return 0;
    }
    if (gap > 0 && timeToPlane(gap, outward, glm::dot(path.acceleration, normal)) > duration) {
        return std::nullopt;
    }

    Trajectory core = path;
    core.radius = std::min(path.radius, distance) - skin;
    const Shape origin = Sphere{};
    const std::optional<Impact> impact = timeOfImpact(core, duration, {.solid = &origin});
    return impact ? std::optional(rewindToTouch(path, *impact).time) : std::nullopt;
}

class EventLoop {
public:
    explicit EventLoop(const Substep& substep)
        : substep_(substep),
          planner_(substep.target, substep.options),
          motions_(substep.balls.size()) {}

    ImpactTotals run() {
        for (std::uint32_t ball = 0; ball < motions_.size(); ++ball) {
            startSegment(ball);
        }
        for (std::uint32_t ball = 0; ball < motions_.size(); ++ball) {
            predictImpacts(ball, ball + 1);
        }

        while (!events_.empty()) {
            const Event event = events_.top();
            events_.pop();
            if (event.a_serial == motions_[event.a].serial &&
                event.b_serial == motions_[event.b].serial) {
                now_ = event.time;
                event.a == event.b ? endSegment(event.a) : collide(event.a, event.b);
            }
        }

        for (std::uint32_t ball = 0; ball < motions_.size(); ++ball) {
            advance(ball, motions_[ball].duration);
        }
        return totals_;
    }

private:
    struct BallMotion {
        Trajectory path;
        double begin = 0;
        double duration = 0;

        /// Counts its segments, so that an event predicted for an earlier one is known to be stale.
        std::uint32_t serial = 0;

        int impacts = 0;
    };

    /// Two balls collide, or the segment of one ends if `a` and `b` are the same.
    struct Event {
        double time;
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t a_serial;
        std::uint32_t b_serial;

        bool operator<(const Event& other) const {
            return std::tie(time, a, b) > std::tie(other.time, other.a, other.b);
        }
    };

    bool isFree(std::uint32_t ball) const { return substep_.balls[ball].mode == BallMode::Free; }

    void schedule(double wait, std::uint32_t a, std::uint32_t b) {
        if (now_ + wait < substep_.seconds) {
            events_.push({now_ + wait, a, b, motions_[a].serial, motions_[b].serial});
        }
    }

    /// Puts a ball a time along its segment.
    void advance(std::uint32_t ball, double time) {
        if (isFree(ball)) {
            substep_.balls[ball].position = motions_[ball].path.positionAt(time);
            substep_.balls[ball].velocity = motions_[ball].path.velocityAt(time);
        }
    }

    /// Starts a ball's next segment, which for one that is not free is to stand still.
    void startSegment(std::uint32_t index) {
        CrowdBall& ball = substep_.balls[index];
        const double time_left = substep_.seconds - now_;

        TrajectorySegment segment;
        if (isFree(index)) {
            segment = planner_.plan(ball, time_left, substep_.timeFor(ball, now_));
            totals_.impacts += static_cast<std::size_t>(segment.impacts);
            if (segment.is_wedged) {
                ball.velocity = segment.path.velocity;
            }
            if (segment.is_wedged || ball.events++ == kMaxBallEvents) {
                ball.mode = BallMode::Waiting;
            }
        }
        if (!isFree(index)) {
            segment = {{.start = ball.position, .radius = workingRadiusOf(ball)}, time_left};
        }
        ball.time_owed = ball.mode == BallMode::Piled ? time_left : 0;

        BallMotion& motion = motions_[index];
        motion = {segment.path, now_, segment.duration, motion.serial + 1, motion.impacts};
        for (const Vec3& corner : segment.path.controlPointsUntil(segment.duration)) {
            substep_.neighbours.cover(index, corner);
        }
        if (segment.duration < time_left) {
            schedule(segment.duration, index, index);
        }
    }

    /// With the neighbours from an index up, until either changes its segment.
    void predictImpacts(std::uint32_t ball, std::uint32_t min_other = 0) {
        const BallMotion& own = motions_[ball];
        for (const std::uint32_t other : substep_.neighbours.of(ball)) {
            if (other < min_other || !(isFree(ball) || isFree(other))) {
                continue;
            }
            const BallMotion& theirs = motions_[other];
            const Trajectory path = theirs.path.after(now_ - theirs.begin);
            const Trajectory relative{
                own.path.start - path.start, own.path.velocity - path.velocity,
                own.path.acceleration - path.acceleration, own.path.radius + path.radius};
            const double duration = std::min(own.duration, theirs.duration - (now_ - theirs.begin));
            if (const auto wait = relativeTimeOfImpact(relative, std::max(duration, 0.0),
                                                       skinWidthOf(path.start, relative.radius))) {
                schedule(*wait, ball, other);
            }
        }
    }

    void endSegment(std::uint32_t ball) {
        advance(ball, motions_[ball].duration);
        startSegment(ball);
        predictImpacts(ball);
    }

    void collide(std::uint32_t a, std::uint32_t b) {
        for (const std::uint32_t ball : {a, b}) {
            advance(ball, std::min(now_ - motions_[ball].begin, motions_[ball].duration));
        }
        const bool bounces = isFree(a) && isFree(b) && ++motions_[a].impacts <= kMaxBallImpacts &&
                             ++motions_[b].impacts <= kMaxBallImpacts && tryBounce(a, b);

        for (const std::uint32_t ball : {a, b}) {
            if (isFree(ball)) {
                substep_.balls[ball].mode = bounces ? BallMode::Free : BallMode::Piled;
                startSegment(ball);
            }
        }
        for (const std::uint32_t ball : {a, b}) {
            if (motions_[ball].begin == now_) {
                predictImpacts(ball);
            }
        }
    }

    /// Fails if they meet too slowly.
    bool tryBounce(std::uint32_t a, std::uint32_t b) {
        CrowdBall& first = substep_.balls[a];
        CrowdBall& second = substep_.balls[b];
        const Vec3 normal = normalBetween(first.position, second.position);
        const double approach = glm::dot(second.velocity - first.velocity, normal);
        const double restitution = substep_.options.restitution;
        if (restitution * approach <= substep_.restSpeedBetween(first, second)) {
            return false;
        }

        const double impulse =
            (1 + restitution) * approach / (first.inverse_mass + second.inverse_mass);
        first.velocity += normal * (impulse * first.inverse_mass);
        second.velocity -= normal * (impulse * second.inverse_mass);
        ++totals_.impacts;
        totals_.squared_speeds += approach * approach;
        return true;
    }

    const Substep& substep_;
    SegmentPlanner planner_;
    std::vector<BallMotion> motions_;
    std::priority_queue<Event> events_;
    double now_ = 0;
    ImpactTotals totals_;
};

}  // namespace

ImpactTotals moveFreeBalls(const Substep& substep) {
    return EventLoop(substep).run();
}

}  // namespace kouten::detail
