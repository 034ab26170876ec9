#include "collision/src/query/pair/mesh/convex_mesh.h"

#include <algorithm>
#include <array>

#include "collision/src/query/pair/contact_collector.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/mesh/nearest_pair.h"
#include "collision/src/query/pair/mesh/triangle_contact.h"
#include "collision/src/query/pair/penetration/convex_depth.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/shape_center.h"
#include "collision/src/shapes/tolerance.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

bool collidesWithSomeTriangle(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    return findTriangleNear(mesh, convex, tolerance, [&](std::uint32_t index) {
        return convexShapesCollide(mesh.triangle(index), convex, tolerance);
    });
}

/// A flat shape can pass through a surface exactly along the edges, and so only touch each
/// triangle. If it does, no small perturbation frees it. It is shrunk first, by more than that, so
/// that a shape which merely fits between two walls is not pushed into one.
bool passesThroughEdges(const PlacedMesh& mesh, const Shape& flat, const Vec3& center,
                        double tolerance) {
    constexpr double kPerturbationInTolerances = 64;
    constexpr double kInsetInTolerances = 16384;

    // Three directions that are perpendicular to each other, and to nothing that is often modelled.
    const Mat3 directions = Placement().rotated({1, 2, 3}, 1).linear();

    const Aabb box = boundingBox(flat);
    const double size = glm::distance(box.min, box.max);
    const double inset = kInsetInTolerances * tolerance;
    if (size <= 2 * inset) {
        return false;
    }

    const Placement shrunk = Placement().moved(-center).scaled(1 - inset / size).moved(center);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            const Vec3 perturbation =
                directions[axis] * (sign * kPerturbationInTolerances * tolerance);
            const Shape perturbed = placed(flat, shrunk.moved(perturbation));
            if (!collidesWithSomeTriangle(mesh, perturbed, tolerance)) {
                return false;
            }
        }
    }
    return true;
}

/// A flat shape can lie on a face with its centre, and run on from there into the solid. Its
/// corners may rest on the surface again, so the way to each is tried.
bool reachesInto(const PlacedMesh& mesh, const Shape& flat, const Vec3& center, double tolerance) {
    constexpr std::array kSharesOfTheWay{1.0, 0.999, 0.9, 0.5};
    constexpr int kMinSides = 3;

    return std::ranges::any_of(toMesh(flat, kMinSides).positions, [&](const Vec3& corner) {
        return std::ranges::any_of(kSharesOfTheWay, [&](double share) {
            return mesh.enclosesDeeply(center + (corner - center) * share, tolerance);
        });
    });
}

/// Whether a point lies on a wall that has solid on both sides, as where two shells abut. Where
/// faces meet at an angle, it may be in a groove instead.
bool liesInBuriedWall(const PlacedMesh& mesh, const Vec3& point, double tolerance) {
    constexpr double kProbeInTolerances = 64;

    const Shape dot = Sphere{point, 0};
    Vec3 normal(0);
    const bool is_on_edge = findTriangleNear(mesh, dot, tolerance, [&](std::uint32_t index) {
        const Triangle triangle = mesh.triangle(index);
        if (!convexShapesCollide(triangle, dot, tolerance)) {
            return false;
        }
        normal = normal == Vec3(0) ? unitNormal(triangle) : normal;
        return !isPerpendicularTo(triangle, normal);
    });
    const Vec3 step = normal * (kProbeInTolerances * tolerance);
    return !is_on_edge && mesh.enclosesDeeply(point + step, tolerance) &&
           mesh.enclosesDeeply(point - step, tolerance);
}

/// Nothing if no triangle meets the shape.
std::optional<Manifold> contactsWithConvex(const PlacedMesh& mesh, const Shape& convex,
                                           double tolerance, std::size_t max_contacts) {
    ContactCollector contacts(max_contacts, tolerance, [&](const Contact& contact) {
        return mesh.risesFrom(contact.point_a, contact.normal, tolerance);
    });
    bool intersects = false;
    visitTrianglesNear(mesh, convex, tolerance, [&](std::uint32_t index) {
        const Triangle triangle = mesh.triangle(index);
        const Manifold pair = relateConvex(triangle, convex, tolerance);
        intersects = intersects || pair.relation == Relation::Intersecting;
        const bool is_on_face = isPerpendicularTo(triangle, pair.normal);
        contacts.add(pair, is_on_face ? NormalQuality::Face : NormalQuality::Unsure, index);
    });

    if (contacts.isEmpty()) {
        return std::nullopt;
    }
    intersects = intersects || overlapsDespiteTouching(mesh, convex, tolerance);
    return contacts.toManifold(intersects ? Relation::Intersecting : Relation::Touching);
}

}  // namespace

bool isFlatShape(const Shape& convex, double tolerance) {
    if (const auto* sphere = std::get_if<Sphere>(&convex)) {
        return sphere->radius <= tolerance;
    }
    if (const auto* box = std::get_if<Obb>(&convex)) {
        const Vec3& half = box->half_extents;
        return std::min({half.x, half.y, half.z}) <= tolerance;
    }
    if (const auto* capsule = std::get_if<Capsule>(&convex)) {
        return capsule->radius <= tolerance;
    }
    if (const auto* hull = std::get_if<Placed<Hull>>(&convex)) {
        return hull->model.volume() == 0;
    }
    return true;
}

bool overlapsDespiteTouching(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    const Vec3 center = centerOfShape(convex);
    if (containmentOf(mesh, convex, tolerance, tolerance).relation != Relation::Separate) {
        return true;
    }
    return isFlatShape(convex, tolerance) && (reachesInto(mesh, convex, center, tolerance) ||
                                              liesInBuriedWall(mesh, center, tolerance) ||
                                              passesThroughEdges(mesh, convex, center, tolerance));
}

Manifold relateMeshToConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance,
                            const RelateOptions& options) {
    if (auto manifold = contactsWithConvex(mesh, convex, tolerance, options.max_contacts)) {
        return manifold->relation == Relation::Touching
                   ? std::move(*manifold)
                   : penetrationOfConvex(mesh, convex, std::move(*manifold), tolerance,
                                         options.max_contacts);
    }
    const Relation relation = containmentOf(mesh, convex, tolerance, 0).relation;
    if (relation == Relation::Intersecting) {
        return penetrationOfConvex(mesh, convex, {}, tolerance, options.max_contacts);
    }

    NearestPair nearest(options.max_gap, tolerance);
    if (options.max_gap > tolerance) {
        visitTrianglesNear(mesh, convex, nearest.maxDistance(), [&](std::uint32_t index) {
            nearest.offer(relateConvex(mesh.triangle(index), convex, tolerance), index);
        });
    }
    return nearest.toManifold(relation);
}

bool meshCollidesWithConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    return collidesWithSomeTriangle(mesh, convex, tolerance) ||
           containmentOf(mesh, convex, tolerance, 0).relation != Relation::Separate;
}

}  // namespace kouten::detail
