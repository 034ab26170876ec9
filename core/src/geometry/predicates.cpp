#include "core/src/geometry/predicates.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/src/geometry/exact_number.h"
#include "core/src/geometry/vectors.h"

namespace kouten {
namespace {

/// More than a few products can lose by underflowing.
constexpr double kUnderflowLoss = std::numeric_limits<double>::min();

/// The sign of a value that is off by at most `error`, if that proves it. Overflow proves nothing.
std::optional<int> provenSign(double value, double error) {
    if (std::abs(value) > error) {
        return value > 0 ? 1 : -1;
    }
    return std::nullopt;
}

/// The cross product with every term taken positive: the scale of its rounding errors.
Vec3 crossMagnitudes(const Vec3& a, const Vec3& b) {
    const Vec3 p = magnitudesOf(a);
    const Vec3 q = magnitudesOf(b);
    return {p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x};
}

/// The sign of (a x b) . c, for vectors that have each been rounded once. Each of the six terms
/// meets at most 8 roundings: its 3 inputs, 2 products and 3 sums.
std::optional<int> provenVolumeSign(const Vec3& a, const Vec3& b, const Vec3& c) {
    const double magnitude = glm::dot(crossMagnitudes(a, b), magnitudesOf(c));
    const double error = 9 * kRoundoff * magnitude + kUnderflowLoss * (1 + largestMagnitude(c));
    return provenSign(glm::dot(glm::cross(a, b), c), error);
}

}  // namespace

int turnSign(const Vec2& a, const Vec2& b, const Vec2& c) {
    const Vec2 first = b - a;
    const Vec2 second = c - a;
    const double left = first.x * second.y;
    const double right = first.y * second.x;

    // Each term meets 4 roundings: its 2 inputs, the product and the difference.
    const double error = 5 * kRoundoff * (std::abs(left) + std::abs(right)) + kUnderflowLoss;
    if (const auto sign = provenSign(left - right, error)) {
        return *sign;
    }
    if ((first.x == 0 || second.y == 0) && (first.y == 0 || second.x == 0)) {
        return 0;
    }

    const ExactNumber x(a.x);
    const ExactNumber y(a.y);
    const ExactNumber twice_area = (ExactNumber(b.x) - x) * (ExactNumber(c.y) - y) -
                                   (ExactNumber(b.y) - y) * (ExactNumber(c.x) - x);
    return twice_area.sign();
}

int sideOfPlane(const Triangle& triangle, const Vec3& point) {
    const auto& [a, b, c] = triangle;
    if (const auto sign = provenVolumeSign(b - a, c - a, point - a)) {
        return *sign;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (a[axis] == point[axis] && b[axis] == point[axis] && c[axis] == point[axis]) {
            return 0;
        }
    }
    return dot(exactNormal(triangle), exactDifference(point, a)).sign();
}

int sideOfEdge(const Vec3& origin, const Vec3& direction, const Vec3& a, const Vec3& b) {
    // The same product with the edge itself as a factor, which cancels less for a distant origin.
    if (const auto sign = provenVolumeSign(a - origin, b - a, direction)) {
        return *sign;
    }

    // Rays along an axis, or within a plane perpendicular to one, meet CAD models exactly all the
    // time.
    for (int axis = 0; axis < 3; ++axis) {
        const int x = (axis + 1) % 3;
        const int y = (axis + 2) % 3;
        if (direction[axis] == 0 && a[axis] == origin[axis] && b[axis] == origin[axis]) {
            return 0;
        }
        if (direction[x] == 0 && direction[y] == 0) {
            const int turn = turnSign({origin[x], origin[y]}, {a[x], a[y]}, {b[x], b[y]});
            return direction[axis] > 0 ? turn : -turn;
        }
    }

    const ExactVector moment = cross(exactDifference(a, origin), exactDifference(b, a));
    return dot(moment, exactVector(direction)).sign();
}

bool hasArea(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;

    // Nearly every triangle passes the bound of turnSign on some axis.
    const Vec3 first = b - a;
    const Vec3 second = c - a;
    if (largestMagnitude(glm::cross(first, second)) >
        10 * kRoundoff * largestMagnitude(first) * largestMagnitude(second) + kUnderflowLoss) {
        return true;
    }
    return turnSign({a.x, a.y}, {b.x, b.y}, {c.x, c.y}) != 0 ||
           turnSign({a.y, a.z}, {b.y, b.z}, {c.y, c.z}) != 0 ||
           turnSign({a.z, a.x}, {b.z, b.x}, {c.z, c.x}) != 0;
}

Vec3 unitNormal(const Triangle& triangle) {
    constexpr double kMaxCancellation = 16;

    // The edges of a needle cancel at its sharp corner, but not at the others.
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 first = triangle[(corner + 1) % 3] - triangle[corner];
        const Vec3 second = triangle[(corner + 2) % 3] - triangle[corner];
        const Vec3 normal = glm::cross(first, second);
        const double magnitude = largestMagnitude(crossMagnitudes(first, second));
        if (kMaxCancellation * largestMagnitude(normal) > magnitude + kUnderflowLoss / kRoundoff) {
            return unitVector(normal);
        }
    }

    const ExactVector exact = exactNormal(triangle);
    const std::array parts{exact.x.approximate(), exact.y.approximate(), exact.z.approximate()};
    int exponent = std::numeric_limits<int>::min();
    for (const auto& part : parts) {
        exponent = part.high != 0 ? std::max(exponent, part.exponent) : exponent;
    }
    if (exponent == std::numeric_limits<int>::min()) {
        return Vec3(0);
    }

    Vec3 scaled;
    for (int axis = 0; axis < 3; ++axis) {
        scaled[axis] = std::ldexp(parts[axis].high, parts[axis].exponent - exponent);
    }
    return unitVector(scaled);
}

}  // namespace kouten
