#include "collision/src/shapes/convex/supporting_face.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "collision/src/shapes/convex/directions.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail::convex {
namespace {

/// Clipping two faces costs the product of their corners. This many still span 99% of a disc.
constexpr std::size_t kMaxFaceCorners = 32;

Face faceOfBox(const Core& box, const Vec3& direction) {
    const Vec3 local = direction * box.axes;
    int axis = std::abs(local.y) > std::abs(local.x) ? 1 : 0;
    axis = std::abs(local.z) > std::abs(local[axis]) ? 2 : axis;
    const int second = (axis + 1) % 3;
    const int third = (axis + 2) % 3;

    const std::uint32_t first_corner = local[axis] > 0 ? 1U << axis : 0;
    const std::uint32_t along = 1U << second;
    const std::uint32_t across = 1U << third;
    return {{box.vertex(first_corner), box.vertex(first_corner | along),
             box.vertex(first_corner | along | across), box.vertex(first_corner | across)},
            directionOf(glm::cross(box.axes[second], box.axes[third]))};
}

/// The convex hull of points in a plane, by Andrew's monotone chain.
std::vector<Vec3> convexHull2d(std::vector<Vec3> points, const Vec3& normal) {
    const Vec3 right = anyPerpendicular(normal);
    const Vec3 up = glm::cross(normal, right);
    const auto flat = [&](const Vec3& point) {
        return Vec2(glm::dot(point, right), glm::dot(point, up));
    };
    std::ranges::sort(points, {}, [&](const Vec3& point) {
        return std::tuple(flat(point).x, flat(point).y, point.x, point.y, point.z);
    });

    std::vector<Vec3> outline;
    outline.reserve(points.size() + 1);
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = outline.size();
        for (const Vec3& point : points) {
            while (outline.size() >= start + 2 &&
                   turnSign(flat(outline[outline.size() - 2]), flat(outline.back()), flat(point)) <=
                       0) {
                outline.pop_back();
            }
            outline.push_back(point);
        }
        outline.pop_back();
        std::ranges::reverse(points);
    }
    return outline;
}

void decimate(std::vector<Vec3>& corners) {
    if (corners.size() > kMaxFaceCorners) {
        for (std::size_t kept = 0; kept < kMaxFaceCorners; ++kept) {
            corners[kept] = corners[kept * corners.size() / kMaxFaceCorners];
        }
        corners.resize(kMaxFaceCorners);
    }
}

/// The vertices that lie in a plane through `top`. Nothing if the plane cuts into the hull.
std::optional<std::vector<Vec3>> verticesInPlane(const Core& hull, std::uint32_t top,
                                                 const Vec3& normal, double flatness) {
    std::vector<Vec3> points{hull.vertex(top)};
    std::set<std::uint32_t> found{top};
    std::vector<std::uint32_t> waiting{top};
    while (!waiting.empty()) {
        const std::uint32_t vertex = waiting.back();
        waiting.pop_back();
        for (const std::uint32_t neighbour : hull.hull->neighboursOf(vertex)) {
            const Vec3 point = hull.vertex(neighbour);
            const double height = glm::dot(normal, point - points[0]);
            if (height > flatness) {
                return std::nullopt;
            }
            if (height >= -flatness && found.insert(neighbour).second) {
                points.push_back(point);
                waiting.push_back(neighbour);
            }
        }
    }
    return points;
}

/// The neighbour of `top` that falls away most gently from a plane with the normal `up`, leaving
/// aside how it lies along `hinge`, which is a unit vector or zero.
std::optional<Vec3> highestNeighbour(const Core& hull, std::uint32_t top, const Vec3& up,
                                     const Vec3& hinge, double flatness) {
    const Vec3 summit = hull.vertex(top);
    std::optional<Vec3> highest;
    double best_slope = -kInfinity;
    for (const std::uint32_t neighbour : hull.hull->neighboursOf(top)) {
        const Vec3 point = hull.vertex(neighbour);
        const Vec3 step = perpendicularPart(point - summit, hinge);
        const double length = glm::length(step);
        if (length > flatness && glm::dot(step, up) / length > best_slope) {
            best_slope = glm::dot(step, up) / length;
            highest = point;
        }
    }
    return highest;
}

/// A plane on the support vertex is tipped until it rests on an edge, and then on a face.
Face faceOfHull(const Core& hull, const Vec3& direction, double flatness) {
    const std::uint32_t top = hull.support(direction);
    const Vec3 first = hull.vertex(top);
    const auto second = highestNeighbour(hull, top, direction, Vec3(0), flatness);
    if (!second) {
        return {{first}};
    }

    const Vec3 hinge = directionOf(*second - first);
    if (const auto third = highestNeighbour(hull, top, direction, hinge, flatness)) {
        Vec3 normal = unitNormal({first, *second, *third});
        normal = glm::dot(normal, direction) < 0 ? -normal : normal;
        if (auto points = verticesInPlane(hull, top, normal, flatness);
            points && points->size() >= 3) {
            Face face{convexHull2d(std::move(*points), normal), normal};
            decimate(face.corners);
            return face;
        }
    }
    return {{first, *second}};
}

Face facingToward(Face face, const Vec3& direction) {
    if (glm::dot(face.normal, direction) < 0) {
        face.normal = -face.normal;
        std::ranges::reverse(face.corners);
    }
    return face;
}

}  // namespace

Face supportingFace(const Core& core, const Vec3& direction, double flatness) {
    const auto& [first, second, third] = core.corners;
    switch (core.kind) {
        case Core::Kind::Segment:
            return {{first, second}};
        case Core::Kind::Triangle:
            return facingToward({{first, second, third}, unitNormal(core.corners)}, direction);
        case Core::Kind::Box:
            return facingToward(faceOfBox(core, direction), direction);
        case Core::Kind::Hull:
            return faceOfHull(core, direction, flatness);
        case Core::Kind::Point:
            break;
    }
    return {{first}};
}

}  // namespace kouten::detail::convex
