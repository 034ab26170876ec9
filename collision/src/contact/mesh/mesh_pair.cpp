#include "collision/src/contact/mesh/mesh_pair.h"

#include <algorithm>

#include <kouten/collision/bounds.h>
#include <kouten/collision/relate.h>

#include "collision/src/contact/contact_set.h"
#include "collision/src/contact/convex_pair.h"
#include "collision/src/contact/mesh/hidden_overlap.h"
#include "collision/src/contact/mesh/meeting_normals.h"
#include "collision/src/contact/mesh/nearest_pair.h"
#include "collision/src/contact/mesh/pair_walk.h"

namespace kouten::detail {
namespace {

/// How many of a mesh's shells have their corner deep inside another mesh.
std::size_t countShellsInside(const PlacedMesh& inner, const PlacedMesh& outer, double tolerance) {
    return std::ranges::count_if(inner.shellCorners(), [&](const Vec3& corner) {
        return outer.enclosesDeeply(inner.placement().pointToWorld(corner), tolerance);
    });
}

/// The relation that whole shells make, by lying inside the other mesh or not.
Relation nestingOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    // Finding the shells takes a pass over a mesh, which is spared if nothing could enclose them.
    if (!overlaps(placed(a.model().bounds, a.placement()),
                  placed(b.model().bounds, b.placement()))) {
        return Relation::Separate;
    }
    const std::size_t of_a = b.isClosed() ? countShellsInside(a, b, tolerance) : 0;
    const std::size_t of_b = a.isClosed() ? countShellsInside(b, a, tolerance) : 0;

    if (of_a == 0 && of_b == 0) {
        return Relation::Separate;
    }
    if (of_a == 0 && of_b == b.shellCorners().size()) {
        return Relation::Contains;
    }
    if (of_b == 0 && of_a == a.shellCorners().size()) {
        return Relation::Contained;
    }
    return Relation::Intersecting;
}

bool showsOverlap(const Meeting& meeting, const PlacedMesh& a, const PlacedMesh& b) {
    return meeting.manifold.relation == Relation::Intersecting || overlapsBeside(meeting, a, b);
}

/// Calls `visit(meeting, in_a, in_b)` for each pair of triangles that meet, until it says yes.
template <typename Visit>
bool findMeeting(const PlacedMesh& a, const PlacedMesh& b, double tolerance, const Visit& visit) {
    double horizon = tolerance;
    visitPairsNear(a, b, PairGoal::Meeting, horizon, [&](std::uint32_t in_a, std::uint32_t in_b) {
        const Triangle triangle_a = a.triangle(in_a);
        const Triangle triangle_b = b.triangle(in_b);
        Manifold pair = relateConvex(triangle_a, triangle_b, tolerance);
        if (pair.relation != Relation::Separate &&
            visit(Meeting(triangle_a, triangle_b, std::move(pair), tolerance), in_a, in_b)) {
            horizon = kStopWalking;
        }
    });
    return horizon == kStopWalking;
}

/// A contact's normal must be a face's own, or else have the whole surface there behind it.
GhostTest ghostTestOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return [&a, &b, tolerance](const Contact& contact) {
        return (!isSquareTo(a.triangle(contact.triangle_a), contact.normal) &&
                a.risesFrom(contact.point_a, contact.normal, tolerance)) ||
               (!isSquareTo(b.triangle(contact.triangle_b), contact.normal) &&
                b.risesFrom(contact.point_b, -contact.normal, tolerance));
    };
}

/// For meshes whose surfaces are known to intersect.
Manifold contactsOfOverlap(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                           std::size_t max_contacts) {
    ContactSet contacts(max_contacts, tolerance, ghostTestOf(a, b, tolerance));
    findMeeting(a, b, tolerance, [&](Meeting meeting, std::uint32_t in_a, std::uint32_t in_b) {
        const Footing footing = settleOverlap(meeting, a, b);
        contacts.add(meeting.manifold, footing, in_a, in_b);
        return false;
    });
    return contacts.toManifold(true);
}

/// Nothing if the surfaces do not meet.
std::optional<Manifold> contactsOfMeshes(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                                         std::size_t max_contacts) {
    ContactSet touches(max_contacts, tolerance, ghostTestOf(a, b, tolerance));
    const bool intersects =
        findMeeting(a, b, tolerance, [&](Meeting meeting, std::uint32_t in_a, std::uint32_t in_b) {
            if (showsOverlap(meeting, a, b)) {
                return true;
            }
            const Footing footing = settleTouch(meeting, a, b);
            touches.add(meeting.manifold, footing, in_a, in_b);
            return false;
        });

    if (intersects) {
        return contactsOfOverlap(a, b, tolerance, max_contacts);
    }
    if (touches.isEmpty()) {
        return std::nullopt;
    }
    return touches.toManifold(nestingOf(a, b, tolerance) != Relation::Separate);
}

}  // namespace

Manifold relateMeshes(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                      const RelateOptions& options) {
    if (b.comesBefore(a)) {
        return swapped(relateMeshes(b, a, tolerance, options));
    }
    if (auto manifold = contactsOfMeshes(a, b, tolerance, options.max_contacts)) {
        return std::move(*manifold);
    }

    NearestPair nearest(options.max_gap);
    if (options.max_gap > tolerance) {
        visitPairsNear(a, b, PairGoal::Nearest, nearest.horizon(),
                       [&](std::uint32_t in_a, std::uint32_t in_b) {
                           nearest.offer(
                               relateConvex(a.triangle(in_a), b.triangle(in_b), tolerance), in_a,
                               in_b);
                       });
    }
    return nearest.toManifold(nestingOf(a, b, 0));
}

bool meshesCollide(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return findMeeting(a, b, tolerance, [](const auto&...) { return true; }) ||
           nestingOf(a, b, 0) != Relation::Separate;
}

bool surfacesIntersect(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return findMeeting(a, b, tolerance, [&](const Meeting& meeting, auto...) {
        return showsOverlap(meeting, a, b);
    });
}

}  // namespace kouten::detail
