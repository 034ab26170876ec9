#pragma once

#include <cstdint>

#include <kouten/collision/filter.h>
#include <kouten/collision/target.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// A sphere without spin or friction. The defaults are those of the classic falling point.
struct Ball {
    Vec3 position{0, 3, 0};
    Vec3 velocity{0};
    double radius = 0.1;

    /// Which objects and other balls it meets. It meets a lone collider whatever this says.
    PairFilter filter = {};

    /// A step sets this, so that the next does not take the ball through a world's moves again.
    std::uint64_t frame = 0;
};

struct BallOptions {
    Vec3 gravity{0, -1, 0};

    /// The share of the speed along the normal that an impact gives back, from 0 to 1.
    double restitution = 1;
};

/// A ball that would bounce back no faster than this rests or slides instead. It is the speed of a
/// hop of 1e-4 of its radius.
double restSpeed(double radius, const Vec3& gravity);

/// What a step did to one ball.
struct BallStep {
    Ball ball;
    int impacts = 0;

    /// Whether the step ran out of impacts, so that the ball waits at its last contact.
    /// The cap is 10,000 impacts and changes of surface, or 1,000 bounces on one spot. After those,
    /// as in a corridor just as wide as itself, it keeps only its velocity along the surfaces.
    bool reached_impact_cap = false;
};

/// Moves one ball for a time. It flies on a true parabola and bounces at the true time of each
/// impact, so it takes the same path at any step. It never tunnels and gains no energy of its own.
///
/// The objects of a World that have been moved since its last step of balls make those moves in
/// this one, evenly, and strike or carry the ball.
///
/// Throws Error for a radius or a time that is not above 0, a restitution outside 0 to 1, a vector
/// that is not finite, and a ball that starts embedded in a surface.
///
/// - A bounce keeps the velocity along the surface, and reverses that along the normal, scaled by
///   the restitution. Surfaces that are met at one moment act together.
/// - Sliding on a slope or along a groove is exact to rounding. The edges within a flat floor do
///   nothing, and a real crease is an impact.
/// - Round an edge or a curved solid it slides in tangents of 1e-3 of its radius, which costs about
///   1e-3 of its kinetic energy for each radian.
/// - It touches within 1e-9 of its radius, plus rounding. It may start up to 1e-6 of its radius
///   deep, as typed coordinates do, and is then lifted out. Any deeper, it is embedded.
BallStep stepBall(TargetView target, const Ball& ball, double seconds,
                  const BallOptions& options = {});

}  // namespace kouten
