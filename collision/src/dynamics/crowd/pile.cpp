// A pile takes a substep in three solves over its contacts: the impacts that it starts with, the
// moves, and the velocities at the end. A ball that nothing pushes keeps to its parabola, and one
// on a slope to the formula. Moves never feed into velocities, so correcting a penetration throws
// nothing, as with split impulses.

#include "collision/src/dynamics/crowd/pile.h"

#include <algorithm>
#include <cmath>

#include "collision/src/dynamics/crowd/islands.h"
#include "collision/src/dynamics/crowd/neighbour_list.h"

namespace kouten::detail {
namespace {

class PileSubstep {
public:
    PileSubstep(const Substep& substep, PileCache& cache)
        : substep_(substep),
          cache_(cache),
          contacts_(substep),
          surface_(static_cast<std::uint32_t>(substep.balls.size())),
          velocities_(surface_ + 1),
          moves_(surface_ + 1),
          islands_(surface_) {
        for (std::uint32_t index = 0; index < surface_; ++index) {
            velocities_[index] = {substep.balls[index].velocity, substep.balls[index].inverse_mass};
        }
        for (const std::uint32_t index : contacts_.members()) {
            const Ball& ball = substep.balls[index];
            tolerance_ = std::min(tolerance_, skinWidthOf(ball.position, ball.radius) / 4);
            rough_tolerance_ = std::min(rough_tolerance_, kPileSlack * ball.radius / 4);
        }
    }

    void run() {
        solveImpacts();
        solveMoves();
        solveVelocities();
        cache_.was_solved = is_solved_;
        cache_.stood_still =
            islands_.commit(substep_, contacts_.members(), moves_, velocities_, is_solved_);
    }

private:
    ContactConstraint constraintOf(const PileContact& contact, double target,
                                   double impulse) const {
        return {contact.a, contact.isOnSurface() ? surface_ : contact.b, contact.normal, target,
                impulse};
    }

    double radiusAt(const PileContact& contact) const {
        const double radius = substep_.balls[contact.a].radius;
        return contact.isOnSurface() ? radius : std::min(radius, substep_.balls[contact.b].radius);
    }

    /// A gap that gravity would close within a substep counts as closed, or a solve that is a
    /// little off would make contacts come and go.
    bool isClosed(const PileContact& contact, double gap) const {
        const double radius = radiusAt(contact);
        return gap <= std::min(substep_.fall(), kPileSlack * radius) +
                          2 * skinWidthOf(substep_.balls[contact.a].position, radius);
    }

    /// How far the two sides separate along the normal, for their velocities or moves.
    double separationAt(const PileContact& contact, std::span<const SolverBody> bodies) const {
        const Vec3 other = contact.isOnSurface() ? Vec3(0) : bodies[contact.b].value;
        return glm::dot(contact.normal, bodies[contact.a].value - other);
    }

    double partingSpeedAt(const PileContact& contact) const {
        return separationAt(contact, velocities_) - contact.surface_speed;
    }

    double restSpeedAt(const PileContact& contact) const {
        return restSpeed(radiusAt(contact), substep_.options.gravity);
    }

    /// The speed at which the two sides must separate, having met at their present velocities.
    /// Sides that were separating may come to close (Moreau's law). Else a light ball's rebound
    /// from a floor would throw a heavy one above it just as fast.
    double reboundAt(const PileContact& contact) const {
        const double rebound = -substep_.options.restitution * partingSpeedAt(contact);
        return contact.surface_speed + (std::abs(rebound) > restSpeedAt(contact) ? rebound : 0);
    }

    /// Moves are solved to `tolerance_`, and velocities to that much in a substep.
    void solve(std::span<ContactConstraint> constraints, std::span<SolverBody> bodies,
               double per_length) {
        // Piles that stood still only need to show that they still do.
        const double enough =
            cache_.stood_still ? std::max(tolerance_, rough_tolerance_) : tolerance_;
        const double error = solveContacts(constraints, bodies, enough * per_length);
        is_solved_ = is_solved_ && error <= tolerance_ * per_length;
        for (const PileContact& contact : contacts_.all()) {
            if (contact.surface_speed != 0) {
                islands_.drive(contact.a);
            }
        }
        for (const ContactConstraint& constraint : constraints) {
            if (constraint.impulse > 0 && constraint.b != surface_) {
                islands_.join(constraint.a, constraint.b);
            }
        }
    }

    void solveImpacts() {
        std::vector<ContactConstraint> constraints;
        bool has_impact = false;
        for (const PileContact& contact : contacts_.all()) {
            if (isClosed(contact, contact.gap)) {
                constraints.push_back(constraintOf(contact, reboundAt(contact), 0));
                has_impact = has_impact || -partingSpeedAt(contact) > restSpeedAt(contact);
            }
        }
        if (has_impact) {
            cache_.stood_still = false;
            solve(constraints, velocities_, 1 / substep_.seconds);

            // What an inexact solve gains would become height, which cannot be taken back.
            islands_.limitRebounds(substep_, contacts_.members(), velocities_);
        }
    }

