#pragma once

#include <kouten/collision/collider.h>

#include "collision/src/point/winding_tree.h"
#include "collision/src/tree/tree.h"

namespace kouten::detail {

struct ColliderData {
    LargeArray<Triangle> triangles;
    Aabb bounds;
    Tree tree;

    /// Only inside tests need it, so the first of them builds it.
    LazyWindingTree winding_tree;
};

}  // namespace kouten::detail
