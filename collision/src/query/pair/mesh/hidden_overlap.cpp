// The triangles that touch only say where to look. What counts is a point that is found to lie
// deeper than the tolerance inside a mesh, or sheets that are found on both sides of each other.

#include "collision/src/query/pair/mesh/hidden_overlap.h"

#include <algorithm>
#include <numbers>
#include <vector>

#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/triangle_distance.h"

namespace kouten::detail {
namespace {

/// A point in the middle of the part of a facet that is behind the other's plane, and its depth.
std::pair<Vec3, double> middleOfPartBehind(const Facet& facet) {
    Vec3 sum(0);
    double depth = 0;
    double count = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const int next = (corner + 1) % 3;
        const Vec3 offset = facet.corners[corner] - facet.corners[0];
        const double height = facet.heights[corner];
        if (height < 0) {
            sum += offset;
            depth -= height;
            ++count;
        }
        if ((height < 0) != (facet.heights[next] < 0)) {
            const double share = height / (height - facet.heights[next]);
            sum += offset + (facet.corners[next] - facet.corners[corner]) * share;
            ++count;
        }
    }
    return {facet.corners[0] + sum / count, depth / count};
}

/// Whether two solids both lie behind faces that are flush and face the same way.
bool shareTheirInside(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    if (!touch.a.bounds_solid || !touch.b.bounds_solid || !touch.isFlush() ||
        glm::dot(touch.a.normal, touch.b.normal) < 0) {
        return false;
    }
    const Vec3 below = touch.middleOn(&Contact::point_a) - touch.a.normal * (4 * touch.tolerance);
    return a.enclosesDeeply(below, touch.tolerance) && b.enclosesDeeply(below, touch.tolerance);
}

/// A line of contact, seen end on. The triangles along it are then spokes round a hub.
class ContactLine {
public:
    ContactLine(const Vec3& hub, const Vec3& along, const Vec3& normal, double tolerance)
        : hub_(hub),
          across_(unitVector(glm::cross(along, normal))),
          up_(glm::cross(along, across_)),
          tolerance_(tolerance) {}

    /// Whether two spokes of A have a spoke of B on either side.
    bool isCrossed(const PlacedMesh& a, const PlacedMesh& b) const {
        const std::vector<Spoke> spokes_a = spokesOf(a);
        const std::vector<Spoke> spokes_b = spokesOf(b);
        for (const Spoke& first : spokes_a) {
            for (const Spoke& second : spokes_a) {
                if (hasSpokeBetween(spokes_b, first, second) &&
                    hasSpokeBetween(spokes_b, second, first)) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    struct Spoke {
        double angle;

        /// The angle that a tolerance makes at its tip.
        double slack;
    };

    /// Anticlockwise, and less than a whole turn.
    static double turnFrom(const Spoke& from, const Spoke& to) {
        return to.angle - from.angle + (to.angle < from.angle ? 2 * std::numbers::pi : 0);
    }

    static bool hasSpokeBetween(const std::vector<Spoke>& spokes, const Spoke& from,
                                const Spoke& to) {
        return std::ranges::any_of(spokes, [&](const Spoke& spoke) {
            const double turn = turnFrom(from, spoke);
            return turn > from.slack + spoke.slack &&
                   turn < turnFrom(from, to) - to.slack - spoke.slack;
        });
    }

    std::vector<Spoke> spokesOf(const PlacedMesh& mesh) const {
        std::vector<Spoke> spokes;
        visitTrianglesNear(mesh, Sphere{hub_, 0}, tolerance_, [&](std::uint32_t index) {
            const Triangle triangle = mesh.triangle(index);
            if (nearestOnTriangle(triangle, hub_).distance > tolerance_) {
                return;
            }
            for (const Vec3& corner : triangle) {
                const Vec2 tip(glm::dot(corner - hub_, across_), glm::dot(corner - hub_, up_));
                if (glm::length(tip) > tolerance_) {
                    spokes.push_back({std::atan2(tip.y, tip.x), tolerance_ / glm::length(tip)});
                }
            }
        });
        return spokes;
    }

    Vec3 hub_;
    Vec3 across_;
    Vec3 up_;
    double tolerance_;
};

/// Whether two sheets pass through each other along the line in which two triangles touch.
bool crossAlongEdge(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    // A shorter line is a touch at a point, and has no direction to speak of.
    constexpr double kShortestInTolerances = 64;

    const Vec3 along = glm::cross(touch.a.normal, touch.b.normal);
    if (touch.isFlush() || along == Vec3(0)) {
        return false;
    }

    const Vec3 direction = unitVector(along);
    const auto [first, last] =
        std::ranges::minmax(touch.manifold.contacts, {}, [&](const Contact& contact) {
            return glm::dot(contact.point_a - touch.manifold.point_a, direction);
        });
    if (glm::dot(last.point_a - first.point_a, direction) <=
        kShortestInTolerances * touch.tolerance) {
        return false;
    }
    const Vec3 hub = (first.point_a + last.point_a) / 2.0;
    return ContactLine(hub, direction, touch.a.normal, 2 * touch.tolerance).isCrossed(a, b);
}

}  // namespace

std::optional<Vec3> pointWithin(const PlacedMesh& solid, const Facet& facet, const Vec3& start,
                                double tolerance) {
    constexpr double kGrowth = 32;

    if (facet.lowest() >= -tolerance) {
        return std::nullopt;
    }

    // The facet may soon come out again, so it is tried at many depths.
    const auto [target, target_depth] = middleOfPartBehind(facet);
    std::optional<Triangle> near;
    for (double share = 1; share * target_depth > tolerance; share /= kGrowth) {
        const Vec3 point = start + (target - start) * share;
        if (solid.enclosesDeeply(point, tolerance, near)) {
            return point;
        }
    }

    // A facet that is barely behind the face is deep enough only at a corner.
    const Vec3& deepest =
        facet.corners[std::ranges::min_element(facet.heights) - facet.heights.begin()];
    return solid.enclosesDeeply(deepest, tolerance, near) ? std::optional(deepest) : std::nullopt;
}

bool overlapsBeside(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    const double tolerance = touch.tolerance;
    return (touch.b.bounds_solid &&
            pointWithin(b, touch.a, touch.middleOn(&Contact::point_a), tolerance)) ||
           (touch.a.bounds_solid &&
            pointWithin(a, touch.b, touch.middleOn(&Contact::point_b), tolerance)) ||
           shareTheirInside(touch, a, b) ||
           (!touch.a.bounds_solid && !touch.b.bounds_solid && crossAlongEdge(touch, a, b));
}

bool sheetsPassThrough(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    if (!a.hasSheets() && !b.hasSheets()) {
        return false;
    }
    return findPairNear(
        a, b, PairGoal::Crossing, tolerance, [&](std::uint32_t in_a, std::uint32_t in_b) {
            if ((a.outwardSide(in_a) != 0 && b.outwardSide(in_b) != 0) || a.isRepeat(in_a) ||
                b.isRepeat(in_b)) {
                return false;
            }
            Manifold pair = relateConvex(a.triangle(in_a), b.triangle(in_b), tolerance);
            return pair.relation != Relation::Separate &&
                   overlapsBeside(TriangleContact(a, b, in_a, in_b, std::move(pair), tolerance), a,
                                  b);
        });
}

}  // namespace kouten::detail
