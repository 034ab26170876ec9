#pragma once

// The contact solver, for the velocities or the displacements of many balls.

#include <cstdint>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// A ball's velocity or displacement, and how far a unit impulse changes it.
struct SolverBody {
    Vec3 value{0};
    double inverse_mass = 0;
};

/// Requires that the value of `a`, less that of `b`, reaches at least `target` along a unit normal.
struct ContactConstraint {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec3 normal{0};
    double target = 0;

    /// The accumulated impulse: along the normal on `a`, and against it on `b`. Never negative.
    double impulse = 0;
};

/// Finds the impulses that satisfy all constraints with the least change, warm-started from those
/// given, and applies them to the bodies. It ends when no constraint is off by more than
/// `tolerance`, or after a bounded amount of work, and returns the last iteration's residual.
double solveContacts(std::span<ContactConstraint> constraints, std::span<SolverBody> bodies,
                     double tolerance);

}  // namespace kouten::detail
