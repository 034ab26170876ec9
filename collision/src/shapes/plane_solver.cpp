// The constraints are taken one by one, as in Seidel's algorithm. If the solution so far violates
// the next, the new one lies on that constraint's plane, and is found there from the earlier
// constraints alone, in one dimension less.

#include "collision/src/shapes/plane_solver.h"

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// In radians. A normal this near to the active ones adds no direction of its own.
constexpr double kMinConstraintAngle = 1e-9;

/// `base` is the nearest vector on its active planes.
PlaneSolution solvePlanesFrom(const PlaneSolution& base, std::span<const HalfSpace> constraints,
                              double rounding) {
    PlaneSolution best = base;
    for (std::size_t index = 0; index < constraints.size() && base.active_count < 3; ++index) {
        const auto& [normal, offset] = constraints[index];
        if (glm::dot(normal, best.value) >= offset - rounding) {
            continue;
        }

        // The second pass restores what a small angle costs the first in rounding.
        const Vec3 tangent = base.tangentPartOf(base.tangentPartOf(normal));
        const double sine = glm::length(tangent);
        if (sine < kMinConstraintAngle) {
            continue;
        }

        PlaneSolution on_plane = base;
        const Vec3 axis = tangent / sine;
        on_plane.value += axis * ((offset - glm::dot(normal, base.value)) / sine);
        on_plane.active_axes[on_plane.active_count] = axis;
        on_plane.active_indices[on_plane.active_count++] = index;
        best = solvePlanesFrom(on_plane, constraints.first(index), rounding);
    }
    return best;
}

}  // namespace

Vec3 PlaneSolution::tangentPartOf(Vec3 vector) const {
    if (active_count == 3) {
        return Vec3(0);
    }
    for (const Vec3& axis : std::span(active_axes).first(active_count)) {
        vector -= axis * glm::dot(vector, axis);
    }
    return vector;
}

PlaneSolution solvePlanes(const Vec3& wanted, std::span<const HalfSpace> constraints,
                          double slack) {
    return solvePlanesFrom({.value = wanted}, constraints,
                           slack + 16 * kRoundoff * largestMagnitude(wanted));
}

}  // namespace kouten::detail
