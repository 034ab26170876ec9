#include <kouten/collision/bounds.h>

#include "collision/src/bounds/shape_check.h"

namespace kouten {

bool overlaps(const Aabb& a, const Aabb& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    const Vec3 low = glm::max(a.min, b.min);
    const Vec3 high = glm::min(a.max, b.max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

bool overlaps(const Sphere& a, const Sphere& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    return glm::distance(a.center, b.center) <= a.radius + b.radius;
}

bool overlaps(const Sphere& sphere, const Aabb& box) {
    detail::checkShape(sphere);
    detail::checkShape(box);
    return glm::distance(sphere.center, glm::clamp(sphere.center, box.min, box.max)) <=
           sphere.radius;
}

bool overlaps(const Aabb& box, const Sphere& sphere) {
    return overlaps(sphere, box);
}

}  // namespace kouten
