#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/scene/collider_data.h"

namespace kouten::detail {

/// A closest-point query as the float filter sees it. Lengths are in the BVH's frame.
struct FilterPoint {
    /// From farther away, float could overflow, and would hardly tell triangles apart.
    static constexpr double kMaxCoordinate = 0x1p12 * BvhFrame::kReach;

    Vec3 point;

    /// Nothing beyond this is wanted.
    double max_distance;

    /// A triangle may be the closest in the world, if it is within `spread` times the least
    /// distance here, plus `slack`.
    double spread = 1;
    double slack = 0;
};

/// Calls `visit` for each triangle that may be the closest, and for few others. Some come twice.
void visitClosestCandidates(const ColliderData& model, const FilterPoint& query,
                            const std::function<void(std::uint32_t triangle)>& visit);

}  // namespace kouten::detail
