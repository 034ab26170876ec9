#include "collision/src/query/impact/pair_impact.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include <kouten/collision/relate.h>

#include "collision/src/query/impact/swept_traversal.h"
#include "collision/src/query/pair/mesh/convex_mesh.h"
#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// Every pair of pieces may have to try them all.
constexpr std::size_t kMaxSlidingAxes = 64;

bool isConvexSolid(const MovingShape& shape, double tolerance) {
    return !shape.mesh && !isFlatShape(shape.shape, tolerance);
}

bool boundsSolid(const MovingShape& shape, std::uint32_t triangle, double tolerance) {
    return shape.mesh ? shape.mesh->outwardSide(triangle) != 0 : isConvexSolid(shape, tolerance);
}

/// Whether a direction goes straight into the solid behind a triangle.
bool pointsInto(const MovingShape& shape, std::uint32_t triangle, const Vec3& direction) {
    return shape.mesh && shape.mesh->outwardSide(triangle) != 0 &&
           glm::dot(unitNormal(shape.mesh->outwardTriangle(triangle)), direction) < kTouchShare - 1;
}

/// Keeps the deepest, and one of those that are parallel.
void addAxis(const SlidingAxis& axis, std::vector<SlidingAxis>& axes) {
    const auto same = std::ranges::find_if(axes, [&](const SlidingAxis& known) {
        return glm::distance(known.normal, axis.normal) <= kTouchShare;
    });
    if (same == axes.end() && axes.size() < kMaxSlidingAxes) {
        axes.push_back(axis);
        return;
    }
    SlidingAxis& rival =
        same != axes.end() ? *same : *std::ranges::max_element(axes, {}, &SlidingAxis::floor);
    rival = axis.floor < rival.floor ? axis : rival;
}

/// Calls `find(advancement, in_a, in_b, times)` for the pairs of pieces, and keeps the earliest.
template <typename Find>
std::optional<PairImpact> earliestOfPieces(const MovingShape& a, const MovingShape& b,
                                           SweptQuery query, double tolerance, const Find& find) {
    std::optional<PairImpact> first;
    Shape triangle_a;
    Shape triangle_b;
    visitSweptPairs(a, b, query, [&](std::uint32_t in_a, std::uint32_t in_b, TimeRange times) {
        const ConvexAdvancement pair(a.piece(in_a, triangle_a), a.motion, b.piece(in_b, triangle_b),
                                     b.motion, tolerance);
        const std::optional<PairImpact> impact = find(pair, in_a, in_b, times);
        if (impact &&
            (!first || std::tie(impact->arrival, in_a, in_b) <
                           std::tie(first->arrival, first->triangle_a, first->triangle_b))) {
            first = impact;
            first->triangle_a = in_a;
            first->triangle_b = in_b;
            query.end = impact->time == 0 ? -1 : impact->arrival;
        }
    });
    return first;
}

void addAxesOfManifold(const MovingShape& a, const MovingShape& b, double tolerance,
                       std::vector<SlidingAxis>& axes) {
    const Manifold manifold =
        relate(a.shape, b.shape, {.max_gap = 0, .max_contacts = kMaxSlidingAxes});
    for (const Contact& contact : manifold.contacts) {
        // A flat shape that lies on a solid's face has no side of its own to tell the way out.
        const bool leads_in = pointsInto(a, contact.triangle_a, contact.normal) ||
                              pointsInto(b, contact.triangle_b, -contact.normal);
        const bool is_reversed =
            leads_in && manifold.relation == Relation::Touching && !(a.mesh && b.mesh);
        addAxis({is_reversed ? -contact.normal : contact.normal, -contact.depth - tolerance}, axes);

        // Sheets that lie on each other may part either way.
        if (!boundsSolid(a, contact.triangle_a, tolerance) &&
            !boundsSolid(b, contact.triangle_b, tolerance)) {
            addAxis({-contact.normal, -tolerance}, axes);
        }
    }
}

