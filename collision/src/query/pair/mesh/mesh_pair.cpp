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

/// A smaller product of two lengths may have lost digits by underflowing.
constexpr double kSmallestProduct = 0x1p-800;

bool showsOverlap(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    return touch.manifold.relation == Relation::Intersecting || overlapsBeside(touch, a, b);
}

/// Calls `visit(touch, in_a, in_b)` for the pairs of triangles that meet, until it says yes. After
/// the first, those within a patch where solids rest on each other may be left out.
template <typename Visit>
bool findTriangleContact(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                         const Visit& visit) {
    PairGoal goal = PairGoal::Overlap;
    return findPairNear(a, b, goal, tolerance, [&](std::uint32_t in_a, std::uint32_t in_b) {
        Manifold pair = relateConvex(a.triangle(in_a), b.triangle(in_b), tolerance);
        if (pair.relation == Relation::Separate) {
            return false;
        }
        goal = PairGoal::Contacts;
        return visit(TriangleContact(a, b, in_a, in_b, std::move(pair), tolerance), in_a, in_b);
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
    NearestPair nearest(max_gap, tolerance);
    if (max_gap > tolerance) {
        visitPairsNear(a, b, PairGoal::Nearest, nearest.maxDistance(),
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

bool areClearlyApart(const PlacedMesh& a, const PlacedMesh& b) {
    const Aabb& box_a = a.model().bounds;
    const Aabb& box_b = b.model().bounds;
    const Mat3& axes_a = a.placement().linear();
    const Mat3& axes_b = b.placement().linear();
    const Vec3 line = b.center() - a.center();

    // The smaller diagonal is at most sqrt(3) times these terms, so the margin is over twice the
    // tolerance's share of it. The rest is a million times any rounding.
    const double terms =
        largestPlacedTerm(box_a, a.placement()) + largestPlacedTerm(box_b, b.placement());
    const double margin = 4 * kTouchShare * terms;

    const auto is_apart_along = [&](const Vec3& axis) {
        const double covered = glm::dot(magnitudesOf(axis * axes_a), box_a.max - box_a.min) +
                               glm::dot(magnitudesOf(axis * axes_b), box_b.max - box_b.min);
        return std::abs(glm::dot(axis, line)) - covered / 2 >
               margin * glm::dot(magnitudesOf(axis), Vec3(1)) + kSmallestProduct;
    };
    return terms < kMaxCoordinate / 2 &&
           (is_apart_along(line) || is_apart_along(axes_a[0]) || is_apart_along(axes_a[1]) ||
            is_apart_along(axes_a[2]) || is_apart_along(axes_b[0]) || is_apart_along(axes_b[1]) ||
            is_apart_along(axes_b[2]));
}

bool meshesCollide(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    const auto meet = [&](std::uint32_t in_a, std::uint32_t in_b) {
        return convexShapesCollide(a.triangle(in_a), b.triangle(in_b), tolerance);
    };
    return findPairNear(a, b, PairGoal::Overlap, tolerance, meet) ||
           containmentOf(a, b, tolerance, 0).relation != Relation::Separate;
}

bool surfacesIntersect(const PlacedMesh& a, const PlacedMesh& b, double tolerance) {
    return findTriangleContact(a, b, tolerance, [&](const TriangleContact& touch, auto...) {
        return showsOverlap(touch, a, b);
    });
}

}  // namespace kouten::detail
