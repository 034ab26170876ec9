#include "collision/src/query/pair/mesh/containment.h"

#include <kouten/collision/bounds.h>

#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/shape_center.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// Where something passes into a solid through the cap of a hole. A cap may also lie within another
/// shell, or close a cup. It counts only where it has solid on one side and none on the other.
std::optional<Containment> entryThroughCap(const PlacedMesh& solid, const Triangle& cap,
                                           const Shape& other, double tolerance) {
    constexpr double kProbeInTolerances = 64;
    constexpr double kTowardTheMiddle = 1e-6;

    const Manifold pair = relateConvex(cap, other, tolerance);
    if (pair.relation != Relation::Intersecting) {
        return std::nullopt;
    }
    const Vec3 point = glm::mix(pair.point_a, (cap[0] + cap[1] + cap[2]) / 3.0, kTowardTheMiddle);
    const Vec3 normal = unitNormal(cap);
    const Vec3 step = normal * (kProbeInTolerances * tolerance);
    const bool is_solid_behind = solid.encloses(point - step);
    if (is_solid_behind == solid.encloses(point + step)) {
        return std::nullopt;
    }
    return Containment{Relation::Intersecting, point, is_solid_behind ? normal : -normal};
}

std::optional<Containment> entryThroughHole(const PlacedMesh& solid, const PlacedMesh& other,
                                            double tolerance) {
    std::optional<Containment> found;
    if (const std::optional<PlacedMesh> caps = solid.caps()) {
        findPairNear(*caps, other, PairGoal::Crossing, tolerance,
                     [&](std::uint32_t cap, std::uint32_t triangle) {
                         found = entryThroughCap(solid, caps->triangle(cap),
                                                 other.triangle(triangle), tolerance);
                         return found.has_value();
                     });
    }
    return found;
}

std::optional<Containment> entryThroughHole(const PlacedMesh& solid, const Shape& convex,
                                            double tolerance) {
    std::optional<Containment> found;
    if (const std::optional<PlacedMesh> caps = solid.caps()) {
        findTriangleNear(*caps, convex, tolerance, [&](std::uint32_t cap) {
            found = entryThroughCap(solid, caps->triangle(cap), convex, tolerance);
            return found.has_value();
        });
    }
    return found;
}

struct EnclosedComponents {
    bool are_any = false;
    bool are_all = false;
    Vec3 point{0};
};

/// A component that meets no other surface lies on the same side of it as any of its points.
EnclosedComponents findEnclosed(const PlacedMesh& inner, const PlacedMesh& outer, double depth) {
    // A point on a face that is flush with the other's would not tell.
    constexpr double kInsetInDepths = 4;

    if (outer.model().is_hollow) {
        return {};
    }
    EnclosedComponents enclosed{.are_all = true};
    for (const std::uint32_t index : inner.shells().components) {
        const Triangle triangle = inner.triangle(index);
        const Vec3 point =
            (triangle[0] + triangle[1] + triangle[2]) / 3.0 -
            unitNormal(triangle) * (inner.outwardSide(index) * kInsetInDepths * depth);
        if (outer.enclosesDeeply(point, depth)) {
            enclosed.are_any = true;
            enclosed.point = point;
        } else {
            enclosed.are_all = false;
        }
        if (enclosed.are_any && !enclosed.are_all) {
            break;
        }
    }
    enclosed.are_all = enclosed.are_all && enclosed.are_any;
    return enclosed;
}

}  // namespace

Containment containmentOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                          double depth) {
    // Finding the solids takes a pass over each mesh, which is spared if neither could matter.
    if (!overlaps(a.box(), b.box())) {
        return {};
    }
    if (const auto through_hole = entryThroughHole(a, b, tolerance)) {
        return *through_hole;
    }
    if (const auto through_hole = entryThroughHole(b, a, tolerance)) {
        return {Relation::Intersecting, through_hole->point, -through_hole->exit_direction.value()};
    }

    const EnclosedComponents of_a = findEnclosed(a, b, depth);
    const EnclosedComponents of_b = findEnclosed(b, a, depth);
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
    if (const auto through_hole = entryThroughHole(mesh, convex, tolerance)) {
        return *through_hole;
    }
    const Vec3 center = centerOfShape(convex);
    return {mesh.enclosesDeeply(center, depth) ? Relation::Contains : Relation::Separate, center};
}

}  // namespace kouten::detail
