#include "collision/src/query/ray/crossing.h"

#include <algorithm>
#include <cmath>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/exact_number.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// The ray meets the plane at t = height / approach.
struct ExactFraction {
    ExactNumber height;
    ExactNumber approach;
};

ExactFraction exactParameter(const Triangle& triangle, const Ray& ray) {
    const ExactVector normal = exactNormal(triangle);
    return {dot(normal, exactDifference(triangle[0], ray.origin)),
            dot(normal, exactVector(ray.direction))};
}

bool shareAxisPlane(const Triangle& a, const Triangle& b) {
    const Aabb box = united(boxOf(a), boxOf(b));
    return box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z;
}

double quotient(const ExactNumber::Approximation& a, const ExactNumber::Approximation& b) {
    return std::ldexp(a.high / b.high, a.exponent - b.exponent) + 0.0;
}

}  // namespace

RayTriangleResult intersectExactly(const Triangle& triangle, const Ray& ray) {
    // The line meets the triangle if it passes no two edges on opposite sides. Neighbours get
    // opposite signs for the edge that they share, so no line leaks between them: the test is
    // watertight.
    int lowest = 1;
    int highest = -1;
    for (int corner = 0; corner < 3; ++corner) {
        const int side =
            sideOfEdge(ray.origin, ray.direction, triangle[corner], triangle[(corner + 1) % 3]);
        lowest = std::min(lowest, side);
        highest = std::max(highest, side);
        if (lowest < 0 && highest > 0) {
            return {};
        }
    }

    // The three volumes add up to normal . direction, so all are zero for a line in the plane.
    if (lowest == 0 && highest == 0) {
        return {};
    }
    const bool front_face = lowest < 0;

    const int start = sideOfPlane(triangle, ray.origin);
    if (front_face ? start < 0 : start > 0) {
        return {};
    }
    return {lowest == highest ? RayTriangleResult::Kind::Interior : RayTriangleResult::Kind::Border,
            front_face, start == 0};
}

int compareCrossings(const Triangle& a, const Triangle& b, const Ray& ray) {
    if (a == b || shareAxisPlane(a, b)) {
        return 0;
    }
    if (const std::optional<int> order = tryCompareCrossings(a, b, ray)) {
        return *order;
    }

    const ExactFraction first = exactParameter(a, ray);
    const ExactFraction second = exactParameter(b, ray);
    const ExactNumber difference = first.height * second.approach - second.height * first.approach;
    return difference.sign() * first.approach.sign() * second.approach.sign();
}

PlaneCrossing crossPlaneExactly(const Triangle& triangle, const Ray& ray, int direction_shift) {
    const ExactFraction t = exactParameter(triangle, ray);
    const ExactNumber::Approximation height = t.height.approximate();
    const ExactNumber::Approximation approach = t.approach.approximate();

    // Long division: a first quotient, and a second for what the first leaves over.
    const double first = height.high / approach.high;
    const double left_over =
        std::fma(-first, approach.high, height.high) + (height.low - first * approach.low);
    const int exponent = height.exponent - approach.exponent - direction_shift;

    // A corner's barycentric coordinate is the share of the volume that the opposite edge spans
    // with the ray.
    const auto& [a, b, c] = triangle;
    const ExactVector moment = cross(exactVector(ray.direction), exactDifference(a, ray.origin));
    return {
        .t_high = std::ldexp(first, exponent) + 0.0,
        .t_low = std::ldexp(left_over / approach.high, exponent),
        .u = quotient(dot(moment, exactDifference(a, c)).approximate(), approach),
        .v = quotient(dot(moment, exactDifference(b, a)).approximate(), approach),
        .front_face = t.approach.sign() < 0,
    };
}

}  // namespace kouten::detail
