#pragma once

// Conservative advancement for two convex shapes that move and turn.

#include <optional>
#include <span>

#include <kouten/collision/time_of_impact.h>

#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/rigid_motion.h"

namespace kouten::detail {

/// A normal, from A toward B, along which two shapes were in contact at time 0. It turns with
/// either of them. While their separation along it stays above `floor`, they only slide or part.
struct SlidingAxis {
    Vec3 normal;

    /// Below 0.
    double floor;
};

/// A closest approach is found to within this share of itself.
inline constexpr double kApproachPrecision = 1e-6;

struct PairImpact : TimeOfImpact {
    /// When the gap fell to the tolerance. The nearest pair, with the true normal, gets there
    /// first.
    double arrival = 0;
};

class ConvexAdvancement {
public:
    /// The shapes are as at time 0, and must outlive it.
    ConvexAdvancement(const Shape& a, const RigidMotion& motion_a, const Shape& b,
                      const RigidMotion& motion_b, double tolerance);

    /// The first time in a range at which the gap is `margin`, to within the tolerance.
    std::optional<PairImpact> firstTouch(double begin, double end, double margin) const;

    /// The same for a margin of 0, but for the time from 0 in which they only slide along one of
    /// the axes. If one of them `has_volume`, their own penetration depth tells that too.
    std::optional<PairImpact> firstBlock(double begin, double end,
                                         std::span<const SlidingAxis> axes, bool has_volume) const;

    /// Replaces `closest` if they come clearly nearer than its gap within the range.
    void findCloser(double begin, double end, TimeOfImpact& closest) const;

    /// How much their separation along a normal of time 0 can ever change, at most.
    double driftAlong(const Vec3& normal) const;

private:
    struct Body {
        convex::Core core;
        RigidState state;
    };

    struct Moment;
    struct Slide;

    bool staysRadiallyBeyond(double gap) const;
    Moment momentAt(double time) const;
    PairImpact impactAt(const Moment& moment, const convex::Separation& separation) const;
    Slide slideAlong(const Vec3& normal, double floor, bool turns_with_b, double end) const;
    Slide slideAtDepth(double depth, double end) const;

    /// All coordinates are from here.
    Vec3 origin_;

    convex::Core core_a_;
    convex::Core core_b_;
    RigidMotion motion_a_;
    RigidMotion motion_b_;
    double tolerance_;
};

}  // namespace kouten::detail
