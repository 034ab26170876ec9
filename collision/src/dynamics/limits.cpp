// The limits are taken one by one. If the answer so far breaks the next, the new answer lies on
// that limit's plane, and is found there from the earlier limits alone, in one dimension less.

#include "collision/src/dynamics/limits.h"

#include <cmath>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// In radians. A normal this near to those that already hold adds no direction of its own.
constexpr double kLeastLimitAngle = 1e-9;

/// `base` is the nearest vector on the planes that hold it.
LimitedVector nearestAllowedFrom(const LimitedVector& base, std::span<const Limit> limits,
                                 double rounding) {
    LimitedVector best = base;
    for (std::size_t index = 0; index < limits.size() && base.held_count < 3; ++index) {
        const auto& [normal, least] = limits[index];
        if (glm::dot(normal, best.value) >= least - rounding) {
            continue;
        }

        // The second pass restores what a small angle costs the first in rounding.
        const Vec3 free = base.freePartOf(base.freePartOf(normal));
        const double sine = glm::length(free);
        if (sine < kLeastLimitAngle) {
            continue;
        }

        LimitedVector held = base;
        const Vec3 axis = free / sine;
        held.value += axis * ((least - glm::dot(normal, base.value)) / sine);
        held.held_axes[held.held_count] = axis;
        held.held_by[held.held_count++] = index;
        best = nearestAllowedFrom(held, limits.first(index), rounding);
    }
    return best;
}

}  // namespace

Vec3 LimitedVector::freePartOf(Vec3 vector) const {
    if (held_count == 3) {
        return Vec3(0);
    }
    for (const Vec3& axis : std::span(held_axes).first(held_count)) {
        vector -= axis * glm::dot(vector, axis);
    }
    return vector;
}

LimitedVector nearestAllowed(const Vec3& wanted, std::span<const Limit> limits) {
    return nearestAllowedFrom({.value = wanted}, limits, 16 * kRoundoff * largestMagnitude(wanted));
}

}  // namespace kouten::detail
