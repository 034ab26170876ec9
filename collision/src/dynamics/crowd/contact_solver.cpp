// Projected Gauss-Seidel (sequential impulses), with the momentum of conjugate gradients between
// its iterations (the nonsmooth nonlinear conjugate gradient method). Plain iterations carry a load
// through a pile as heat spreads, in a number that grows with the square of its height; these need
// about its height.

#include "collision/src/dynamics/crowd/contact_solver.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace kouten::detail {
namespace {

/// A small pile gets enough iterations to be solved outright. A large one gets few, and makes up
/// for it by warm starting.
int iterationCountFor(std::size_t constraint_count) {
    constexpr double kWork = 2e5;
    constexpr double kMinIterations = 24;
    constexpr double kMaxIterations = 500;
    const double iterations = kWork / static_cast<double>(constraint_count + 1);
    return static_cast<int>(std::clamp(iterations, kMinIterations, kMaxIterations));
}

class ContactSolver {
public:
    ContactSolver(std::span<ContactConstraint> constraints, std::span<SolverBody> bodies)
        : constraints_(constraints), bodies_(bodies), states_(constraints.size()) {
        for (std::size_t index = 0; index < constraints_.size(); ++index) {
            ContactConstraint& constraint = constraints_[index];
            const double inverse_mass =
                bodies_[constraint.a].inverse_mass + bodies_[constraint.b].inverse_mass;
            states_[index] = {.inverse_mass = inverse_mass,
                              .effective_mass = inverse_mass > 0 ? 1 / inverse_mass : 0};
            apply(constraint, constraint.impulse);
        }
    }

    double solve(double tolerance) {
        double last_squared_norm = 0;
        for (int iterations_left = iterationCountFor(constraints_.size());; --iterations_left) {
            const Iteration iteration = relax();
            if (iteration.residual <= tolerance || iterations_left == 1) {
                return iteration.residual;
            }
            addMomentum(iteration.squared_norm < last_squared_norm
                            ? iteration.squared_norm / last_squared_norm
                            : 0);
            last_squared_norm = iteration.squared_norm;
        }
    }

private:
    struct State {
        double inverse_mass = 0;
        double effective_mass = 0;

        /// What the last iteration added to the impulse, and the search direction of those before.
        double change = 0;
        double direction = 0;
    };

    struct Iteration {
        double residual = 0;

        /// Of the gradient: the sum of each change times the error that it removed.
        double squared_norm = 0;
    };

    void apply(const ContactConstraint& constraint, double impulse) {
        bodies_[constraint.a].value +=
            constraint.normal * (impulse * bodies_[constraint.a].inverse_mass);
        bodies_[constraint.b].value -=
            constraint.normal * (impulse * bodies_[constraint.b].inverse_mass);
    }

    /// Adds to an accumulated impulse, clamped so that it never pulls. Returns what was added.
    double add(ContactConstraint& constraint, double wanted) {
        const double change = std::max(wanted, -constraint.impulse);
        if (change != 0) {
            constraint.impulse += change;
            apply(constraint, change);
        }
        return change;
    }

    /// Satisfies one constraint after another.
    Iteration relax() {
        Iteration iteration;
        for (std::size_t index = 0; index < constraints_.size(); ++index) {
            ContactConstraint& constraint = constraints_[index];
            State& state = states_[index];
            const Vec3 relative = bodies_[constraint.a].value - bodies_[constraint.b].value;
            state.change =
                add(constraint, (constraint.target - glm::dot(constraint.normal, relative)) *
                                    state.effective_mass);

            const double error = state.change * state.inverse_mass;
            iteration.residual = std::max(iteration.residual, std::abs(error));
            iteration.squared_norm += state.change * error;
        }
        return iteration;
    }

    /// Goes on along the search direction, by `beta` times its length.
    void addMomentum(double beta) {
        for (std::size_t index = 0; index < constraints_.size(); ++index) {
            ContactConstraint& constraint = constraints_[index];
            State& state = states_[index];
            state.direction =
                constraint.impulse > 0 ? add(constraint, beta * state.direction) + state.change : 0;
        }
    }

    std::span<ContactConstraint> constraints_;
    std::span<SolverBody> bodies_;
    std::vector<State> states_;
};

}  // namespace

double solveContacts(std::span<ContactConstraint> constraints, std::span<SolverBody> bodies,
                     double tolerance) {
    return ContactSolver(constraints, bodies).solve(tolerance);
}

}  // namespace kouten::detail
