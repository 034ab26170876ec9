#include "collision/src/query/pair/mesh/mesh_pair.h"

#include <kouten/collision/relate.h>

#include "collision/src/query/pair/contact_collector.h"
#include "collision/src/query/pair/mesh/contact_normals.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/hidden_overlap.h"
#include "collision/src/query/pair/mesh/nearest_pair.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "collision/src/query/pair/penetration/mesh_depth.h"
#include "collision/src/shapes/convex/convex_pair.h"

namespace kouten::detail {
namespace {

bool showsOverlap(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    return touch.manifold.relation == Relation::Intersecting || overlapsBeside(touch, a, b);
}

/// Calls `visit(touch, in_a, in_b)` for each pair of triangles that meet, until it says yes.
template <typename Visit>
bool findTriangleContact(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                         const Visit& visit) {
    return findPairNear(a, b, tolerance, [&](std::uint32_t in_a, std::uint32_t in_b) {
        Manifold pair = relateConvex(a.triangle(in_a), b.triangle(in_b), tolerance);
        return pair.relation != Relation::Separate &&
               visit(TriangleContact(a, b, in_a, in_b, std::move(pair), tolerance), in_a, in_b);
    });
}

/// A contact's normal must be a face's own, or else have the whole surface there behind it.
GhostTest ghostTestOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return [&a, &b, tolerance](const Contact& contact) {
        return (!isPerpendicularTo(a.triangle(contact.triangle_a), contact.normal) &&
                a.risesFrom(contact.point_a, contact.normal, tolerance)) ||
               (!isPerpendicularTo(b.triangle(contact.triangle_b), contact.normal) &&
                b.risesFrom(contact.point_b, -contact.normal, tolerance));
    };
}

Manifold gapOfMeshes(const PlacedMesh& a, const PlacedMesh& b, Relation relation, double tolerance,
                     double max_gap) {
    NearestPair nearest(max_gap);
    if (max_gap > tolerance) {
        visitPairsNear(a, b, PairGoal::Nearest, nearest.max_distance(),
                       [&](std::uint32_t in_a, std::uint32_t in_b) {
                           nearest.offer(
                               relateConvex(a.triangle(in_a), b.triangle(in_b), tolerance), in_a,
                               in_b);
                       });
    }
    return nearest.toManifold(relation);
}

}  // namespace

Manifold relateMeshes(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                      const RelateOptions& options) {
    if (b.comesBefore(a)) {
        return swapped(relateMeshes(b, a, tolerance, options));
    }

    ContactCollector touches(options.max_contacts, tolerance, ghostTestOf(a, b, tolerance));
    Vec3 witness(0);
    if (findTriangleContact(
            a, b, tolerance, [&](TriangleContact touch, std::uint32_t in_a, std::uint32_t in_b) {
                if (showsOverlap(touch, a, b)) {
                    witness = touch.manifold.point_a;
                    return true;
                }
                const NormalQuality quality = correctNormal(touch, a, b);
                const bool is_repeat = a.isRepeat(in_a) || b.isRepeat(in_b);
                touches.add(touch.manifold, is_repeat ? NormalQuality::Ghost : quality, in_a, in_b);
                return false;
            })) {
        return penetrationOfMeshes(a, b, witness, tolerance, options.max_contacts);
    }

    const bool meets = !touches.isEmpty();
    const Containment containment = containmentOf(a, b, tolerance, meets ? tolerance : 0);
    if (meets && containment.relation == Relation::Separate) {
        return touches.toManifold(Relation::Touching);
    }
    if (meets || containment.relation == Relation::Intersecting) {
        return penetrationOfMeshes(a, b, containment.point, tolerance, options.max_contacts);
    }
    return gapOfMeshes(a, b, containment.relation, tolerance, options.max_gap);
}

bool meshesCollide(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    const auto meet = [&](std::uint32_t in_a, std::uint32_t in_b) {
        return convexShapesCollide(a.triangle(in_a), b.triangle(in_b), tolerance);
    };
    return findPairNear(a, b, tolerance, meet) ||
           containmentOf(a, b, tolerance, 0).relation != Relation::Separate;
}

bool surfacesIntersect(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return findTriangleContact(a, b, tolerance, [&](const TriangleContact& touch, auto...) {
        return showsOverlap(touch, a, b);
    });
}

}  // namespace kouten::detail
