#pragma once

#include <kouten/collision/collider.h>

#include "collision/src/access.h"
#include "collision/src/point/interior.h"
#include "collision/src/tree/tree.h"

namespace kouten::detail {

struct ColliderData {
    LargeArray<Triangle> triangles;
    Aabb bounds;
    Tree tree;
    Interior interior;
};

}  // namespace kouten::detail
