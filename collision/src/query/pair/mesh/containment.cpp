#include "collision/src/query/pair/mesh/containment.h"

#include <kouten/collision/bounds.h>

#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/shape_center.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// Looks for a place where something passes into a solid through a hole in its surface.
class HoleSearch {
public:
    HoleSearch(const PlacedMesh& solid, double tolerance)
        : solid_(solid), tolerance_(tolerance), horizon_(tolerance) {}

    std::optional<Containment> find(const PlacedMesh& other) {
        if (const std::optional<PlacedMesh> caps = solid_.caps()) {
            visitPairsNear(*caps, other, PairGoal::Meeting, horizon_,
                           [&](std::uint32_t cap, std::uint32_t triangle) {
                               offer(caps->triangle(cap), other.triangle(triangle));
                           });
        }
        return found_;
    }

    std::optional<Containment> find(const Shape& convex) {
        if (const std::optional<PlacedMesh> caps = solid_.caps()) {
            visitTrianglesNear(*caps, convex, horizon_,
                               [&](std::uint32_t cap) { offer(caps->triangle(cap), convex); });
        }
        return found_;
    }

private:
    /// A cap may also lie within another shell, or close a cup. It counts only where it has solid
    /// on one side and none on the other.
    void offer(const Triangle& cap, const Shape& other) {
        constexpr double kProbeInTolerances = 64;
        constexpr double kTowardTheMiddle = 1e-6;

        const Manifold pair = relateConvex(cap, other, tolerance_);
        if (found_ || pair.relation != Relation::Intersecting) {
            return;
        }
        const Vec3 point =
            glm::mix(pair.point_a, (cap[0] + cap[1] + cap[2]) / 3.0, kTowardTheMiddle);
        const Vec3 normal = unitNormal(cap);
        const Vec3 step = normal * (kProbeInTolerances * tolerance_);
        const bool is_solid_behind = solid_.encloses(point - step);
        if (is_solid_behind != solid_.encloses(point + step)) {
            found_ = {Relation::Intersecting, point, is_solid_behind ? normal : -normal};
            horizon_ = kStopTraversal;
        }
    }

    const PlacedMesh& solid_;
    double tolerance_;
    double horizon_;
    std::optional<Containment> found_;
};

struct BuriedComponents {
    bool are_any = false;
    bool are_all = false;
    Vec3 point{0};
};

/// A component that meets no other surface lies on the same side of it as any of its points.
BuriedComponents findBuried(const PlacedMesh& inner, const PlacedMesh& outer, double depth) {
    // A point on a face that is flush with the other's would not tell.
    constexpr double kInsetInDepths = 4;

    if (outer.model().is_hollow) {
        return {};
    }
    BuriedComponents buried{.are_all = true};
    for (const std::uint32_t index : inner.shells().components) {
        const Triangle triangle = inner.triangle(index);
        const Vec3 point =
            (triangle[0] + triangle[1] + triangle[2]) / 3.0 -
            unitNormal(triangle) * (inner.outwardSide(index) * kInsetInDepths * depth);
        if (outer.enclosesDeeply(point, depth)) {
            buried.are_any = true;
            buried.point = point;
        } else {
            buried.are_all = false;
        }
        if (buried.are_any && !buried.are_all) {
            break;
        }
    }
    buried.are_all = buried.are_all && buried.are_any;
    return buried;
}

}  // namespace

Containment containmentOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                          double depth) {
    // Finding the solids takes a pass over each mesh, which is spared if neither could matter.
    if (!overlaps(a.box(), b.box())) {
        return {};
    }
    if (const auto through_hole = HoleSearch(a, tolerance).find(b)) {
        return *through_hole;
    }
    if (const auto through_hole = HoleSearch(b, tolerance).find(a)) {
        return {Relation::Intersecting, through_hole->point, -through_hole->way_out.value()};
    }

    const BuriedComponents of_a = findBuried(a, b, depth);
    const BuriedComponents of_b = findBuried(b, a, depth);
    if (of_b.are_any) {
        return {of_b.are_all && !of_a.are_any ? Relation::Contains : Relation::Intersecting,
                of_b.point};
    }
    if (of_a.are_any) {
        return {of_a.are_all ? Relation::Contained : Relation::Intersecting, of_a.point};
    }
    return {};
}

Containment containmentOf(const PlacedMesh& mesh, const Shape& convex, double tolerance,
                          double depth) {
    if (!overlaps(mesh.box(), boundingBox(convex))) {
        return {};
    }
    if (const auto through_hole = HoleSearch(mesh, tolerance).find(convex)) {
        return *through_hole;
    }
    const Vec3 center = centerOfShape(convex);
    return {mesh.enclosesDeeply(center, depth) ? Relation::Contains : Relation::Separate, center};
}

}  // namespace kouten::detail
