#include "collision/src/contact/mesh/convex_mesh.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "collision/src/contact/contact_set.h"
#include "collision/src/contact/convex_pair.h"
#include "collision/src/contact/mesh/convex_walk.h"
#include "collision/src/contact/mesh/meeting.h"
#include "collision/src/contact/mesh/nearest_pair.h"
#include "collision/src/contact/tolerance.h"

namespace kouten::detail {
namespace {

/// A point well within a convex shape, and whether the shape is too thin to have an inside.
struct Heart {
    Vec3 point;
    bool is_flat;
};

Heart heartOf(const Sphere& sphere, double tolerance) {
    return {sphere.center, sphere.radius <= tolerance};
}

Heart heartOf(const Obb& box, double tolerance) {
    const Vec3& half = box.half_extents;
    return {box.center, std::min({half.x, half.y, half.z}) <= tolerance};
}

Heart heartOf(const Capsule& capsule, double tolerance) {
    return {(capsule.from + capsule.to) / 2.0, capsule.radius <= tolerance};
}

Heart heartOf(const Triangle& triangle, double /*tolerance*/) {
    return {(triangle[0] + triangle[1] + triangle[2]) / 3.0, true};
}

Heart heartOf(const Placed<Hull>& hull, double /*tolerance*/) {
    const std::span<const Vec3> vertices = hull.model.vertices();
    const Vec3 sum = std::accumulate(vertices.begin(), vertices.end(), Vec3(0));
    return {hull.placement.pointToWorld(sum / static_cast<double>(vertices.size())),
            hull.model.volume() == 0};
}

/// Only there to complete the visit: a collider is never taken for a convex shape.
Heart heartOf(const Placed<Collider>& /*mesh*/, double /*tolerance*/) {
    throw std::logic_error("a collider is not convex");
}

Heart heartOfConvex(const Shape& convex, double tolerance) {
    return std::visit([&](const auto& kind) { return heartOf(kind, tolerance); }, convex);
}

bool meetsSomeTriangle(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    double horizon = tolerance;
    visitTrianglesNear(mesh, convex, horizon, [&](std::uint32_t index) {
        if (relateConvex(mesh.triangle(index), convex, tolerance).relation != Relation::Separate) {
            horizon = kStopWalking;
        }
    });
    return horizon == kStopWalking;
}

/// A flat shape can pass through a surface exactly along the edges, and so only touch each
/// triangle. If it does, no small nudge frees it. Its rim is drawn in first, by more than a nudge,
/// so that a shape which merely fits between two walls is not pushed into one.
bool slipsThroughEdges(const PlacedMesh& mesh, const Shape& flat, const Vec3& heart,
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

    const Placement drawn_in = Placement().moved(-heart).scaled(1 - draw_in / size).moved(heart);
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

/// A flat shape can lie on a face with its heart, and run on from there into the solid. Its corners
/// may rest on the surface again, so the way to each is tried.
bool reachesInto(const PlacedMesh& mesh, const Shape& flat, const Vec3& heart, double tolerance) {
    constexpr std::array kSharesOfTheWay{1.0, 0.999, 0.9, 0.5};
    constexpr int kFewestSides = 3;

    return std::ranges::any_of(toMesh(flat, kFewestSides).positions, [&](const Vec3& corner) {
        return std::ranges::any_of(kSharesOfTheWay, [&](double share) {
            return mesh.enclosesDeeply(heart + (corner - heart) * share, tolerance);
        });
    });
}

/// For a shape that touches a mesh, and overlaps no triangle of it.
bool overlapsDespiteTouching(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    const Heart heart = heartOfConvex(convex, tolerance);
    if (mesh.enclosesDeeply(heart.point, tolerance)) {
        return true;
    }
    return heart.is_flat && (reachesInto(mesh, convex, heart.point, tolerance) ||
                             slipsThroughEdges(mesh, convex, heart.point, tolerance));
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
    return contacts.toManifold(intersects || overlapsDespiteTouching(mesh, convex, tolerance));
}

}  // namespace

Manifold relateMeshToConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance,
                            const RelateOptions& options) {
    if (auto manifold = contactsWithConvex(mesh, convex, tolerance, options.max_contacts)) {
        return std::move(*manifold);
    }

    NearestPair nearest(options.max_gap);
    if (options.max_gap > tolerance) {
        visitTrianglesNear(mesh, convex, nearest.horizon(), [&](std::uint32_t index) {
            nearest.offer(relateConvex(mesh.triangle(index), convex, tolerance), index);
        });
    }
    const bool is_within = mesh.encloses(heartOfConvex(convex, tolerance).point);
    return nearest.toManifold(is_within ? Relation::Contains : Relation::Separate);
}

bool meshCollidesWithConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance) {
    return meetsSomeTriangle(mesh, convex, tolerance) ||
           mesh.encloses(heartOfConvex(convex, tolerance).point);
}

}  // namespace kouten::detail
