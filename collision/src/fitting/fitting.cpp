// The bounding box and the smallest enclosing sphere of some points.

#include <kouten/collision/bounds.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <kouten/core/error.h>

#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/point_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// How far outside a sphere a point may lie, relative to its radius, and count as rounding.
constexpr double kSphereTolerance = 1e-13;

/// Far more than any input has been seen to need. The last sphere is grown to fit in any case.
constexpr int kMaxSphereRounds = 1000;

/// The centre of the smallest sphere that has one to four points on its surface. It is not finite
/// if three of them lie on one line, or four in one plane.
Vec3 circumcenter(std::span<const Vec3> points) {
    const Vec3& base = points[0];
    if (points.size() <= 2) {
        return (base + points.back()) / 2.0;
    }

    const Vec3 a = points[1] - base;
    const Vec3 b = points[2] - base;
    const Vec3 normal = glm::cross(a, b);
    const Vec3 chords = lengthSquared(a) * b - lengthSquared(b) * a;
    if (points.size() == 3) {
        return base + glm::cross(chords, normal) / (2 * lengthSquared(normal));
    }

    const Vec3 c = points[3] - base;
    return base + (glm::cross(chords, c) + lengthSquared(c) * normal) / (2 * glm::dot(normal, c));
}

/// The smallest sphere of a few points, and its support set: those of them that define it.
struct SupportedSphere {
    Sphere sphere;
    std::vector<Vec3> support;
};

double radiusRound(const Vec3& center, std::span<const Vec3> points) {
    double square = 0;
    for (const Vec3& point : points) {
        square = std::max(square, lengthSquared(point - center));
    }
    return std::sqrt(square);
}

/// The smallest sphere round at most four points and a new one, which lies on it. Each subset is
/// judged by the radius that its centre needs for all the points, so a degenerate one merely loses.
SupportedSphere grown(std::vector<Vec3> points, const Vec3& new_point) {
    const std::size_t old_count = points.size();
    points.push_back(new_point);

    SupportedSphere best{{new_point, kInfinity}, {}};
    for (unsigned subset = 0; subset < 1U << old_count; ++subset) {
        std::vector<Vec3> support{new_point};
        for (std::size_t i = 0; i < old_count; ++i) {
            if (((subset >> i) & 1) != 0) {
                support.push_back(points[i]);
            }
        }
        if (support.size() > 4) {
            continue;
        }

        // A subset must itself lie on the sphere, or it would not define it in the next round.
        const Vec3 center = circumcenter(support);
        const double radius = radiusRound(center, points);
        const bool holds = radiusRound(center, support) >= radius * (1 - kSphereTolerance / 2);
        if (isFinite(center) && holds && radius < best.sphere.radius) {
            best = {{center, radius}, support};
        }
    }
    return best;
}

}  // namespace

Aabb boundingBox(std::span<const Vec3> points) {
    if (points.empty()) {
        throw Error("bounds need at least one point");
    }
    Aabb box = detail::emptyBox();
    for (const Vec3& point : points) {
        checkValidPoint(point, "the points to bound");
        box = detail::united(box, {point, point});
    }
    return box;
}

Sphere boundingSphere(std::span<const Vec3> points) {
    const DefaultFloatMode float_mode;
    // Working round the box's centre keeps the precision of a model that stands far away.
    const Vec3 origin = detail::centerOf(boundingBox(points));

    // Each round takes in the farthest point (Elzinga and Hearn, 1972). The radius only grows.
    SupportedSphere current{{points[0] - origin, 0}, {points[0] - origin}};
    for (int round = 0; round < kMaxSphereRounds; ++round) {
        const auto reach = [&](const Vec3& point) {
            return lengthSquared((point - origin) - current.sphere.center);
        };
        const Vec3& farthest =
            *std::max_element(points.begin(), points.end(),
                              [&](const Vec3& a, const Vec3& b) { return reach(a) < reach(b); });
        if (std::sqrt(reach(farthest)) <= current.sphere.radius * (1 + kSphereTolerance)) {
            break;
        }

        SupportedSphere next = grown(current.support, farthest - origin);
        if (next.support.empty()) {
            break;
        }
        current = std::move(next);
    }

    const Vec3 center = detail::tidyCenter(current.sphere.center + origin, current.sphere.radius);
    return {center, radiusRound(center, points)};
}

}  // namespace kouten
