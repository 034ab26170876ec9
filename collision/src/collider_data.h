#pragma once

#include <kouten/collision/collider.h>

#include "collision/src/access.h"
#include "collision/src/bounds/boxes.h"
#include "collision/src/lazy.h"
#include "collision/src/solid/solid.h"
#include "collision/src/tree/tree.h"

namespace kouten::detail {

struct ColliderData {
    LargeArray<Triangle> triangles;
    Aabb bounds;
    Tree tree;
    bool is_hollow = false;

    /// Worked out when a query first asks what is inside, so that rays never pay for it.
    Lazy<Solid> lazy_solid;
    Lazy<double> lazy_volume;

    const Solid& solid() const {
        return lazy_solid.get([&] { return Solid(*this); });
    }

    /// Whether a point, in the model's own coordinates, is inside its solid.
    bool contains(const Vec3& point) const {
        return !is_hollow && detail::contains(bounds, point) && solid().contains(point);
    }
};

}  // namespace kouten::detail