    /// Sets each move to that of free flight, and adds the speculative contacts on its way.
    void predictMoves() {
        std::vector<Vec3> predicted(surface_, Vec3(0));
        for (const std::uint32_t index : contacts_.members()) {
            const CrowdBall& ball = substep_.balls[index];
            const double time = ball.time_owed;
            if (time > 0) {
                const Vec3 drift = velocities_[index].value * time;
                moves_[index] = {drift + substep_.options.gravity * (time * time / 2),
                                 ball.inverse_mass * time / substep_.seconds};
                predicted[index] = contacts_.moveAlongSurfaces(index, moves_[index].value);
            }
        }
        contacts_.addSpeculativeContacts(predicted);
    }

    /// How far the two sides must separate in this substep. It is negative if they may draw nearer.
    double minSeparationAt(const PileContact& contact) const {
        // The slop, in radii. If the solves lag, correcting less would only stir the pile.
        constexpr double kRoughOverlap = 5e-3;

        const double radius = radiusAt(contact);
        double overlap = -contact.gap;
        if (!cache_.was_solved && !contact.isOnSurface() && isClosed(contact, contact.gap)) {
            overlap = std::max(overlap - kRoughOverlap * radius, 0.0);
        }

        // A deep penetration is corrected over several substeps, so that it causes no other.
        return std::min(overlap, kPileMargin * radius) + contact.surface_travel;
    }

    void solveMoves() {
        predictMoves();

        std::vector<ContactConstraint> constraints;
        constraints.reserve(contacts_.all().size());
        for (const PileContact& contact : contacts_.all()) {
            const double impulse =
                cache_.warm_start.forceAt(contact) * substep_.seconds * substep_.seconds / 2;
            constraints.push_back(constraintOf(contact, minSeparationAt(contact), impulse));
        }
        solve(constraints, moves_, 1);
        for (const ContactConstraint& constraint : constraints) {
            was_active_.push_back(constraint.impulse > 0);
        }

        // Whatever the solve has left undone, no ball goes into a surface.
        for (const std::uint32_t index : contacts_.members()) {
            if (moves_[index].inverse_mass > 0) {
                moves_[index].value = contacts_.moveAlongSurfaces(index, moves_[index].value);
            }
        }
        was_active_.resize(contacts_.all().size());
    }

    void solveVelocities() {
        std::vector<ContactConstraint> constraints;
        std::vector<const PileContact*> closed;
        for (std::size_t index = 0; index < contacts_.all().size(); ++index) {
            const PileContact& contact = contacts_.all()[index];
            if (was_active_[index] ||
                isClosed(contact,
                         contact.gap + separationAt(contact, moves_) - contact.surface_travel)) {
                constraints.push_back(
                    constraintOf(contact, reboundAt(contact),
                                 cache_.warm_start.forceAt(contact) * substep_.seconds));
                closed.push_back(&contact);
            }
        }
        for (const std::uint32_t index : contacts_.members()) {
            velocities_[index].value += substep_.options.gravity * substep_.balls[index].time_owed;
        }
        solve(constraints, velocities_, 1 / substep_.seconds);

        cache_.warm_start.clear();
        for (std::size_t index = 0; index < constraints.size(); ++index) {
            if (constraints[index].impulse > 0 &&
                constraints[index].target == closed[index]->surface_speed) {
                cache_.warm_start.add(*closed[index],
                                      constraints[index].impulse / substep_.seconds);
            }
        }
    }

    const Substep& substep_;
    PileCache& cache_;
    PileContacts contacts_;

    /// The static body, which comes after those of the balls.
    std::uint32_t surface_;
    std::vector<SolverBody> velocities_;
    std::vector<SolverBody> moves_;

    /// For each contact, whether it held a move back.
    std::vector<bool> was_active_;

    Islands islands_;

    /// Lengths, for the smallest ball.
    double tolerance_ = kInfinity;
    double rough_tolerance_ = kInfinity;

    bool is_solved_ = true;
};

}  // namespace

void markPiledBalls(const Substep& substep, const WarmStartCache& warm_start) {
    for (std::uint32_t a = 0; a < substep.balls.size(); ++a) {
        for (const std::uint32_t b : substep.neighbours.of(a)) {
            if (b < a) {
                continue;
            }
            CrowdBall& first = substep.balls[a];
            CrowdBall& second = substep.balls[b];
            const double reach = first.radius + second.radius;
            const double gap = glm::distance(first.position, second.position) - reach;
            if (gap <= kPileMargin * reach &&
                (gap < -kAllowedOverlap * reach - skinWidthOf(first.position, 0) ||
                 warm_start.joins(a, b))) {
                first.mode = std::max(first.mode, BallMode::Piled);
                second.mode = std::max(second.mode, BallMode::Piled);
            }
        }
    }
}

void movePiledBalls(const Substep& substep, PileCache& cache) {
    const auto is_piled = [](const CrowdBall& ball) { return ball.mode == BallMode::Piled; };
    if (std::ranges::none_of(substep.balls, is_piled)) {
        cache.warm_start.clear();
        cache.stood_still = false;
        cache.was_solved = true;
        return;
    }

    PileSubstep(substep, cache).run();
    for (CrowdBall& ball : substep.balls) {
        if (is_piled(ball) && ball.meets_moves) {
            pushBallOut({substep.target, ball.filter, substep.timeFor(ball, substep.seconds)},
                        ball);
        }
        ball.mode = is_piled(ball) ? BallMode::Free : ball.mode;
    }
}

}  // namespace kouten::detail
