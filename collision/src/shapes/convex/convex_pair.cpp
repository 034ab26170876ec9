#include "collision/src/shapes/convex/convex_pair.h"

#include <algorithm>

#include <kouten/collision/relate.h>

#include "collision/src/shapes/convex/contacts.h"
#include "collision/src/shapes/convex/separation.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace convex {
namespace {

// Shapes of one kind are put in an order, by a key. Each pair is then worked out in one way only,
// so that swapping it mirrors the result bit for bit, also where directions tie.

std::array<Vec3, 2> sortKeyOf(const Sphere& sphere) {
    return {sphere.center, Vec3(sphere.radius)};
}

std::array<Vec3, 5> sortKeyOf(const Obb& box) {
    return {box.center, box.half_extents, box.axes[0], box.axes[1], box.axes[2]};
}

std::array<Vec3, 3> sortKeyOf(const Capsule& capsule) {
    return {capsule.from, capsule.to, Vec3(capsule.radius)};
}

const Triangle& sortKeyOf(const Triangle& triangle) {
    return triangle;
}

template <typename Model>
std::array<Vec3, 4> sortKeyOf(const Placed<Model>& shape) {
    const Mat3& linear = shape.placement.linear();
    return {shape.placement.translation(), linear[0], linear[1], linear[2]};
}

template <typename Kind>
bool isOfKindBefore(const Kind& a, const Kind& b) {
    if constexpr (std::is_same_v<Kind, Placed<Hull>>) {
        if (sortKeyOf(a) == sortKeyOf(b)) {
            return arePointsBefore(Access::dataOf(a.model).vertices,
                                   Access::dataOf(b.model).vertices);
        }
    }
    return arePointsBefore(sortKeyOf(a), sortKeyOf(b));
}

bool isShapeBefore(const Shape& a, const Shape& b) {
    if (a.index() != b.index()) {
        return a.index() < b.index();
    }
    return std::visit(
        [&]<typename Kind>(const Kind& first) { return isOfKindBefore(first, std::get<Kind>(b)); },
        a);
}

bool collideInOrder(const Shape& first, const Shape& second, double tolerance) {
    const Vec3 origin = anchorOf(first);
    const Core a = coreOf(first, origin);
    const Core b = coreOf(second, origin);
    return gapOf(a, b) - (a.radius + b.radius) <= tolerance;
}

Manifold relateInOrder(const Shape& first, const Shape& second, double tolerance) {
    const Vec3 origin = anchorOf(first);
    const Core a = coreOf(first, origin);
    const Core b = coreOf(second, origin);
    const Separation separation = separationOf(a, b);
    const double gap = separation.distance - (a.radius + b.radius);

    Manifold manifold;
    manifold.normal = separation.normal + 0.0;  // Adding zero turns -0 into 0.
    manifold.depth = std::max(0.0, -gap);
    manifold.converged = separation.converged;
    if (gap > tolerance) {
        const PointPair points = witnessPointsOf(separation, a, b);
        manifold.gap = gap;
        manifold.point_a = origin + (points.on_a + manifold.normal * a.radius);
        manifold.point_b = origin + (points.on_b - manifold.normal * b.radius);
        return manifold;
    }

    manifold.relation = gap < -tolerance ? Relation::Intersecting : Relation::Touching;
    manifold.gap = 0;
    manifold.contacts = contactsOf(a, b, separation, tolerance);
    for (Contact& contact : manifold.contacts) {
        contact.point_a += origin;
        contact.point_b += origin;
        contact.normal = manifold.normal;
    }
    manifold.point_a = manifold.contacts[0].point_a;
    manifold.point_b = manifold.contacts[0].point_b;
    return manifold;
}

}  // namespace
}  // namespace convex

Manifold relateConvex(const Shape& a, const Shape& b, double tolerance) {
    return convex::isShapeBefore(b, a) ? swapped(convex::relateInOrder(b, a, tolerance))
                                       : convex::relateInOrder(a, b, tolerance);
}

SignedGap signedGapOf(const Triangle& a, const Shape& b) {
    const Vec3 origin = convex::anchorOf(b);
    const convex::Core other = convex::coreOf(b, origin);
    const convex::Separation separation = separationOf(other, convex::coreOf(a, origin));
    return {separation.distance - other.radius, 0.0 - separation.normal};
}

bool convexShapesCollide(const Shape& a, const Shape& b, double tolerance) {
    return convex::isShapeBefore(b, a) ? convex::collideInOrder(b, a, tolerance)
                                       : convex::collideInOrder(a, b, tolerance);
}

}  // namespace kouten::detail
