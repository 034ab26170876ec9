#include "collision/src/shapes/convex/closed_forms.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "collision/src/shapes/convex/directions.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail::convex {
namespace {

/// How far the products of a box's axes are from 0 and 1 after a few rotations in double.
constexpr double kSkewOfRounding = 32 * kRoundoff;

bool areOrthonormal(const Mat3& axes) {
    const Mat3 skew = glm::transpose(axes) * axes - Mat3(1);
    return std::max({largestMagnitude(skew[0]), largestMagnitude(skew[1]),
                     largestMagnitude(skew[2])}) <= kSkewOfRounding;
}

bool isBetweenEnds(double fraction) {
    return fraction > 0 && fraction < 1;
}

/// Whether the origin's nearest point on a segment is neither end. Its fraction cannot tell, as it
/// may round to 1.
bool isOriginInEdgeRegion(const Vec3& from, const Vec3& to) {
    return glm::dot(from, to - from) < 0 && glm::dot(to, to - from) > 0;
}

/// The direction from the origin to a segment's nearest point, or else one perpendicular to it.
Vec3 directionToSegment(const Vec3& from, const Vec3& to) {
    const Vec3 direction = isOriginInEdgeRegion(from, to)
                               ? directionToLine(from, to)
                               : directionOf(glm::dot(from, to - from) >= 0 ? from : to);
    return direction == Vec3(0) ? anyPerpendicular(to - from) : direction;
}

/// Where along the first of two lines they come closest, kept from 0 to 1. `across` is the cross
/// product of their edges, and `offset` leads from the start of the first to that of the second.
double fractionNearLine(const Vec3& offset, const Vec3& second_edge, const Vec3& across) {
    const Vec3 normal = directionOf(across);
    const double whole = glm::dot(across, normal);
    const double part = glm::dot(glm::cross(offset, second_edge), normal);
    return whole > 0 ? std::clamp(part, 0.0, whole) / whole : 0;
}

}  // namespace

Separation pointToPoint(const Vec3& a, const Vec3& b) {
    const double distance = glm::distance(a, b);
    return {distance, a == b ? Vec3(1, 0, 0) : directionOf(b - a), PointPair{a, b}};
}

Separation pointToSegment(const Vec3& point, const Vec3& from, const Vec3& to) {
    const double fraction = fractionNearOrigin(from - point, to - point);
    const Vec3 normal = directionToSegment(from - point, to - point);
    const Vec3 nearest = pointAlong(from, to, fraction);
    return {glm::dot(normal, nearest - point), normal, PointPair{point, nearest}};
}

Separation pointToTriangle(const Vec3& point, const Triangle& triangle) {
    const Triangle corners{triangle[0] - point, triangle[1] - point, triangle[2] - point};
    const Vec3 front = unitNormal(corners);

    // The nearest point lies on an edge that has the point beyond it, if there is one.
    std::optional<Separation> nearest;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        if (glm::dot(momentOf(corners[from], corners[to]), front) > 0) {
            continue;
        }
        const Separation edge = pointToSegment(point, triangle[from], triangle[to]);
        if (isOriginInEdgeRegion(corners[from], corners[to])) {
            nearest = edge;
            break;
        }
        if (!nearest || edge.distance < nearest->distance) {
            nearest = edge;
        }
    }
    if (nearest && (nearest->distance > 0 || front == Vec3(0))) {
        return *nearest;
    }

    const double height = glm::dot(front, corners[0]);
    return {std::abs(height), height > 0 ? front : -front,
            PointPair{point, point + front * height}};
}

std::optional<Separation> pointToBox(const Vec3& point, const Core& box) {
    if (!areOrthonormal(box.axes)) {
        return std::nullopt;
    }

    const Vec3 local = (point - box.center) * box.axes;
    Vec3 nearest = glm::clamp(local, -box.half_extents, box.half_extents);
    Vec3 inward = directionOf(nearest - local);
    if (nearest == local) {
        const Vec3 room = box.half_extents - magnitudesOf(local);
        int axis = room.y < room.x ? 1 : 0;
        axis = room.z < room[axis] ? 2 : axis;
        inward[axis] = local[axis] > 0 ? -1 : 1;
        nearest[axis] = -inward[axis] * box.half_extents[axis];
    }
    return Separation{glm::dot(inward, nearest - local), box.axes * inward,
                      PointPair{point, box.center + box.axes * nearest}};
}

Separation segmentToSegment(const Core& a, const Core& b) {
    const Vec3& a_from = a.corners[0];
    const Vec3& a_to = a.corners[1];
    const Vec3& b_from = b.corners[0];
    const Vec3& b_to = b.corners[1];
    const Vec3 across = accurateCross(a_to - a_from, b_to - b_from);

    // From where the lines are closest, go to the nearest point of B, and from there back to A.
    const Vec3 start =
        pointAlong(a_from, a_to, fractionNearLine(b_from - a_from, b_to - b_from, across));
    const double along_b = fractionNearOrigin(b_from - start, b_to - start);
    const Vec3 on_b = pointAlong(b_from, b_to, along_b);
    const double along_a = fractionNearOrigin(a_from - on_b, a_to - on_b);
    const Vec3 on_a = pointAlong(a_from, a_to, along_a);

    Vec3 normal;
    if (!isBetweenEnds(along_a) && isBetweenEnds(along_b)) {
        normal = directionToSegment(b_from - on_a, b_to - on_a);
    } else if (!isBetweenEnds(along_b) || across == Vec3(0)) {
        normal = -directionToSegment(a_from - on_b, a_to - on_b);
    } else {
        normal = directionOf(glm::dot(across, on_b - on_a) < 0 ? -across : across);
    }

    return {glm::distance(on_a, on_b), normal, PointPair{on_a, on_b}};
}

}  // namespace kouten::detail::convex
