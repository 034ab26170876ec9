#include "collision/src/shapes/convex/separating_axes.h"

#include <algorithm>
#include <array>

#include "collision/src/shapes/convex/directions.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail::convex {
namespace {

/// Those that a core lacks are zero.
using ThreeVectors = std::array<Vec3, 3>;

ThreeVectors edgeVectorsOf(const Core& core) {
    if (core.kind == Core::Kind::Box) {
        return {core.axes[0], core.axes[1], core.axes[2]};
    }
    const auto& [first, second, third] = core.corners;
    return {second - first, third - second,
            core.kind == Core::Kind::Triangle ? first - third : Vec3(0)};
}

ThreeVectors faceNormalsOf(const Core& core) {
    if (core.kind == Core::Kind::Box) {
        return {glm::cross(core.axes[1], core.axes[2]), glm::cross(core.axes[2], core.axes[0]),
                glm::cross(core.axes[0], core.axes[1])};
    }
    return {core.kind == Core::Kind::Triangle ? unitNormal(core.corners) : Vec3(0), Vec3(0),
            Vec3(0)};
}

struct Projection {
    double low;
    double high;
};

Projection projectOnto(const Vec3& axis, const Core& core) {
    if (core.kind == Core::Kind::Box) {
        const double middle = glm::dot(axis, core.center);
        const double half = glm::dot(magnitudesOf(axis * core.axes), core.half_extents);
        return {middle - half, middle + half};
    }
    const double first = glm::dot(axis, core.corners[0]);
    const double second = glm::dot(axis, core.corners[1]);
    const double third = glm::dot(axis, core.corners[2]);
    return {std::min(std::min(first, second), third), std::max(std::max(first, second), third)};
}

}  // namespace

std::optional<Separation> satPenetration(const Core& a, const Core& b) {
    // An axis has to win by more than rounding. So ties go to a face, and to a triangle's front.
    const double margin = noiseOf(a, b) / 4;
    Separation best{.distance = -kInfinity};
    const auto try_axis = [&](const Vec3& along) {
        if (along == Vec3(0)) {
            return;
        }
        const Vec3 axis = directionOf(along);
        const Projection of_a = projectOnto(axis, a);
        const Projection of_b = projectOnto(axis, b);
        if (of_b.low - of_a.high > best.distance + margin) {
            best.distance = of_b.low - of_a.high;
            best.normal = axis;
        }
        if (of_a.low - of_b.high > best.distance + margin) {
            best.distance = of_a.low - of_b.high;
            best.normal = -axis;
        }
    };

    for (const Vec3& normal : faceNormalsOf(a)) {
        try_axis(normal);
    }
    for (const Vec3& normal : faceNormalsOf(b)) {
        try_axis(-normal);
    }
    const ThreeVectors edges_of_b = edgeVectorsOf(b);
    for (const Vec3& edge_of_a : edgeVectorsOf(a)) {
        for (const Vec3& edge_of_b : edges_of_b) {
            if (edge_of_a != Vec3(0) && edge_of_b != Vec3(0)) {
                try_axis(accurateCross(edge_of_a, edge_of_b));
            }
        }
    }
    return best.distance > -kInfinity ? std::optional(best) : std::nullopt;
}

}  // namespace kouten::detail::convex
