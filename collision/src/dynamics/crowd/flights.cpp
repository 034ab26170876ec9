#include "collision/src/dynamics/crowd/flights.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "collision/src/dynamics/crowd/neighbours.h"
#include "collision/src/dynamics/leg.h"

namespace kouten::detail {
namespace {

/// Balls packed close pass a knock to and fro without end. One that has had this many in a turn is
/// taken to be in a pile.
constexpr int kMostKnocks = 32;

/// When a sphere first touches a point at the origin, on its way to sinking more than `skin` in.
std::optional<double> timeToMeet(const FlightPath& path, double duration, double skin) {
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

    FlightPath core = path;
    core.radius = std::min(path.radius, distance) - skin;
    const Shape origin = Sphere{};
    const std::optional<Impact> impact = advanceToTouch(core, duration, {.solid = &origin});
    return impact ? std::optional(backUpToTouch(path, *impact).time) : std::nullopt;
}

class Flights {
public:
    explicit Flights(const Turn& turn)
        : turn_(turn), planner_(turn.target, turn.options), flights_(turn.balls.size()) {}

    FlightTotals run() {
        for (std::uint32_t ball = 0; ball < flights_.size(); ++ball) {
            setOff(ball);
        }
        for (std::uint32_t ball = 0; ball < flights_.size(); ++ball) {
            foreseeMeetings(ball, ball + 1);
        }

        while (!events_.empty()) {
            const Event event = events_.top();
            events_.pop();
            if (event.a_leg == flights_[event.a].leg && event.b_leg == flights_[event.b].leg) {
                now_ = event.time;
                event.a == event.b ? endLeg(event.a) : meet(event.a, event.b);
            }
        }

        for (std::uint32_t ball = 0; ball < flights_.size(); ++ball) {
            fly(ball, flights_[ball].duration);
        }
        return totals_;
    }

private:
    struct Flight {
        FlightPath path;
        double begin = 0;
        double duration = 0;

        /// Counts its legs, so that what was foreseen for an earlier one is known to be void.
        std::uint32_t leg = 0;

        int knocks = 0;
    };

    /// Two balls meet, or the leg of one ends if `a` and `b` are the same.
    struct Event {
        double time;
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t a_leg;
        std::uint32_t b_leg;

        bool operator<(const Event& other) const {
            return std::tie(time, a, b) > std::tie(other.time, other.a, other.b);
        }
    };

    bool isFree(std::uint32_t ball) const { return turn_.balls[ball].mode == BallMode::Free; }

    void schedule(double wait, std::uint32_t a, std::uint32_t b) {
        if (now_ + wait < turn_.seconds) {
            events_.push({now_ + wait, a, b, flights_[a].leg, flights_[b].leg});
        }
    }

    /// Puts a ball a time along its leg.
    void fly(std::uint32_t ball, double time) {
        if (isFree(ball)) {
            turn_.balls[ball].position = flights_[ball].path.positionAt(time);
            turn_.balls[ball].velocity = flights_[ball].path.velocityAt(time);
        }
    }

    /// Starts a ball's next leg, which for one that is not free is to stand still.
    void setOff(std::uint32_t index) {
        CrowdBall& ball = turn_.balls[index];
        const double time_left = turn_.seconds - now_;

        Leg leg;
        if (isFree(index)) {
            leg = planner_.plan(ball, time_left);
            totals_.impacts += static_cast<std::size_t>(leg.impacts);
            if (leg.is_wedged) {
                ball.velocity = leg.path.velocity;
            }
            if (leg.is_wedged || ball.events++ == kMostBallEvents) {
                ball.mode = BallMode::Waiting;
            }
        }
        if (!isFree(index)) {
            leg = {{.start = ball.position, .radius = workingRadiusOf(ball)}, time_left};
        }
        ball.time_owed = ball.mode == BallMode::Piled ? time_left : 0;

        Flight& flight = flights_[index];
        flight = {leg.path, now_, leg.duration, flight.leg + 1, flight.knocks};
        for (const Vec3& corner : leg.path.cornersUntil(leg.duration)) {
            turn_.neighbours.cover(index, corner);
        }
        if (leg.duration < time_left) {
            schedule(leg.duration, index, index);
        }
    }

    /// With the neighbours from an index up, until either changes its leg.
    void foreseeMeetings(std::uint32_t ball, std::uint32_t least_other = 0) {
        const Flight& own = flights_[ball];
        for (const std::uint32_t other : turn_.neighbours.of(ball)) {
            if (other < least_other || !(isFree(ball) || isFree(other))) {
                continue;
            }
            const Flight& theirs = flights_[other];
            const FlightPath path = theirs.path.after(now_ - theirs.begin);
            const FlightPath relative{
                own.path.start - path.start, own.path.velocity - path.velocity,
                own.path.acceleration - path.acceleration, own.path.radius + path.radius};
            const double duration = std::min(own.duration, theirs.duration - (now_ - theirs.begin));
            if (const auto wait = timeToMeet(relative, std::max(duration, 0.0),
                                             skinOf(path.start, relative.radius))) {
                schedule(*wait, ball, other);
            }
        }
    }

    void endLeg(std::uint32_t ball) {
        fly(ball, flights_[ball].duration);
        setOff(ball);
        foreseeMeetings(ball);
    }

    void meet(std::uint32_t a, std::uint32_t b) {
        for (const std::uint32_t ball : {a, b}) {
            fly(ball, std::min(now_ - flights_[ball].begin, flights_[ball].duration));
        }
        const bool bounces = isFree(a) && isFree(b) && ++flights_[a].knocks <= kMostKnocks &&
                             ++flights_[b].knocks <= kMostKnocks && tryBounce(a, b);

        for (const std::uint32_t ball : {a, b}) {
            if (isFree(ball)) {
                turn_.balls[ball].mode = bounces ? BallMode::Free : BallMode::Piled;
                setOff(ball);
            }
        }
        for (const std::uint32_t ball : {a, b}) {
            if (flights_[ball].begin == now_) {
                foreseeMeetings(ball);
            }
        }
    }

    /// Fails if they meet too slowly.
    bool tryBounce(std::uint32_t a, std::uint32_t b) {
        CrowdBall& first = turn_.balls[a];
        CrowdBall& second = turn_.balls[b];
        const Vec3 normal = normalBetween(first.position, second.position);
        const double approach = glm::dot(second.velocity - first.velocity, normal);
        const double restitution = turn_.options.restitution;
        if (restitution * approach <= turn_.restSpeedBetween(first, second)) {
            return false;
        }

        const double impulse =
            (1 + restitution) * approach / (first.inverse_mass + second.inverse_mass);
        first.velocity += normal * (impulse * first.inverse_mass);
        second.velocity -= normal * (impulse * second.inverse_mass);
        ++totals_.impacts;
        totals_.knocks += approach * approach;
        return true;
    }

    const Turn& turn_;
    LegPlanner planner_;
    std::vector<Flight> flights_;
    std::priority_queue<Event> events_;
    double now_ = 0;
    FlightTotals totals_;
};

}  // namespace

FlightTotals flyFreeBalls(const Turn& turn) {
    return Flights(turn).run();
}

}  // namespace kouten::detail
