#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <kouten/collision/collider.h>

#include "collision/src/base/access.h"
#include "collision/src/base/lazy.h"
#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

class Solid;

struct ColliderData {
    LargeArray<Triangle> triangles;
    Aabb bounds;
    Bvh bvh;
    bool is_hollow = false;
    TreeQuality quality = TreeQuality::Standard;

    /// The triangles that the BVH leaves out, in order.
    std::vector<std::uint32_t> without_area;

    /// These are worked out when a query first asks what is inside, so that rays never pay for
    /// them.
    Lazy<std::shared_ptr<const Solid>> solid;
    Lazy<double> volume;
    mutable std::atomic<std::size_t> solid_bytes = 0;
};

}  // namespace kouten::detail
