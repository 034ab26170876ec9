#include <kouten/collision/colliding_objects.h>

#include <algorithm>

#include <kouten/collision/relate.h>

#include "collision/src/scene/object_shapes.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {

std::vector<std::uint32_t> getCollidingObjects(TargetView target, const Shape& shape,
                                               const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkShape(shape);
    std::vector<std::uint32_t> objects;
    detail::visitObjectsNear(target, options.mask, shape, [&](std::uint32_t object) {
        if (collides(shape, detail::shapeOfObject(target, object))) {
            objects.push_back(object);
        }
    });
    std::ranges::sort(objects);
    return objects;
}

}  // namespace kouten