std::optional<PairImpact> firstBlockOfPieces(const MovingShape& a, const MovingShape& b, double end,
                                             std::span<const SlidingAxis> axes, bool uses_depth) {
    const double tolerance = touchTolerance(a.shape, b.shape);
    const bool has_volume = isConvexSolid(a, tolerance) || isConvexSolid(b, tolerance);
    std::vector<SlidingAxis> of_pair;

    // A solid that fits exactly between two sheets has both senses of their normal as axes. The one
    // that frees it from one sheet takes the other sheet through its face.
    const bool may_fit_snugly = a.mesh && b.mesh && a.mesh->hasSheets() != b.mesh->hasSheets();
    const auto is_opposed = [&](const SlidingAxis& axis) {
        return may_fit_snugly && std::ranges::any_of(axes, [&](const SlidingAxis& other) {
                   return glm::distance(other.normal, -axis.normal) <= kTouchShare;
               });
    };
    std::vector<SlidingAxis> unopposed;
    std::vector<SlidingAxis> opposed;
    std::ranges::partition_copy(axes, std::back_inserter(opposed), std::back_inserter(unopposed),
                                is_opposed);

    // What stays in front of a solid's face does not enter it there. Nor do two solids enter each
    // other where their faces pass edge to edge.
    const auto add_face = [&](const MovingShape& shape, std::uint32_t triangle, double sign,
                              bool are_solids) {
        if (has_volume || !shape.mesh || shape.mesh->outwardSide(triangle) == 0) {
            return;
        }
        const Triangle corners = shape.mesh->outwardTriangle(triangle);
        const Vec3 normal = unitNormal(corners);
        of_pair.push_back({normal * sign, -tolerance});
        for (int corner = 0; corner < 3 && are_solids && normal != Vec3(0); ++corner) {
            const Vec3 edge = corners[(corner + 1) % 3] - corners[corner];
            of_pair.push_back({unitVector(glm::cross(edge, normal)) * sign, -tolerance});
        }
    };
    return earliestOfPieces(
        a, b, {.end = end, .reach = tolerance, .sliding_axes = unopposed}, tolerance,
        [&](const ConvexAdvancement& pair, std::uint32_t in_a, std::uint32_t in_b,
            const TimeRange& times) {
            of_pair = unopposed;
            std::ranges::copy_if(
                opposed, std::back_inserter(of_pair), [&](const SlidingAxis& axis) {
                    return !pointsInto(a, in_a, axis.normal) && !pointsInto(b, in_b, -axis.normal);
                });
            const bool are_solids =
                !has_volume && boundsSolid(a, in_a, tolerance) && boundsSolid(b, in_b, tolerance);
            add_face(a, in_a, 1, are_solids);
            add_face(b, in_b, -1, are_solids);
            return pair.firstBlock(times.begin, times.end, of_pair, has_volume && uses_depth);
        });
}

}  // namespace

std::optional<PairImpact> findFirstTouch(const MovingShape& a, const MovingShape& b, double end,
                                         double margin) {
    const double tolerance = touchTolerance(a.shape, b.shape);
    return earliestOfPieces(
        a, b, {.end = end, .reach = margin + tolerance}, tolerance,
        [&](const ConvexAdvancement& pair, std::uint32_t, std::uint32_t, const TimeRange& times) {
            return pair.firstTouch(times.begin, times.end, margin);
        });
}

void addSlidingAxes(const MovingShape& a, const MovingShape& b, std::vector<SlidingAxis>& axes) {
    const double tolerance = touchTolerance(a.shape, b.shape);

    // A solid's own depth in each triangle tells its contacts, whichever side of them is inside.
    const auto add_of_triangles = [&](const PlacedMesh& mesh, const Shape& solid, double sign) {
        visitTrianglesNear(mesh, solid, tolerance, [&](std::uint32_t triangle) {
            const auto [distance, normal] = signedGapOf(mesh.triangle(triangle), solid);
            if (distance <= tolerance) {
                addAxis({normal * sign, std::min(distance, 0.0) - tolerance}, axes);
            }
        });
    };
    if (a.mesh && isConvexSolid(b, tolerance)) {
        add_of_triangles(*a.mesh, b.shape, 1);
        return;
    }
    if (b.mesh && isConvexSolid(a, tolerance)) {
        add_of_triangles(*b.mesh, a.shape, -1);
        return;
    }

    addAxesOfManifold(a, b, tolerance, axes);
}

std::optional<PairImpact> findFirstBlock(const MovingShape& a, const MovingShape& b, double end,
                                         std::span<const SlidingAxis> axes) {
    return firstBlockOfPieces(a, b, end, axes, true);
}

std::optional<PairImpact> findFirstBlockOfSolids(const MovingShape& a, const MovingShape& b) {
    std::vector<SlidingAxis> axes;
    addAxesOfManifold(a, b, touchTolerance(a.shape, b.shape), axes);
    return firstBlockOfPieces(a, b, 1, axes, !a.mesh && !b.mesh);
}

std::optional<PairImpact> findImpact(const MovingShape& a, const MovingShape& b) {
    const std::optional<PairImpact> touch = findFirstTouch(a, b, 1);
    if (!touch || touch->time > 0) {
        return touch;
    }
    std::vector<SlidingAxis> axes;
    addSlidingAxes(a, b, axes);
    return findFirstBlock(a, b, 1, axes);
}

bool findCloserApproach(const MovingShape& a, const MovingShape& b, TimeOfImpact& closest) {
    const double tolerance = touchTolerance(a.shape, b.shape);
    const double old_gap = closest.gap;

    // A pass that wants a large gain is quick, and leaves the next one little to search.
    Shape triangle_a;
    Shape triangle_b;
    for (const double gain : {0.1, 0.005, kApproachPrecision}) {
        SweptQuery query{.reach = closest.gap * (1 - gain), .seeks_nearest = true};
        visitSweptPairs(a, b, query, [&](std::uint32_t in_a, std::uint32_t in_b, TimeRange times) {
            const double gap = closest.gap;
            ConvexAdvancement(a.piece(in_a, triangle_a), a.motion, b.piece(in_b, triangle_b),
                              b.motion, tolerance)
                .findCloser(times.begin, times.end, closest);
            if (closest.gap < gap) {
                closest.triangle_a = in_a;
                closest.triangle_b = in_b;
                query.reach = closest.gap * (1 - gain);
            }
        });
    }
    return closest.gap < old_gap;
}

}  // namespace kouten::detail
