#pragma once

// What contacts leave of the velocities or moves of many balls.

#include <cstdint>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// A ball's velocity or move, and how far a unit of push changes it.
struct Pushed {
    Vec3 value{0};
    double give = 0;
};

/// Requires that the value of `a`, less that of `b`, reaches at least `least` along a unit normal.
struct PushLimit {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec3 normal{0};
    double least = 0;

    /// Along the normal on `a`, and against it on `b`. Never negative.
    double push = 0;
};

/// Finds the pushes that meet all limits with the least change, starting from those given, and adds
/// them to the values. It ends when no limit is off by more than `tolerance`, or after a bounded
/// amount of work, and returns how far the worst was off in its last pass.
double solvePushes(std::span<PushLimit> limits, std::span<Pushed> values, double tolerance);

}  // namespace kouten::detail
