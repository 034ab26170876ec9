#include "app/stage/inside_out.h"

#include <kouten/collision/solid.h>

namespace kouten::app {

bool liesInInsideOutSolid(const Placed<Collider>& inner, const Placed<Collider>& outer,
                          Relation relation) {
    constexpr std::size_t kSampledTriangles = 16;

    if (relation == Relation::Separate || relation == Relation::Touching ||
        !isInsideOut(outer.model)) {
        return false;
    }
    const std::span<const Triangle> triangles = inner.model.triangles();
    const std::size_t stride = 1 + triangles.size() / kSampledTriangles;
    for (std::size_t index = 0; index < triangles.size(); index += stride) {
        const auto& [a, b, c] = triangles[index];
        if (isInsideOutAt(outer, inner.placement.pointToWorld((a + b + c) / 3.0))) {
            return true;
        }
    }
    return false;
}

}  // namespace kouten::app
