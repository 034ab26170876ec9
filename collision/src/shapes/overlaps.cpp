#include <kouten/collision/bounds.h>

#include "collision/src/shapes/shape_check.h"

namespace kouten {

bool overlaps(const Aabb& a, const Aabb& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    const Vec3 low = glm::max(a.min, b.min);
    const Vec3 high = glm::min(a.max, b.max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

}  // namespace kouten
