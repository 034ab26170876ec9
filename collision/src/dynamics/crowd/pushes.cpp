// Projected Gauss-Seidel, with the momentum of conjugate gradients between its passes (the
// nonsmooth nonlinear conjugate gradient method). Plain passes carry a load through a pile as heat
// spreads, in a number that grows with the square of its height; these need about its height.

#include "collision/src/dynamics/crowd/pushes.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace kouten::detail {
namespace {

/// A small pile gets enough passes to be solved outright. A large one gets few, and makes up for it
/// by starting each turn from the forces of the last.
int passCountFor(std::size_t limit_count) {
    constexpr double kWork = 2e5;
    constexpr double kFewestPasses = 24;
    constexpr double kMostPasses = 500;
    const double passes = kWork / static_cast<double>(limit_count + 1);
    return static_cast<int>(std::clamp(passes, kFewestPasses, kMostPasses));
}

class PushSolver {
public:
    PushSolver(std::span<PushLimit> limits, std::span<Pushed> values)
        : limits_(limits), values_(values), states_(limits.size()) {
        for (std::size_t index = 0; index < limits_.size(); ++index) {
            PushLimit& limit = limits_[index];
            const double give = values_[limit.a].give + values_[limit.b].give;
            states_[index] = {.give = give, .stiffness = give > 0 ? 1 / give : 0};
            apply(limit, limit.push);
        }
    }

    double solve(double tolerance) {
        double last_progress = 0;
        for (int passes_left = passCountFor(limits_.size());; --passes_left) {
            const Pass pass = relax();
            if (pass.worst_error <= tolerance || passes_left == 1) {
                return pass.worst_error;
            }
            carryOn(pass.progress < last_progress ? pass.progress / last_progress : 0);
            last_progress = pass.progress;
        }
    }

private:
    struct State {
        double give = 0;
        double stiffness = 0;

        /// What the last pass added to the push, and where the passes before were heading.
        double change = 0;
        double heading = 0;
    };

    struct Pass {
        double worst_error = 0;

        /// The sum of each change times the error that it mended.
        double progress = 0;
    };

    void apply(const PushLimit& limit, double push) {
        values_[limit.a].value += limit.normal * (push * values_[limit.a].give);
        values_[limit.b].value -= limit.normal * (push * values_[limit.b].give);
    }

    /// Adds to a push as far as it stays a push, and returns how far that is.
    double add(PushLimit& limit, double wanted) {
        const double change = std::max(wanted, -limit.push);
        if (change != 0) {
            limit.push += change;
            apply(limit, change);
        }
        return change;
    }

    /// Meets each limit in turn.
    Pass relax() {
        Pass pass;
        for (std::size_t index = 0; index < limits_.size(); ++index) {
            PushLimit& limit = limits_[index];
            State& state = states_[index];
            const Vec3 difference = values_[limit.a].value - values_[limit.b].value;
            state.change =
                add(limit, (limit.least - glm::dot(limit.normal, difference)) * state.stiffness);

            const double error = state.change * state.give;
            pass.worst_error = std::max(pass.worst_error, std::abs(error));
            pass.progress += state.change * error;
        }
        return pass;
    }

    /// Goes on along the earlier heading, by a share of it.
    void carryOn(double share) {
        for (std::size_t index = 0; index < limits_.size(); ++index) {
            PushLimit& limit = limits_[index];
            State& state = states_[index];
            state.heading = limit.push > 0 ? add(limit, share * state.heading) + state.change : 0;
        }
    }

    std::span<PushLimit> limits_;
    std::span<Pushed> values_;
    std::vector<State> states_;
};

}  // namespace

double solvePushes(std::span<PushLimit> limits, std::span<Pushed> values, double tolerance) {
    return PushSolver(limits, values).solve(tolerance);
}

}  // namespace kouten::detail
