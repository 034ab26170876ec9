#include "collision/src/query/pair/penetration/mesh_pair_space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/query/pair/mesh/hidden_overlap.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "core/src/geometry/predicates.h"
#include "core/src/platform/compiler.h"

namespace kouten::detail {
namespace {

// Solids that overlap with flush sides have no triangles that cross. They do once each triangle is
// sunk a little into its solid. It is also drawn in from its edges, so that it does not come out
// through the next face at a sharp crease: by less than it sinks if the other sinks too, or else
// the two would miss.
constexpr double kSinkInTolerances = 16;
constexpr double kInsetBesideSolid = 12;
constexpr double kInsetBesideSheet = 256;

/// Fans of slivers can cross in the product of their sizes. A sample of them serves the search, so
/// it takes this many pairs, and one more for each triangle.
constexpr std::size_t kMinPairsKept = 4096;

/// Surfaces that coincide have about this many pairs that meet, for each triangle. A space that may
/// give up does so when its queries have exceeded that by the second number in all.
constexpr std::size_t kUsualPairsPerTriangle = 8;
constexpr std::size_t kExcessPairsPerTriangle = 32;

Triangle eroded(const Triangle& triangle, const Vec3& sink, double inset) {
    const auto& [a, b, c] = triangle;
    const Vec3 sides(glm::distance(b, c), glm::distance(c, a), glm::distance(a, b));
    const double perimeter = sides.x + sides.y + sides.z;
    const Vec3 incenter = a + ((b - a) * sides.y + (c - a) * sides.z) / perimeter;
    const double inradius = glm::length(glm::cross(b - a, c - a)) / perimeter;
    const double share = std::min(inset / inradius, 0.5);

    Triangle result;
    std::ranges::transform(triangle, result.begin(), [&](const Vec3& corner) {
        return corner + (incenter - corner) * share + sink;
    });
    return result;
}

/// The least and the greatest height of a triangle along an axis.
KOUTEN_ALWAYS_INLINE inline std::pair<double, double> extentAlong(const Vec3& axis,
                                                                  const Triangle& triangle) {
    const double a = glm::dot(axis, triangle[0]);
    const double b = glm::dot(axis, triangle[1]);
    const double c = glm::dot(axis, triangle[2]);
    return {std::min(std::min(a, b), c), std::max(std::max(a, b), c)};
}

/// The Minkowski difference of two triangles, by the separating axis theorem.
class TriangleDifference {
public:
    TriangleDifference(const Triangle& a, const Triangle& b)
        : a_(a), b_(b), normal_a_(unitNormal(a)), normal_b_(unitNormal(b)) {
        for (int corner = 0; corner < 3; ++corner) {
            a_[corner] -= a[0];
            b_[corner] -= a[0];
        }
    }

    /// That of the same triangles, each sunk into the solid that it bounds, if any.
    TriangleDifference sunk(double side_a, double side_b, double tolerance) const {
        const double sink = kSinkInTolerances * tolerance;
        const double inset =
            tolerance * (side_a != 0 && side_b != 0 ? kInsetBesideSolid : kInsetBesideSheet);
        TriangleDifference result = *this;
        if (side_a != 0) {
            result.a_ = eroded(a_, normal_a_ * (-side_a * sink), inset);
        }
        if (side_b != 0) {
            result.b_ = eroded(b_, normal_b_ * (-side_b * sink), inset);
        }
        return result;
    }

    /// Calls `visit(half_space)` for each facet, until it says no. Placing a sliver can round its
    /// area away, and then there are none.
    template <typename Visit>
    void visitFacets(const Visit& visit) const {
        // Edges that are nearer to parallel give an axis that rounding has skewed.
        constexpr double kMinSine = 1e-9;

        const auto visit_axis = [&](const Vec3& axis) {
            const auto [low_a, high_a] = extentAlong(axis, a_);
            const auto [low_b, high_b] = extentAlong(axis, b_);
            return visit(HalfSpace{axis + 0.0, high_a - low_b}) &&
                   visit(HalfSpace{0.0 - axis, high_b - low_a});
        };
        if (!hasFacets() || !visit_axis(normal_a_) || !visit_axis(normal_b_)) {
            return;
        }
        for (int i = 0; i < 3; ++i) {
            const Vec3 edge_a = a_[(i + 1) % 3] - a_[i];
            for (int j = 0; j < 3; ++j) {
                const Vec3 edge_b = b_[(j + 1) % 3] - b_[j];
                const Vec3 axis = glm::cross(edge_a, edge_b);
                const double square = lengthSquared(axis);
                if (square > kMinSine * kMinSine * lengthSquared(edge_a) * lengthSquared(edge_b) &&
                    !visit_axis(axis / std::sqrt(square))) {
                    return;
                }
            }
        }
    }

