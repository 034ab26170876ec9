#include "collision/src/query/pair/mesh/convex_mesh.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "collision/src/query/pair/contact_set.h"
#include "collision/src/query/pair/depth/convex_depth.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/mesh/meeting.h"
#include "collision/src/query/pair/mesh/nearest_pair.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/shape_center.h"
#include "collision/src/shapes/tolerance.h"

namespace kouten::detail {
namespace {

/// Whether a convex shape is too thin to have an inside.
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

bool meetsSomeTriangle(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    double horizon = tolerance;
    visitTrianglesNear(mesh, convex, horizon, [&](std::uint32_t index) {
        if (convexShapesCollide(mesh.triangle(index), convex, tolerance)) {
            horizon = kStopTraversal;
        }
    });
    return horizon == kStopTraversal;
}

/// A flat shape can pass through a surface exactly along the edges, and so only touch each
/// triangle. If it does, no small nudge frees it. Its rim is drawn in first, by more than a nudge,
/// so that a shape which merely fits between two walls is not pushed into one.
bool slipsThroughEdges(const PlacedMesh& mesh, const Shape& flat, const Vec3& center,
                       double tolerance) {
    constexpr double kNudgeInTolerances = 64;
    constexpr double kDrawInInTolerances = 16384;

    // Three directions that are square to each other, and to nothing that is often modelled.
    const Mat3 directions = Placement().rotated({1, 2, 3}, 1).linear();

    const Aabb box = boundingBox(flat);
    const double size = glm::distance(box.min, box.max);
    const double draw_in = kDrawInInTolerances * tolerance;
    if (size <= 2 * draw_in) {
        return false;
    }

    const Placement drawn_in = Placement().moved(-center).scaled(1 - draw_in / size).moved(center);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double way : {-1.0, 1.0}) {
            const Vec3 nudge = directions[axis] * (way * kNudgeInTolerances * tolerance);
            const Shape nudged = placed(flat, drawn_in.moved(nudge));
            if (!meetsSomeTriangle(mesh, nudged, tolerance)) {
                return false;
            }
        }
    }
    return true;
}

/// A flat shape can lie on a face with its center, and run on from there into the solid. Its
/// corners may rest on the surface again, so the way to each is tried.
bool reachesInto(const PlacedMesh& mesh, const Shape& flat, const Vec3& center, double tolerance) {
    constexpr std::array kSharesOfTheWay{1.0, 0.999, 0.9, 0.5};
    constexpr int kFewestSides = 3;

    return std::ranges::any_of(toMesh(flat, kFewestSides).positions, [&](const Vec3& corner) {
        return std::ranges::any_of(kSharesOfTheWay, [&](double share) {
            return mesh.enclosesDeeply(center + (corner - center) * share, tolerance);
        });
    });
}

/// Nothing if no triangle meets the shape.
std::optional<Manifold> contactsWithConvex(const PlacedMesh& mesh, const Shape& convex,
                                           double tolerance, std::size_t max_contacts) {
    ContactSet contacts(max_contacts, tolerance, [&](const Contact& contact) {
        return mesh.risesFrom(contact.point_a, contact.normal, tolerance);
    });
    bool intersects = false;
    visitTrianglesNear(mesh, convex, tolerance, [&](std::uint32_t index) {
        const Triangle triangle = mesh.triangle(index);
        const Manifold pair = relateConvex(triangle, convex, tolerance);
        intersects = intersects || pair.relation == Relation::Intersecting;
        const bool is_on_face = isSquareTo(triangle, pair.normal);
        contacts.add(pair, is_on_face ? Footing::Face : Footing::Unsure, index);
    });

    if (contacts.isEmpty()) {
        return std::nullopt;
    }
    intersects = intersects || overlapsDespiteTouching(mesh, convex, tolerance);
    return contacts.toManifold(intersects ? Relation::Intersecting : Relation::Touching);
}

}  // namespace

bool overlapsDespiteTouching(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    const Vec3 center = centerOfShape(convex);
    if (containmentOf(mesh, convex, tolerance, tolerance).relation != Relation::Separate) {
        return true;
    }
    return isFlatShape(convex, tolerance) && (reachesInto(mesh, convex, center, tolerance) ||
                                              slipsThroughEdges(mesh, convex, center, tolerance));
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

    NearestPair nearest(options.max_gap);
    if (options.max_gap > tolerance) {
        visitTrianglesNear(mesh, convex, nearest.horizon(), [&](std::uint32_t index) {
            nearest.offer(relateConvex(mesh.triangle(index), convex, tolerance), index);
        });
    }
    return nearest.toManifold(relation);
}

bool meshCollidesWithConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    return meetsSomeTriangle(mesh, convex, tolerance) ||
           containmentOf(mesh, convex, tolerance, 0).relation != Relation::Separate;
}

}  // namespace kouten::detail
