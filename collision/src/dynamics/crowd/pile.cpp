// A pile takes a turn in three solves over its contacts: the impacts that it starts with, the
// moves, and the velocities at the end. A ball that nothing pushes keeps to its parabola, and one
// on a slope to the formula. Moves never feed into velocities, so mending an overlap throws
// nothing.

#include "collision/src/dynamics/crowd/pile.h"

#include <algorithm>
#include <cmath>

#include "collision/src/dynamics/crowd/neighbours.h"
#include "collision/src/dynamics/crowd/pushed_groups.h"

namespace kouten::detail {
namespace {

class PileTurn {
public:
    PileTurn(const Turn& turn, PileMemory& memory)
        : turn_(turn),
          memory_(memory),
          contacts_(turn),
          surface_(static_cast<std::uint32_t>(turn.balls.size())),
          velocities_(surface_ + 1),
          moves_(surface_ + 1),
          groups_(surface_) {
        for (std::uint32_t index = 0; index < surface_; ++index) {
            velocities_[index] = {turn.balls[index].velocity, turn.balls[index].inverse_mass};
        }
        for (const std::uint32_t index : contacts_.members()) {
            const Ball& ball = turn.balls[index];
            tolerance_ = std::min(tolerance_, skinOf(ball.position, ball.radius) / 4);
            rough_tolerance_ = std::min(rough_tolerance_, kPileSlack * ball.radius / 4);
        }
    }

    void run() {
        solveImpacts();
        solveMoves();
        solveVelocities();
        memory_.was_solved = is_solved_;
        memory_.stood_still =
            groups_.commit(turn_, contacts_.members(), moves_, velocities_, is_solved_);
    }

private:
    PushLimit limitOf(const PileContact& contact, double least, double push) const {
        return {contact.a, contact.isOnSurface() ? surface_ : contact.b, contact.normal, least,
                push};
    }

    double radiusAt(const PileContact& contact) const {
        const double radius = turn_.balls[contact.a].radius;
        return contact.isOnSurface() ? radius : std::min(radius, turn_.balls[contact.b].radius);
    }

    /// A gap that gravity would close within a turn counts as closed, or a solve that is a little
    /// off would make contacts come and go.
    bool isClosed(const PileContact& contact, double gap) const {
        const double radius = radiusAt(contact);
        return gap <= std::min(turn_.fall(), kPileSlack * radius) +
                          2 * skinOf(turn_.balls[contact.a].position, radius);
    }

    /// How far the two sides part along the normal, for their velocities or moves.
    double partingAt(const PileContact& contact, std::span<const Pushed> values) const {
        const Vec3 other = contact.isOnSurface() ? Vec3(0) : values[contact.b].value;
        return glm::dot(contact.normal, values[contact.a].value - other);
    }

    double restSpeedAt(const PileContact& contact) const {
        return restSpeed(radiusAt(contact), turn_.options.gravity);
    }

    /// The speed at which the two sides must part, having met at their present velocities.
    /// Sides that were parting may come to close (Moreau's law). Else a light ball's rebound from a
    /// floor would throw a heavy one above it just as fast.
    double reboundAt(const PileContact& contact) const {
        const double rebound = -turn_.options.restitution * partingAt(contact, velocities_);
        return std::abs(rebound) > restSpeedAt(contact) ? rebound : 0;
    }

    /// Moves are solved to `tolerance_`, and velocities to that much in a turn.
    void solve(std::span<PushLimit> limits, std::span<Pushed> values, double per_length) {
        // Piles that stood still only need to show that they still do.
        const double enough =
            memory_.stood_still ? std::max(tolerance_, rough_tolerance_) : tolerance_;
        const double error = solvePushes(limits, values, enough * per_length);
        is_solved_ = is_solved_ && error <= tolerance_ * per_length;
        for (const PushLimit& limit : limits) {
            if (limit.push > 0 && limit.b != surface_) {
                groups_.join(limit.a, limit.b);
            }
        }
    }

    void solveImpacts() {
        std::vector<PushLimit> limits;
        bool has_impact = false;
        for (const PileContact& contact : contacts_.all()) {
            if (isClosed(contact, contact.gap)) {
                limits.push_back(limitOf(contact, reboundAt(contact), 0));
                has_impact = has_impact || -partingAt(contact, velocities_) > restSpeedAt(contact);
            }
        }
        if (has_impact) {
            memory_.stood_still = false;
            solve(limits, velocities_, 1 / turn_.seconds);

            // What an inexact solve gains would become height, which cannot be taken back.
            groups_.limitRebounds(turn_, contacts_.members(), velocities_);
        }
    }

