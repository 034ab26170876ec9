#include "collision/src/query/pair/depth/convex_depth.h"

#include <algorithm>
#include <limits>

#include "collision/src/query/pair/contact_set.h"
#include "collision/src/query/pair/depth/likely_directions.h"
#include "collision/src/query/pair/depth/shortest_move.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/convex_mesh.h"
#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/core.h"
#include "collision/src/shapes/shape_center.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

constexpr std::size_t kEveryTriangle = std::numeric_limits<std::size_t>::max();

/// The convex shape stays where it is, and the mesh makes each move in reverse.
class ConvexOverlap : public Overlap {
public:
    ConvexOverlap(const PlacedMesh& mesh, const Shape& convex, double tolerance)
        : mesh_(mesh),
          convex_(convex),
          tolerance_(tolerance),
          origin_(convex::anchorOf(convex)),
          core_(convex::coreOf(convex, origin_)) {}

    Triangle triangleAt(const Blocker& blocker, const Vec3& move) const {
        const auto [a, b, c] = mesh_.triangle(blocker.in_a);
        return {a - move, b - move, c - move};
    }

    SignedGap gapAt(const Blocker& blocker, const Vec3& move) const {
        return signedGapOf(triangleAt(blocker, move), convex_);
    }

    const Shape& shape() const { return convex_; }

    /// The shape's farthest point against a unit vector.
    Vec3 lowestPoint(const Vec3& up) const {
        return origin_ + (core_.vertex(core_.support(-up)) - up * core_.radius);
    }

    std::vector<Blocker> blockersAt(const Vec3& move, std::size_t most) const override {
        const Placement moved = mesh_.placement().moved(-move);
        std::vector<Blocker> blockers;
        double horizon = 0;
        visitTrianglesNear(PlacedMesh(mesh_.model(), moved), convex_, horizon,
                           [&](std::uint32_t triangle) {
                               if (blocks({triangle, 0}, move)) {
                                   blockers.push_back({triangle, 0});
                                   horizon = blockers.size() == most ? kStopTraversal : 0;
                               }
                           });
        return blockers;
    }

    bool isBuriedAt(const Vec3& move) const override {
        const Placement moved = mesh_.placement().moved(-move);
        return overlapsDespiteTouching(PlacedMesh(mesh_.model(), moved), convex_, tolerance_);
    }

    bool blocks(const Blocker& blocker, const Vec3& move) const override {
        return gapAt(blocker, move).distance < -tolerance_;
    }

    /// By conservative advancement, backward from where the two are surely apart.
    Exit exitOf(const Blocker& blocker, const Vec3& from, const Vec3& direction) const override {
        constexpr int kMostAdvances = 32;
        constexpr double kClearanceInTolerances = 1024;

        Exit exit{0, beyond(blocker, direction)};
        exit.distance = exit.beyond.offset - glm::dot(direction, from);
        for (int advance = 0; advance < kMostAdvances; ++advance) {
            // A little farther out, the normal of the gap is still well defined.
            const double clear = exit.distance + kClearanceInTolerances * tolerance_;
            const Vec3 normal = gapAt(blocker, from + direction * clear).normal;
            const HalfSpace space = beyond(blocker, normal);
            const double speed = glm::dot(normal, direction);
            const double left = space.offset - glm::dot(normal, from);
            if (speed <= 0 || left > (exit.distance + tolerance_) * speed) {
                break;
            }
            const double gain = exit.distance - left / speed;
            exit = {std::max(left / speed, 0.0), space};
            if (gain <= tolerance_) {
                break;
            }
        }
        return exit;
    }

    std::vector<HalfSpace> waysOut(const Blocker& blocker, const Vec3& near) const override {
        std::vector ways{beyond(blocker, gapAt(blocker, near).normal)};
        if (const Vec3 normal = unitNormal(mesh_.triangle(blocker.in_a)); normal != Vec3(0)) {
            ways.push_back(beyond(blocker, normal));
            ways.push_back(beyond(blocker, 0.0 - normal));
        }

        // A polytope of few faces has ways out that are far apart, and nearly as short.
        constexpr std::size_t kFewVertices = 64;
        if (near != Vec3(0) &&
            (core_.kind == convex::Core::Kind::Box ||
             (core_.hull != nullptr && core_.hull->vertices.size() <= kFewVertices))) {
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 aside = Mat3(1)[axis] * glm::length(near);
                ways.push_back(beyond(blocker, gapAt(blocker, near + aside).normal));
                ways.push_back(beyond(blocker, gapAt(blocker, near - aside).normal));
            }
        }
        return ways;
    }

