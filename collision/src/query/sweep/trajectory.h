#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// A sphere whose centre follows a parabola, or a straight line if it does not accelerate.
struct Trajectory {
    Vec3 start{0};
    Vec3 velocity{0};
    Vec3 acceleration{0};
    double radius = 0;

    Vec3 positionAt(double time) const {
        return start + (velocity + acceleration * (time / 2)) * time;
    }

    Vec3 velocityAt(double time) const { return velocity + acceleration * time; }

    bool isStill() const { return velocity == Vec3(0) && acceleration == Vec3(0); }

    /// The rest of the path, from a time on.
    Trajectory after(double time) const {
        return {positionAt(time), velocityAt(time), acceleration, radius};
    }

    /// Up to a time, the centre stays in the triangle of its Bezier control points: its start and
    /// these two.
    std::array<Vec3, 2> controlPointsUntil(double time) const {
        return {start + velocity * (time / 2), positionAt(time)};
    }

    /// The sagitta: how far the centre strays from its chord over a span of time, at equal shares
    /// of that time.
    double sagOver(double span) const { return glm::length(acceleration) * span * span / 8; }

    /// A few roundings of the centre's coordinates, up to a time.
    double roundingUntil(double time) const {
        const double travel = largestMagnitude(velocity) * time + 4 * sagOver(time);
        return 16 * kRoundoff * (largestMagnitude(start) + travel);
    }

    /// As much of a time as one search can cover. On a longer path, the rounding of the far end
    /// would blur the sphere at the near one.
    double accuratePartOf(double time) const {
        // Keeps the parts few for a sphere of next to no size.
        constexpr double kMinShare = 1e-60;

        const double max_rounding = std::max(radius / 4, 2 * roundingUntil(0));
        for (const double least = kMinShare * time;
             time > least && roundingUntil(time) > max_rounding;) {
            time /= 2;
        }
        return time;
    }
};

/// A gap or an overlap of at most this share of a sphere's radius is a mere touch. That lets a
/// sphere slide along a floor without catching on the edges within it.
inline constexpr double kGrazeDepth = 1e-9;

/// The skin width, within which a sphere touches: a graze, and the rounding of its position.
inline double skinWidthOf(const Vec3& center, double radius) {
    return kGrazeDepth * radius + 64 * kRoundoff * largestMagnitude(center);
}

/// The first time at which gap + speed * t + acceleration * t^2 / 2 falls to zero from above.
/// The gap is not negative. Each case takes the form of the root that does not cancel.
inline double timeToPlane(double gap, double speed, double acceleration) {
    const double discriminant = speed * speed - 2 * acceleration * gap;
    if (discriminant < 0) {
        return kInfinity;
    }
    if (speed < 0) {
        return 2 * gap / (std::sqrt(discriminant) - speed);
    }
    return acceleration < 0 ? (std::sqrt(discriminant) + speed) / -acceleration : kInfinity;
}

}  // namespace kouten::detail
