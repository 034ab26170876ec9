#include <kouten/collision/ray_queries.h>

#include <kouten/core/error.h>

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"
#include "core/src/geometry/exact_number.h"
#include "core/src/geometry/point_check.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// On which side a point lies of the plane that the ray spans with a coordinate axis, exactly.
int sideOfRay(const Ray& ray, const Vec3& point, int across) {
    const int x = (across + 1) % 3;
    const int y = (across + 2) % 3;
    const double left = ray.direction[x] * (point[y] - ray.origin[y]);
    const double right = ray.direction[y] * (point[x] - ray.origin[x]);
    const double error =
        4 * kRoundoff * (std::abs(left) + std::abs(right)) + std::numeric_limits<double>::min();
    if (std::abs(left - right) > error) {
        return left > right ? -1 : 1;
    }

    const ExactVector offset = exactDifference(point, ray.origin);
    return dot(cross(offset, exactVector(ray.direction)), exactVector(Mat3(1)[across])).sign();
}

/// Whether the outline winds round the ray's line, or touches it.
bool encircles(std::span<const Vec3> corners, const Ray& ray) {
    const detail::AxisOrder axes = detail::axisOrderOf(ray.direction);
    int turns = 0;

    // Seen along the ray, count the edges that cross a half-line from it, with their direction.
    int from_side = sideOfRay(ray, corners.back(), axes[0]);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec3& from = corners[(corner + corners.size() - 1) % corners.size()];
        const Vec3& to = corners[corner];
        const int to_side = sideOfRay(ray, to, axes[0]);

        if (from_side * to_side <= 0) {
            const int passing = sideOfEdge(ray.origin, ray.direction, from, to);
            if (passing == 0) {
                if (sideOfRay(ray, from, axes[1]) * sideOfRay(ray, to, axes[1]) <= 0) {
                    return true;
                }
            } else if ((from_side > 0) != (to_side > 0) && (to_side > 0) == (passing > 0)) {
                // It crosses the plane, and on the half-line's side of the ray rather than the
                // other.
                turns += passing;
            }
        }
        from_side = to_side;
    }
    return turns != 0;
}

/// Whether the ray meets the side from which the outline, as a whole, runs anticlockwise.
bool facesRay(std::span<const Vec3> corners, const Ray& ray) {
    const ExactVector direction = exactVector(ray.direction);
    ExactNumber approach(0);
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        approach = approach +
                   dot(exactNormal({corners[0], corners[corner - 1], corners[corner]}), direction);
    }
    return approach.sign() < 0;
}

}  // namespace

std::optional<Hit> getPolygonIntersection(std::span<const Vec3> corners, const Ray& ray,
                                          const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkRay(ray);
    if (corners.size() < 3) {
        throw Error("a polygon needs at least three corners");
    }
    checkValidPoints(corners, "a polygon's corners");

    if (detail::hasSource(ray)) {
        return std::nullopt;
    }

    // The triangles that fan out from the first corner cover the polygon. Round a notch they cover
    // more than that, there in pairs that run opposite ways, and the outline has to decide.
    const auto fan = [&](std::size_t index) {
        return Triangle{corners[0], corners[index + 1], corners[index + 2]};
    };
    std::optional<std::uint32_t> first_front;
    std::optional<std::uint32_t> first_back;
    for (std::uint32_t triangle = 0; triangle + 2 < corners.size(); ++triangle) {
        const detail::RayTriangleResult crossing = detail::intersectExactly(fan(triangle), ray);
        std::optional<std::uint32_t>& first = crossing.front_face ? first_front : first_back;
        if (crossing.kind != detail::RayTriangleResult::Kind::Miss && !first) {
            first = triangle;
        }
    }
    if (!first_front && !first_back) {
        return std::nullopt;
    }

    if (corners.size() > 3 && !encircles(corners, ray)) {
        return std::nullopt;
    }
    const bool front_face =
        first_front && first_back ? facesRay(corners, ray) : first_front.has_value();
    if (options.cull_back_faces && !front_face) {
        return std::nullopt;
    }

    const std::uint32_t triangle = front_face ? *first_front : *first_back;
    Hit hit = detail::measureHit(fan(triangle), {&ray, &ray});
    hit.triangle = triangle;
    return detail::isInRange(ray, hit.distance) ? std::optional(hit) : std::nullopt;
}

}  // namespace kouten