private:
    HalfSpace beyond(const Blocker& blocker, const Vec3& axis) const {
        const Vec3 lowest = lowestPoint(axis);
        double overlap = -kInfinity;
        for (const Vec3& corner : mesh_.triangle(blocker.in_a)) {
            overlap = std::max(overlap, glm::dot(corner - lowest, axis));
        }
        return {axis, overlap};
    }

    const PlacedMesh& mesh_;
    const Shape& convex_;
    double tolerance_;
    Vec3 origin_;
    convex::Core core_;
};

Move shortestMoveOfConvex(const ConvexOverlap& overlap, const PlacedMesh& mesh, const Shape& convex,
                          double size, double tolerance) {
    const std::vector<Blocker> blockers = overlap.blockersAt(Vec3(0), kEveryTriangle);
    const Vec3 center = centerOfShape(convex);
    LikelyDirections of_faces;
    LikelyDirections of_pairs;
    for (const Blocker& blocker : blockers) {
        of_faces.addFace(mesh, blocker.in_a, center, 1);
        of_pairs.add(overlap.gapAt(blocker, Vec3(0)).normal);
    }

    std::vector<Vec3> directions;
    if (blockers.empty()) {
        if (const auto way_out = containmentOf(mesh, convex, tolerance, tolerance).way_out) {
            directions.push_back(*way_out);
        }
        of_faces.addAxes(mesh.placement());
    }
    of_faces.suggest(directions);
    of_pairs.suggest(directions);
    return findShortestMove({overlap, blockers, directions, size, tolerance});
}

/// The places that part last, when the shape has made the move.
Manifold deepestContacts(const ConvexOverlap& overlap, const Move& move, double tolerance,
                         std::size_t max_contacts) {
    ContactSet contacts(max_contacts, tolerance);
    for (const Blocker& blocker : overlap.blockersAt(move.justShort(tolerance), kEveryTriangle)) {
        const Triangle moved = overlap.triangleAt(blocker, move.vector());
        for (const Contact& touch : relateConvex(moved, overlap.shape(), 4 * tolerance).contacts) {
            contacts.add({touch.point_b + move.vector(), touch.point_b, move.direction, move.length,
                          blocker.in_a});
        }
    }
    if (contacts.isEmpty()) {
        const Vec3 lowest = overlap.lowestPoint(move.direction);
        contacts.add({lowest + move.vector(), lowest, move.direction, move.length});
    }
    return contacts.toManifold(Relation::Intersecting);
}

}  // namespace

Manifold penetrationOfConvex(const PlacedMesh& mesh, const Shape& convex, Manifold by_triangle,
                             double tolerance, std::size_t max_contacts) {
    const ConvexOverlap overlap(mesh, convex, tolerance);
    const double deepest = by_triangle.depth.value_or(0);
    if (deepest > tolerance && overlap.isFreeAt(by_triangle.normal * deepest)) {
        return by_triangle;
    }

    const double size = std::min(mesh.diagonal(), diagonalOfShape(convex));
    const Move move = shortestMoveOfConvex(overlap, mesh, convex, size, tolerance);
    std::vector<Contact>& others = by_triangle.contacts;
    if (move.length > kShallowShare * size && deepest < kThinLayerShare * move.length &&
        pressFromOppositeSides(others) && !overlap.isBuriedAt(Vec3(0))) {
        return by_triangle;
    }

    // In a corner, the walls' own contacts tell a solver more than the move's do.
    std::erase_if(others, [&](const Contact& contact) {
        const double gain = glm::dot(contact.normal, move.vector());
        return std::abs(gain - contact.depth) > 4 * tolerance || contact.depth <= tolerance;
    });
    others.resize(std::min(others.size(), max_contacts - 1));
    Manifold manifold =
        deepestContacts(overlap, move, tolerance, others.empty() ? max_contacts : 1);
    manifold.contacts.insert(manifold.contacts.end(), others.begin(), others.end());
    manifold.converged = by_triangle.converged;
    return manifold;
}

}  // namespace kouten::detail
