#pragma once

#include <optional>

#include "collision/src/shapes/convex/core.h"

namespace kouten::detail::convex {

struct PointPair {
    Vec3 on_a;
    Vec3 on_b;
};

/// The signed distance between two cores, leaving their radii aside.
struct Separation {
    /// Their gap, or minus their penetration depth.
    double distance = 0;

    /// A unit vector from A toward B.
    Vec3 normal{0};

    /// The witness points, `distance` apart along the normal. SAT and EPA leave them out.
    std::optional<PointPair> points;

    bool converged = true;
};

/// By the best method for the pair. A's kind must not come after B's.
Separation separationOf(const Core& a, const Core& b);

/// The gap that separationOf finds, or at most 0 if the cores overlap: no depth is searched for.
double gapOf(const Core& a, const Core& b);

/// By GJK and EPA, which serve every pair.
Separation gjkEpaSeparation(const Core& a, const Core& b);

/// The separation's witness points, which are searched for if it has none.
PointPair witnessPointsOf(const Separation& separation, const Core& a, const Core& b);

}  // namespace kouten::detail::convex
