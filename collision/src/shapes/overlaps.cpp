#include <kouten/collision/bounds.h>

#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {

bool overlaps(const Aabb& a, const Aabb& b) {
    const DefaultFloatMode float_mode;
    detail::checkShape(a);
    detail::checkShape(b);
    const Vec3 low = glm::max(a.min, b.min);
    const Vec3 high = glm::min(a.max, b.max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

}  // namespace kouten