    /// How deep a move leaves the triangles in each other; or anything below `floor`, if it is.
    double depthAt(const Vec3& move, double floor) const {
        double depth = hasFacets() ? kInfinity : -kInfinity;
        visitFacets([&](const HalfSpace& facet) {
            depth = std::min(depth, facet.offset - glm::dot(facet.normal, move));
            return depth >= floor;
        });
        return depth;
    }

    HalfSpace beyond(const Vec3& axis) const {
        return {axis, extentAlong(axis, a_).second - extentAlong(axis, b_).first};
    }

private:
    bool hasFacets() const { return normal_a_ != Vec3(0) && normal_b_ != Vec3(0); }

    Triangle a_;
    Triangle b_;
    Vec3 normal_a_;
    Vec3 normal_b_;
};

}  // namespace

std::size_t MeshPairSpace::triangleCount() const {
    return a_.model().triangles.size() + b_.model().triangles.size();
}

bool MeshPairSpace::hasGivenUp() const {
    return may_give_up_ && excess_pairs_ > kExcessPairsPerTriangle * triangleCount();
}

std::vector<PenetratingPair> MeshPairSpace::pairsAt(const Vec3& move, std::size_t max_count) const {
    const std::size_t kept = std::min(max_count, kMinPairsKept + triangleCount());
    const std::size_t usual = kMinPairsKept + kUsualPairsPerTriangle * triangleCount();

    const Placement moved = b_.placement().moved(move);
    std::vector<PenetratingPair> pairs;
    std::size_t tried = 0;
    findPairNear(
        a_, PlacedMesh(b_.model(), moved), PairGoal::Crossing, tolerance_,
        [&](std::uint32_t in_a, std::uint32_t in_b) {
            if (hasGivenUp()) {
                return true;
            }
            excess_pairs_ += ++tried > usual ? 1 : 0;
            if (!a_.isRepeat(in_a) && !b_.isRepeat(in_b) && penetrates({in_a, in_b}, move)) {
                pairs.push_back({in_a, in_b});
            }
            return pairs.size() == kept;
        });
    return pairs;
}

bool MeshPairSpace::isEnclosedAt(const Vec3& move) const {
    if (hasGivenUp()) {
        return false;
    }
    const Placement moved = b_.placement().moved(move);
    const PlacedMesh b(b_.model(), moved);
    return containmentOf(a_, b, tolerance_, tolerance_).relation != Relation::Separate ||
           sheetsPassThrough(a_, b, tolerance_);
}

bool MeshPairSpace::penetrates(const PenetratingPair& pair, const Vec3& move) const {
    const TriangleDifference difference(a_.triangle(pair.in_a), b_.triangle(pair.in_b));
    const double depth = difference.depthAt(move, -tolerance_);
    if (std::abs(depth) > tolerance_) {
        return depth > 0;
    }
    const int side_a = a_.outwardSide(pair.in_a);
    const int side_b = b_.outwardSide(pair.in_b);
    return (side_a != 0 || side_b != 0) &&
           difference.sunk(side_a, side_b, tolerance_).depthAt(move, tolerance_) > tolerance_;
}

Exit MeshPairSpace::exitOf(const PenetratingPair& pair, const Vec3& from,
                           const Vec3& direction) const {
    const TriangleDifference exact(a_.triangle(pair.in_a), b_.triangle(pair.in_b));
    const TriangleDifference blocking =
        exact.depthAt(from, tolerance_) > tolerance_
            ? exact
            : exact.sunk(a_.outwardSide(pair.in_a), b_.outwardSide(pair.in_b), tolerance_);

    Exit first{kInfinity, {}};
    blocking.visitFacets([&](const HalfSpace& facet) {
        const double speed = glm::dot(facet.normal, direction);
        const double left = facet.offset - glm::dot(facet.normal, from);
        if (speed > 0 && left < first.distance * speed) {
            first = {left / speed, exact.beyond(facet.normal)};
        }
        return true;
    });
    return first;
}

std::vector<HalfSpace> MeshPairSpace::separatingPlanes(const PenetratingPair& pair,
                                                       const Vec3& /*near*/) const {
    std::vector<HalfSpace> planes;
    TriangleDifference(a_.triangle(pair.in_a), b_.triangle(pair.in_b))
        .visitFacets([&](const HalfSpace& facet) {
            planes.push_back(facet);
            return true;
        });
    return planes;
}

}  // namespace kouten::detail
