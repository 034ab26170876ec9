#include "collision/src/query/pair/penetration/convex_depth.h"

#include <algorithm>

#include "collision/src/query/pair/contact_collector.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/convex_mesh.h"
#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/penetration/candidate_directions.h"
#include "collision/src/query/pair/penetration/minimum_translation.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/core.h"
#include "collision/src/shapes/shape_center.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// The convex shape stays where it is, and the mesh makes each move in reverse.
class ConvexMeshSpace : public ConfigurationSpace {
public:
    ConvexMeshSpace(const PlacedMesh& mesh, const Shape& convex, double tolerance)
        : mesh_(mesh),
          convex_(convex),
          tolerance_(tolerance),
          origin_(convex::anchorOf(convex)),
          core_(convex::coreOf(convex, origin_)) {}

    Triangle triangleAt(const PenetratingPair& pair, const Vec3& move) const {
        const auto [a, b, c] = mesh_.triangle(pair.in_a);
        return {a - move, b - move, c - move};
    }

    SignedGap gapAt(const PenetratingPair& pair, const Vec3& move) const {
        return signedGapOf(triangleAt(pair, move), convex_);
    }

    const Shape& shape() const { return convex_; }

    /// The shape's support point against a unit vector.
    Vec3 supportAgainst(const Vec3& up) const {
        return origin_ + (core_.vertex(core_.support(-up)) - up * core_.radius);
    }

    std::vector<PenetratingPair> pairsAt(const Vec3& move, std::size_t max_count) const override {
        const Placement moved = mesh_.placement().moved(-move);
        std::vector<PenetratingPair> pairs;
        findTriangleNear(PlacedMesh(mesh_.model(), moved), convex_, 0, [&](std::uint32_t triangle) {
            if (penetrates({triangle, 0}, move)) {
                pairs.push_back({triangle, 0});
            }
            return pairs.size() == max_count;
        });
        return pairs;
    }

    bool isEnclosedAt(const Vec3& move) const override {
        const Placement moved = mesh_.placement().moved(-move);
        return overlapsDespiteTouching(PlacedMesh(mesh_.model(), moved), convex_, tolerance_);
    }

    bool penetrates(const PenetratingPair& pair, const Vec3& move) const override {
        return gapAt(pair, move).distance < -tolerance_;
    }

