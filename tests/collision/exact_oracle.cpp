#include "tests/collision/exact_oracle.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <gmpxx.h>

namespace kouten::test {
namespace {

using Rational = mpq_class;
using RationalVector = std::array<Rational, 3>;

constexpr int kRootBits = 320;

RationalVector rationalDifference(const Vec3& a, const Vec3& b) {
    return {Rational(a.x) - b.x, Rational(a.y) - b.y, Rational(a.z) - b.z};
}

RationalVector rationalCross(const RationalVector& a, const RationalVector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Rational rationalDot(const RationalVector& a, const RationalVector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Rational rationalRoot(const Rational& square) {
    return Rational(mpf_class(sqrt(mpf_class(square, kRootBits)), kRootBits));
}

/// GMP rounds toward zero, so the next double is tried too. Ties go to the even one.
double nearestDouble(const Rational& value) {
    const double inner = value.get_d();
    const double outer = std::nextafter(inner, sgn(value) < 0 ? -INFINITY : INFINITY);
    const int order = cmp(abs(value - inner), abs(outer - value));
    const bool inner_is_even = std::bit_cast<std::uint64_t>(inner) % 2 == 0;
    return order < 0 || (order == 0 && inner_is_even) ? inner : outer;
}

/// Only to save time: whether the line surely passes wide of the triangle, by long double.
bool passesWide(const Triangle& triangle, const Ray& ray) {
    using Wide = glm::vec<3, long double>;
    const Wide direction = glm::normalize(Wide(ray.direction));
    std::array<Wide, 3> aside;
    for (int corner = 0; corner < 3; ++corner) {
        aside[corner] = glm::cross(Wide(triangle[corner]) - Wide(ray.origin), direction);
    }
    const long double margin = 1e-15L * glm::length(Wide(triangle[0]) - Wide(ray.origin)) +
                               1e-15L * glm::length(Wide(triangle[1]) - Wide(triangle[2]));
    const Wide low = glm::min(glm::min(aside[0], aside[1]), aside[2]);
    const Wide high = glm::max(glm::max(aside[0], aside[1]), aside[2]);
    return std::max({low.x, low.y, low.z, -high.x, -high.y, -high.z}) > margin;
}

struct RationalHit {
    Rational t;
    bool on_border;
    Hit hit;
};

/// Solves origin + t * direction = a + u * (b - a) + v * (c - a) by Cramer's rule.
std::optional<RationalHit> solveRay(const Triangle& triangle, const Ray& ray) {
    const RationalVector direction = rationalDifference(ray.direction, Vec3(0));
    const RationalVector first = rationalDifference(triangle[1], triangle[0]);
    const RationalVector second = rationalDifference(triangle[2], triangle[0]);
    const RationalVector start = rationalDifference(ray.origin, triangle[0]);

    const RationalVector p = rationalCross(direction, second);
    const Rational determinant = rationalDot(first, p);
    if (determinant == 0) {
        return std::nullopt;
    }
    const RationalVector q = rationalCross(start, first);
    const Rational u = rationalDot(start, p) / determinant;
    const Rational v = rationalDot(direction, q) / determinant;
    const Rational t = rationalDot(second, q) / determinant;
    if (u < 0 || v < 0 || u + v > 1 || t < 0) {
        return std::nullopt;
    }

    Hit hit{.distance = nearestDouble(rationalRoot(t * t * rationalDot(direction, direction))),
            .u = nearestDouble(u),
            .v = nearestDouble(v),
            .front_face = determinant > 0};
    const RationalVector normal = rationalCross(first, second);
    const Rational length = rationalRoot(rationalDot(normal, normal));
    for (int axis = 0; axis < 3; ++axis) {
        hit.point[axis] = nearestDouble(ray.origin[axis] + t * direction[axis]);
        hit.normal[axis] = nearestDouble(normal[axis] / length);
    }
    return RationalHit{t, u == 0 || v == 0 || u + v == 1, hit};
}

}  // namespace

std::optional<double> exactHeightOver(const Triangle& triangle, const Vec3& point) {
    const RationalVector normal = rationalCross(rationalDifference(triangle[1], triangle[0]),
                                                rationalDifference(triangle[2], triangle[0]));
    for (int corner = 0; corner < 3; ++corner) {
        const RationalVector wedge =
            rationalCross(rationalDifference(triangle[corner], point),
                          rationalDifference(triangle[(corner + 1) % 3], point));
        if (rationalDot(wedge, normal) <= 0) {
            return std::nullopt;
        }
    }
    const Rational height = rationalDot(normal, rationalDifference(point, triangle[0]));
    return nearestDouble(rationalRoot(height * height / rationalDot(normal, normal)));
}

std::vector<Hit> exactHits(const TestMesh& mesh, const Ray& ray, bool cull_back_faces) {
    std::vector<RationalHit> found;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Triangle corners = mesh.corners(triangle);
        std::optional<RationalHit> solved;
        if (!passesWide(corners, ray) && (solved = solveRay(corners, ray)) &&
            (solved->hit.front_face || !cull_back_faces) &&
            solved->hit.distance >= ray.min_distance && solved->hit.distance <= ray.max_distance) {
            solved->hit.triangle = triangle;
            found.push_back(*solved);
        }
    }
    std::stable_sort(found.begin(), found.end(), [](auto& a, auto& b) { return a.t < b.t; });

    std::vector<Hit> hits;
    for (auto hit = found.begin(); hit != found.end(); ++hit) {
        const auto is_same_seam = [&](auto& other) { return other.on_border && other.t == hit->t; };
        if (!hit->on_border || std::none_of(found.begin(), hit, is_same_seam)) {
            hits.push_back(hit->hit);
        }
    }
    return hits;
}

}  // namespace kouten::test
