#include "collision/src/shapes/convex/separation.h"

#include <cassert>

#include "collision/src/shapes/convex/closed_forms.h"
#include "collision/src/shapes/convex/epa.h"
#include "collision/src/shapes/convex/gjk.h"
#include "collision/src/shapes/convex/separating_axes.h"

namespace kouten::detail::convex {
namespace {

/// The separation, if the gap along its normal is as wide as that between its points.
std::optional<Separation> ifProven(const Separation& separation, const Core& a, const Core& b) {
    const Vec3& normal = separation.normal;
    const Vec3 across = b.vertex(b.support(-normal)) - a.vertex(a.support(normal));
    if (separation.distance - glm::dot(normal, across) > noiseOf(a, b)) {
        return std::nullopt;
    }
    return separation;
}

std::optional<Separation> closedFormSeparation(const Core& a, const Core& b) {
    if (a.kind == Core::Kind::Segment && b.kind == Core::Kind::Segment) {
        return ifProven(segmentToSegment(a, b), a, b);
    }
    if (a.kind != Core::Kind::Point) {
        return std::nullopt;
    }

    const Vec3& point = a.corners[0];
    switch (b.kind) {
        case Core::Kind::Point:
            return pointToPoint(point, b.corners[0]);
        case Core::Kind::Segment:
            return pointToSegment(point, b.corners[0], b.corners[1]);
        case Core::Kind::Box:
            return pointToBox(point, b);
        case Core::Kind::Triangle:
            return ifProven(pointToTriangle(point, b.corners), a, b);
        case Core::Kind::Hull:
            break;
    }
    return std::nullopt;
}

Separation separationAcrossGap(const MinkowskiDifference& difference, const GjkResult& gjk) {
    return {gjk.distance, gjk.simplex.direction(), witnessPoints(difference, gjk), gjk.converged};
}

}  // namespace

Separation separationOf(const Core& a, const Core& b) {
    assert(a.kind <= b.kind);
    if (const auto separation = closedFormSeparation(a, b)) {
        return *separation;
    }
    if (a.kind == Core::Kind::Hull || b.kind == Core::Kind::Hull) {
        return gjkEpaSeparation(a, b);
    }

    // Separating axes give the true depth, but of a gap only a bound.
    const MinkowskiDifference difference(a, b);
    const GjkResult gjk = runGjk(difference);
    if (!gjk.reached_origin) {
        return separationAcrossGap(difference, gjk);
    }
    const auto overlap = satPenetration(a, b);
    return overlap ? *overlap : runEpa(difference, gjk.simplex);
}

double gapOf(const Core& a, const Core& b) {
    assert(a.kind <= b.kind);
    const auto separation = closedFormSeparation(a, b);
    return separation ? separation->distance : runGjk(MinkowskiDifference(a, b)).distance;
}

Separation gjkEpaSeparation(const Core& a, const Core& b) {
    const MinkowskiDifference difference(a, b);
    const GjkResult gjk = runGjk(difference);
    return gjk.reached_origin ? runEpa(difference, gjk.simplex)
                              : separationAcrossGap(difference, gjk);
}

PointPair witnessPointsOf(const Separation& separation, const Core& a, const Core& b) {
    if (separation.points) {
        return *separation.points;
    }

    // The deepest points are the nearest ones once B has been moved just clear.
    const double clearance = noiseOf(a, b) - separation.distance;
    const MinkowskiDifference cleared(a, b, separation.normal * clearance);
    return witnessPoints(cleared, runGjk(cleared));
}

}  // namespace kouten::detail::convex