    /// By conservative advancement, backward from where the two are surely apart.
    Exit exitOf(const PenetratingPair& pair, const Vec3& from,
                const Vec3& direction) const override {
        constexpr int kMaxAdvances = 32;
        constexpr double kClearanceInTolerances = 1024;

        Exit exit{0, beyond(pair, direction)};
        exit.distance = exit.beyond.offset - glm::dot(direction, from);
        for (int advance = 0; advance < kMaxAdvances; ++advance) {
            // A little farther out, the normal of the gap is still well defined.
            const double clear = exit.distance + kClearanceInTolerances * tolerance_;
            const Vec3 normal = gapAt(pair, from + direction * clear).normal;
            const HalfSpace space = beyond(pair, normal);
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

    std::vector<HalfSpace> separatingPlanes(const PenetratingPair& pair,
                                            const Vec3& near) const override {
        std::vector planes{beyond(pair, gapAt(pair, near).normal)};
        if (const Vec3 normal = unitNormal(mesh_.triangle(pair.in_a)); normal != Vec3(0)) {
            planes.push_back(beyond(pair, normal));
            planes.push_back(beyond(pair, 0.0 - normal));
        }

        // A polytope of few faces has other separating planes that are nearly as close.
        constexpr std::size_t kFewVertices = 64;
        if (near != Vec3(0) &&
            (core_.kind == convex::Core::Kind::Box ||
             (core_.hull != nullptr && core_.hull->vertices.size() <= kFewVertices))) {
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 aside = Mat3(1)[axis] * glm::length(near);
                planes.push_back(beyond(pair, gapAt(pair, near + aside).normal));
                planes.push_back(beyond(pair, gapAt(pair, near - aside).normal));
            }
        }
        return planes;
    }

private:
    HalfSpace beyond(const PenetratingPair& pair, const Vec3& axis) const {
        const Vec3 lowest = supportAgainst(axis);
        double depth = -kInfinity;
        for (const Vec3& corner : mesh_.triangle(pair.in_a)) {
            depth = std::max(depth, glm::dot(corner - lowest, axis));
        }
        return {axis, depth};
    }

    const PlacedMesh& mesh_;
    const Shape& convex_;
    double tolerance_;
    Vec3 origin_;
    convex::Core core_;
};

Translation minimumTranslationOfConvex(const ConvexMeshSpace& cspace, const PlacedMesh& mesh,
                                       const Shape& convex, double size, double tolerance) {
    const std::vector<PenetratingPair> pairs = cspace.pairsAt(Vec3(0), kEveryPair);
    const Vec3 center = centerOfShape(convex);
    CandidateDirections of_faces;
    CandidateDirections of_pairs;
    for (const PenetratingPair& pair : pairs) {
        of_faces.addFace(mesh, pair.in_a, center, 1);
        of_pairs.add(cspace.gapAt(pair, Vec3(0)).normal);
    }

    std::vector<Vec3> directions;
    if (pairs.empty()) {
        if (const auto exit_direction =
                containmentOf(mesh, convex, tolerance, tolerance).exit_direction) {
            directions.push_back(*exit_direction);
        }
        of_faces.addAxes(mesh.placement());
    }
    of_faces.suggest(directions);
    of_pairs.suggest(directions);
    return findMinimumTranslation({cspace, pairs, directions, size, tolerance});
}

/// The places that separate last, when the shape has made the move.
Manifold deepestContacts(const ConvexMeshSpace& cspace, const Translation& move, double tolerance,
                         std::size_t max_contacts) {
    ContactCollector contacts(max_contacts, tolerance);
    for (const PenetratingPair& pair : cspace.pairsAt(move.justShort(tolerance), kEveryPair)) {
        const Triangle moved = cspace.triangleAt(pair, move.vector());
        for (const Contact& touch : relateConvex(moved, cspace.shape(), 4 * tolerance).contacts) {
            contacts.add({touch.point_b + move.vector(), touch.point_b, move.direction, move.length,
                          pair.in_a});
        }
    }
    if (contacts.isEmpty()) {
        const Vec3 lowest = cspace.supportAgainst(move.direction);
        contacts.add({lowest + move.vector(), lowest, move.direction, move.length});
    }
    return contacts.toManifold(Relation::Intersecting);
}

}  // namespace

Manifold penetrationOfConvex(const PlacedMesh& mesh, const Shape& convex, Manifold by_triangle,
                             double tolerance, std::size_t max_contacts) {
    const ConvexMeshSpace cspace(mesh, convex, tolerance);
    const double deepest = by_triangle.depth.value_or(0);
    if (deepest > tolerance && cspace.isFreeAt(by_triangle.normal * deepest)) {
        return by_triangle;
    }

    const double size = std::min(mesh.diagonal(), diagonalOfShape(convex));
    const Translation move = minimumTranslationOfConvex(cspace, mesh, convex, size, tolerance);
    std::vector<Contact>& others = by_triangle.contacts;
    if (move.length > kShallowShare * size && deepest < kThinLayerShare * move.length &&
        pressFromOppositeSides(others) && !cspace.isEnclosedAt(Vec3(0))) {
        return by_triangle;
    }

    // In a corner, the walls' own contacts tell a solver more than the move's do.
    std::erase_if(others, [&](const Contact& contact) {
        const double gain = glm::dot(contact.normal, move.vector());
        return std::abs(gain - contact.depth) > 4 * tolerance || contact.depth <= tolerance;
    });
    others.resize(std::min(others.size(), max_contacts - 1));
    Manifold manifold = deepestContacts(cspace, move, tolerance, others.empty() ? max_contacts : 1);
    manifold.contacts.insert(manifold.contacts.end(), others.begin(), others.end());
    manifold.converged = by_triangle.converged;
    return manifold;
}

}  // namespace kouten::detail
