#include <kouten/collision/relate.h>

#include <kouten/core/error.h>

#include "collision/src/query/pair/mesh/convex_mesh.h"
#include "collision/src/query/pair/mesh/mesh_pair.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/shapes/tolerance.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

using detail::PlacedMesh;

void checkRelateOptions(const RelateOptions& options) {
    if (!(options.max_gap >= 0)) {
        throw Error("the widest gap to measure must not be negative");
    }
    if (options.max_contacts == 0) {
        throw Error("a manifold needs room for at least one contact");
    }
}

Manifold relateConvexWithin(const Shape& a, const Shape& b, double tolerance,
                            const RelateOptions& options) {
    Manifold manifold = detail::relateConvex(a, b, tolerance);
    if (manifold.gap > options.max_gap) {
        return {.depth = 0.0, .converged = manifold.converged};
    }
    manifold.contacts.resize(std::min(manifold.contacts.size(), options.max_contacts));
    return manifold;
}

}  // namespace

double getTouchTolerance(const Shape& a, const Shape& b) {
    const DefaultFloatMode float_mode;
    detail::checkShape(a);
    detail::checkShape(b);
    return detail::touchTolerance(a, b);
}

Manifold relate(const Shape& a, const Shape& b, const RelateOptions& options) {
    const DefaultFloatMode float_mode;
    checkRelateOptions(options);
    const double tolerance = getTouchTolerance(a, b);
    const auto* mesh_a = std::get_if<Placed<Collider>>(&a);
    const auto* mesh_b = std::get_if<Placed<Collider>>(&b);

    if (mesh_a != nullptr && mesh_b != nullptr) {
        return relateMeshes(PlacedMesh(*mesh_a), PlacedMesh(*mesh_b), tolerance, options);
    }
    if (mesh_a != nullptr) {
        return relateMeshToConvex(PlacedMesh(*mesh_a), b, tolerance, options);
    }
    if (mesh_b != nullptr) {
        return swapped(relateMeshToConvex(PlacedMesh(*mesh_b), a, tolerance, options));
    }
    return relateConvexWithin(a, b, tolerance, options);
}

bool collides(const Shape& a, const Shape& b) {
    const DefaultFloatMode float_mode;
    const auto* mesh_a = std::get_if<Placed<Collider>>(&a);
    const auto* mesh_b = std::get_if<Placed<Collider>>(&b);
    if (mesh_a != nullptr && mesh_b != nullptr) {
        const PlacedMesh first(*mesh_a);
        const PlacedMesh second(*mesh_b);
        return !areClearlyApart(first, second) &&
               meshesCollide(first, second, getTouchTolerance(a, b));
    }

    const double tolerance = getTouchTolerance(a, b);
    if (mesh_a != nullptr) {
        return meshCollidesWithConvex(PlacedMesh(*mesh_a), b, tolerance);
    }
    if (mesh_b != nullptr) {
        return meshCollidesWithConvex(PlacedMesh(*mesh_b), a, tolerance);
    }
    return detail::convexShapesCollide(a, b, tolerance);
}

Manifold Dispatcher::relate(const Shape& a, const Shape& b, const RelateOptions& options) const {
    const DefaultFloatMode float_mode;
    if (const auto& routine = routines_[a.index()][b.index()]) {
        return routine(a, b, options);
    }
    if (const auto& routine = routines_[b.index()][a.index()]) {
        return swapped(routine(b, a, options));
    }
    return kouten::relate(a, b, options);
}

}  // namespace kouten
