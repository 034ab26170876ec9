#include "collision/src/query/pair/penetration/mesh_depth.h"

#include <algorithm>

#include "collision/src/query/pair/contact_collector.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/hidden_overlap.h"
#include "collision/src/query/pair/mesh/triangle_crossing.h"
#include "collision/src/query/pair/penetration/candidate_directions.h"
#include "collision/src/query/pair/penetration/mesh_pair_space.h"
#include "collision/src/query/pair/penetration/minimum_translation.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/swapped_contact.h"

namespace kouten::detail {
namespace {

/// So many of the overlapping pairs are probed with rays.
constexpr std::size_t kProbedPairs = 64;

std::vector<Vec3> directionsToTry(const PlacedMesh& a, const PlacedMesh& b,
                                  std::span<const PenetratingPair> pairs, double tolerance) {
    const Vec3 center_a = a.center();
    const Vec3 center_b = b.center();
    CandidateDirections of_a;
    CandidateDirections of_b;
    for (const auto& [in_a, in_b] : pairs) {
        of_a.addFace(a, in_a, center_b, 1);
        of_b.addFace(b, in_b, center_a, -1);
    }

    std::vector<Vec3> directions;
    if (pairs.empty()) {
        if (const auto exit_direction = containmentOf(a, b, tolerance, tolerance).exit_direction) {
            directions.push_back(*exit_direction);
        }
        of_a.addAxes(a.placement());
        of_b.addAxes(b.placement());
    }
    of_a.suggest(directions);
    of_b.suggest(directions);
    return directions;
}

/// The contact of a point on B's triangle, if it comes out of A within `reach` along the normal.
std::optional<Contact> contactByRay(const PlacedMesh& a, const Vec3& point, std::uint32_t in_b,
                                    const Vec3& normal, double reach) {
    const std::optional<MeshHit> hit = a.cast(point, normal);
    if (!hit || hit->distance > reach ||
        glm::dot(unitNormal(a.triangle(hit->triangle)), normal) * a.outwardSide(hit->triangle) <
            0) {
        return std::nullopt;
    }
    return Contact{
        point + normal * hit->distance, point, normal, hit->distance, hit->triangle, in_b};
}

/// Where a face of B lies just within a face of A that looks back at it, beside their crossing.
std::optional<Contact> pressedContact(const PlacedMesh& a, const PlacedMesh& b,
                                      const PenetratingPair& pair, double tolerance, double reach) {
    constexpr double kFacingCosine = 0.9;

    Manifold manifold = relateConvex(a.triangle(pair.in_a), b.triangle(pair.in_b), tolerance);
    if (manifold.contacts.empty() || b.outwardSide(pair.in_b) == 0) {
        return std::nullopt;
    }
    const TriangleContact faces(a, b, pair.in_a, pair.in_b, std::move(manifold), tolerance);
    const auto crossing = crossingOf(faces.a.corners, faces.b.corners);
    const Vec3 start =
        crossing ? (crossing->front() + crossing->back()) / 2.0 : faces.middleOn(&Contact::point_b);
    const std::optional<Vec3> point = pointWithin(a, faces.b, start, tolerance);
    if (!point) {
        return std::nullopt;
    }
    const auto contact = contactByRay(a, *point, pair.in_b, 0.0 - faces.b.normal, reach);
    const auto faces_back = [&] {
        return glm::dot(unitNormal(a.outwardTriangle(contact->triangle_a)), contact->normal) >
               kFacingCosine;
    };
    return contact && faces_back() ? contact : std::nullopt;
}

/// The contacts of an interference fit, such as a pin that is a little too wide for its hole: the
/// overlap is a thin layer, on opposite sides. Empty for any other overlap.
std::vector<Contact> interferenceContacts(const PlacedMesh& a, const PlacedMesh& b,
                                          std::span<const PenetratingPair> pairs, double tolerance,
                                          double move) {
    constexpr double kMinShareInLayer = 0.75;

    const std::vector<PenetratingPair> sample = evenSample(pairs, kProbedPairs);
    const double reach = kThinLayerShare * move;
    std::vector<Contact> contacts;
    for (const auto& [in_a, in_b] : sample) {
        if (const auto contact = pressedContact(a, b, {in_a, in_b}, tolerance, reach)) {
            contacts.push_back(*contact);
        } else if (const auto other = pressedContact(b, a, {in_b, in_a}, tolerance, reach)) {
            contacts.push_back(swappedContact(*other));
        }
    }
    const bool is_thin = static_cast<double>(contacts.size()) >=
                         kMinShareInLayer * static_cast<double>(sample.size());
    return is_thin && pressFromOppositeSides(contacts) ? contacts : std::vector<Contact>();
}

/// The places that separate last, when B has made the move.
void addDeepestContacts(const MeshPairSpace& cspace, const PlacedMesh& a, const PlacedMesh& b,
                        const Translation& move, double tolerance, ContactCollector& contacts) {
    for (const auto& [in_a, in_b] : cspace.pairsAt(move.justShort(tolerance), kEveryPair)) {
        Triangle moved = b.triangle(in_b);
        for (Vec3& corner : moved) {
            corner += move.vector();
        }
        for (const Contact& touch : relateConvex(a.triangle(in_a), moved, 4 * tolerance).contacts) {
            contacts.add({touch.point_a, touch.point_a - move.vector(), move.direction, move.length,
                          in_a, in_b});
        }
    }
}

/// The corners that are less deep, which a solver needs to keep B from rocking.
void addCornerContacts(const PlacedMesh& a, const PlacedMesh& b,
                       std::span<const PenetratingPair> pairs, const Translation& move,
                       double tolerance, ContactCollector& contacts) {
    const double reach = move.length - tolerance;
    for (const auto& [in_a, in_b] : evenSample(pairs, kProbedPairs)) {
        for (const Vec3& corner : b.triangle(in_b)) {
            if (const auto contact = contactByRay(a, corner, in_b, move.direction, reach)) {
                contacts.add(*contact);
            }
        }
        for (const Vec3& corner : a.triangle(in_a)) {
            if (const auto contact = contactByRay(b, corner, in_a, -move.direction, reach)) {
                contacts.add(swappedContact(*contact));
            }
        }
    }
}

/// The contacts of a move that ends an overlap.
Manifold manifoldOfTranslation(const PlacedMesh& a, const PlacedMesh& b,
                               std::span<const PenetratingPair> pairs, const Translation& move,
                               const Vec3& witness, double tolerance, std::size_t max_contacts) {
    ContactCollector contacts(max_contacts, tolerance);
    addDeepestContacts(MeshPairSpace(a, b, tolerance, true), a, b, move, tolerance, contacts);
    if (contacts.isEmpty()) {
        contacts.add({witness, witness - move.vector(), move.direction, move.length});
    }
    addCornerContacts(a, b, pairs, move, tolerance, contacts);
    return contacts.toManifold(Relation::Intersecting);
}

/// The deepest overlap of any one pair of triangles, of which there must be some.
Translation deepestPair(const MeshPairSpace& cspace, std::span<const PenetratingPair> pairs) {
    const HalfSpace plane =
        planeOfDeepest(cspace, evenSample(pairs, kProbedPairs), Vec3(0), -kInfinity).value();
    return {plane.normal, std::max(plane.offset, 0.0)};
}

/// Whether the meshes overlap by more than `depth` beside some of the pairs. The pairs alone do not
/// tell, since a sliver that is narrower than that is freed by a step sideways.
bool reachDeeperThan(const PlacedMesh& a, const PlacedMesh& b,
                     std::span<const PenetratingPair> pairs, double depth) {
    return std::ranges::any_of(evenSample(pairs, kProbedPairs), [&](const PenetratingPair& pair) {
        Manifold manifold = relateConvex(a.triangle(pair.in_a), b.triangle(pair.in_b), depth);
        return !manifold.contacts.empty() &&
               overlapsBeside(
                   TriangleContact(a, b, pair.in_a, pair.in_b, std::move(manifold), depth), a, b);
    });
}

Manifold penetrationWithin(const PlacedMesh& a, const PlacedMesh& b, const Vec3& witness,
                           double tolerance, std::size_t max_contacts, bool may_give_up) {
    // What rounding to a file's six digits can make of faces that were flush, as a share of the
    // smaller shape's diagonal.
    constexpr double kFileRoundingShare = 1e-5;

    const MeshPairSpace cspace(a, b, tolerance, may_give_up);
    const std::vector<PenetratingPair> pairs = cspace.pairsAt(Vec3(0), kEveryPair);
    const std::vector<Vec3> directions = directionsToTry(a, b, pairs, tolerance);
    const double size = std::min(a.diagonal(), b.diagonal());
    const Translation move = findMinimumTranslation({cspace, pairs, directions, size, tolerance});
    if (!cspace.hasGivenUp() && (move.length <= kShallowShare * size || pairs.empty())) {
        return manifoldOfTranslation(a, b, pairs, move, witness, tolerance, max_contacts);
    }

    // A part that fits its socket may be held there by rounding alone, and rounding is what
    // makes the space give up. So the search is made again with that much slack.
    const double slack = std::max(kFileRoundingShare * size, tolerance);
    const MeshPairSpace loose(a, b, slack);
    std::vector<PenetratingPair> deep = pairs;
    std::erase_if(deep,
                  [&](const PenetratingPair& pair) { return !loose.penetrates(pair, Vec3(0)); });
    if (deep.empty()) {
        deep = loose.pairsAt(Vec3(0), kEveryPair);
    }
    if (deep.empty() && !pairs.empty() && !loose.isEnclosedAt(Vec3(0)) &&
        !reachDeeperThan(a, b, pairs, slack)) {
        return manifoldOfTranslation(a, b, pairs, deepestPair(cspace, pairs), witness, tolerance,
                                     max_contacts);
    }
    if (cspace.hasGivenUp()) {
        return penetrationWithin(a, b, witness, slack, max_contacts, false);
    }
    if (!deep.empty() && deep.size() < pairs.size()) {
        const double longest = kThinLayerShare * move.length;
        const Translation shorter = findMinimumTranslation(
            {loose, deep, directionsToTry(a, b, deep, slack), size, slack, longest});
        if (shorter.length < longest) {
            return manifoldOfTranslation(a, b, deep, shorter, witness, slack, max_contacts);
        }
    }

    ContactCollector layer(max_contacts, tolerance);
    for (const Contact& contact : interferenceContacts(a, b, pairs, tolerance, move.length)) {
        layer.add(contact);
    }
    return layer.isEmpty()
               ? manifoldOfTranslation(a, b, pairs, move, witness, tolerance, max_contacts)
               : layer.toManifold(Relation::Intersecting);
}

}  // namespace

Manifold penetrationOfMeshes(const PlacedMesh& a, const PlacedMesh& b, const Vec3& witness,
                             double tolerance, std::size_t max_contacts) {
    return penetrationWithin(a, b, witness, tolerance, max_contacts, true);
}

}  // namespace kouten::detail