    /// Sets each move to that of free flight, and finds the contacts that it may lead to.
    void foreseeMoves() {
        std::vector<Vec3> likely(surface_, Vec3(0));
        for (const std::uint32_t index : contacts_.members()) {
            const CrowdBall& ball = turn_.balls[index];
            const double time = ball.time_owed;
            if (time > 0) {
                const Vec3 drift = velocities_[index].value * time;
                moves_[index] = {drift + turn_.options.gravity * (time * time / 2),
                                 ball.inverse_mass * time / turn_.seconds};
                likely[index] = contacts_.moveAlongSurfaces(index, moves_[index].value);
            }
        }
        contacts_.addPairsWithin(likely);
    }

    /// How far the two sides must part in this turn. It is negative if they may draw nearer.
    double leastPartingAt(const PileContact& contact) const {
        // In radii. If the solves cannot keep up, mending less would only stir the pile.
        constexpr double kRoughOverlap = 5e-3;

        const double radius = radiusAt(contact);
        double overlap = -contact.gap;
        if (!memory_.was_solved && !contact.isOnSurface() && isClosed(contact, contact.gap)) {
            overlap = std::max(overlap - kRoughOverlap * radius, 0.0);
        }

        // A deep overlap is mended over several turns, so that it causes no other.
        return std::min(overlap, kPileMargin * radius);
    }

    void solveMoves() {
        foreseeMoves();

        std::vector<PushLimit> limits;
        limits.reserve(contacts_.all().size());
        for (const PileContact& contact : contacts_.all()) {
            const double push = memory_.loads.forceAt(contact) * turn_.seconds * turn_.seconds / 2;
            limits.push_back(limitOf(contact, leastPartingAt(contact), push));
        }
        solve(limits, moves_, 1);
        for (const PushLimit& limit : limits) {
            was_pushing_.push_back(limit.push > 0);
        }

        // Whatever the solve has left undone, no ball goes into a surface.
        for (const std::uint32_t index : contacts_.members()) {
            if (moves_[index].give > 0) {
                moves_[index].value = contacts_.moveAlongSurfaces(index, moves_[index].value);
            }
        }
        was_pushing_.resize(contacts_.all().size());
    }

    void solveVelocities() {
        std::vector<PushLimit> limits;
        std::vector<const PileContact*> closed;
        for (std::size_t index = 0; index < contacts_.all().size(); ++index) {
            const PileContact& contact = contacts_.all()[index];
            if (was_pushing_[index] ||
                isClosed(contact, contact.gap + partingAt(contact, moves_))) {
                limits.push_back(limitOf(contact, reboundAt(contact),
                                         memory_.loads.forceAt(contact) * turn_.seconds));
                closed.push_back(&contact);
            }
        }
        for (const std::uint32_t index : contacts_.members()) {
            velocities_[index].value += turn_.options.gravity * turn_.balls[index].time_owed;
        }
        solve(limits, velocities_, 1 / turn_.seconds);

        memory_.loads.clear();
        for (std::size_t index = 0; index < limits.size(); ++index) {
            if (limits[index].push > 0 && limits[index].least == 0) {
                memory_.loads.add(*closed[index], limits[index].push / turn_.seconds);
            }
        }
    }

    const Turn& turn_;
    PileMemory& memory_;
    PileContacts contacts_;

    /// The entry after those of the balls, which never gives way.
    std::uint32_t surface_;
    std::vector<Pushed> velocities_;
    std::vector<Pushed> moves_;

    /// For each contact, whether it held a move back.
    std::vector<bool> was_pushing_;

    PushedGroups groups_;

    /// Lengths, for the smallest ball.
    double tolerance_ = kInfinity;
    double rough_tolerance_ = kInfinity;

    bool is_solved_ = true;
};

}  // namespace

void markPiledBalls(const Turn& turn, const Loads& loads) {
    for (std::uint32_t a = 0; a < turn.balls.size(); ++a) {
        for (const std::uint32_t b : turn.neighbours.of(a)) {
            if (b < a) {
                continue;
            }
            CrowdBall& first = turn.balls[a];
            CrowdBall& second = turn.balls[b];
            const double reach = first.radius + second.radius;
            const double gap = glm::distance(first.position, second.position) - reach;
            if (gap <= kPileMargin * reach &&
                (gap < -kAllowedOverlap * reach - skinOf(first.position, 0) || loads.joins(a, b))) {
                first.mode = std::max(first.mode, BallMode::Piled);
                second.mode = std::max(second.mode, BallMode::Piled);
            }
        }
    }
}

void movePiledBalls(const Turn& turn, PileMemory& memory) {
    const auto is_piled = [](const CrowdBall& ball) { return ball.mode == BallMode::Piled; };
    if (std::ranges::none_of(turn.balls, is_piled)) {
        memory.loads.clear();
        memory.stood_still = false;
        memory.was_solved = true;
        return;
    }

    PileTurn(turn, memory).run();
    for (CrowdBall& ball : turn.balls) {
        ball.mode = is_piled(ball) ? BallMode::Free : ball.mode;
    }
}

}  // namespace kouten::detail
