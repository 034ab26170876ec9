#include "collision/src/shapes/convex/nearest.h"

#include "collision/src/shapes/convex/separation.h"

namespace kouten::detail {

NearestOnConvex nearestOnConvex(const Shape& shape, const Vec3& query) {
    // From the shape's own origin, a distant query costs the point none of its digits.
    const Vec3 origin = convex::anchorOf(shape);
    const convex::Core point = convex::coreOf(Sphere{query, 0}, origin);
    const convex::Core core = convex::coreOf(shape, origin);
    const convex::Separation separation = convex::separationOf(point, core);

    const Vec3 outward = 0.0 - separation.normal;
    const Vec3 on_core = separation.points ? separation.points->on_b
                                           : point.corners[0] - outward * separation.distance;
    return {origin + (on_core + outward * core.radius), outward,
            separation.distance - core.radius + 0.0};
}

}  // namespace kouten::detail
