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

std::optional<Separation> separationByFormula(const Core& a, const Core& b) {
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

Separation separationAcrossGap(const Difference& difference, const Descent& descent) {
    return {descent.distance, descent.simplex.direction(), nearestPoints(difference, descent),
            descent.converged};
}

}  // namespace

Separation separationOf(const Core& a, const Core& b) {
    assert(a.kind <= b.kind);
    if (const auto separation = separationByFormula(a, b)) {
        return *separation;
    }
    if (a.kind == Core::Kind::Hull || b.kind == Core::Kind::Hull) {
        return separationBySupport(a, b);
    }

    // Separating axes give the true depth, but of a gap only a bound.
    const Difference difference(a, b);
    const Descent descent = descendToOrigin(difference);
    if (!descent.reached_origin) {
        return separationAcrossGap(difference, descent);
    }
    const auto overlap = leastOverlapOnAxes(a, b);
    return overlap ? *overlap : expandToSurface(difference, descent.simplex);
}

double gapOf(const Core& a, const Core& b) {
    assert(a.kind <= b.kind);
    const auto separation = separationByFormula(a, b);
    return separation ? separation->distance : descendToOrigin(Difference(a, b)).distance;
}

Separation separationBySupport(const Core& a, const Core& b) {
    const Difference difference(a, b);
    const Descent descent = descendToOrigin(difference);
    return descent.reached_origin ? expandToSurface(difference, descent.simplex)
                                  : separationAcrossGap(difference, descent);
}

PointPair pointsOf(const Separation& separation, const Core& a, const Core& b) {
    if (separation.points) {
        return *separation.points;
    }

    // The deepest points are the nearest ones once B has been moved just clear.
    const double clearance = noiseOf(a, b) - separation.distance;
    const Difference cleared(a, b, separation.normal * clearance);
    return nearestPoints(cleared, descendToOrigin(cleared));
}

}  // namespace kouten::detail::convex
