#include "collision/src/query/sweep/swept_capsule.h"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "collision/src/shapes/convex/directions.h"

namespace kouten::detail {
namespace {

/// Maps the world to a frame whose z axis runs along a vector. Its own axes do for no vector.
Mat3 capsuleFrameOf(const Vec3& chord) {
    if (chord == Vec3(0)) {
        return Mat3(1);
    }
    const Vec3 along = unitVector(chord);
    const Vec3 side = convex::anyPerpendicular(along);
    return glm::transpose(Mat3(side, glm::cross(along, side), along));
}

/// How far the image of a unit sphere reaches along each of a model's own axes: the lengths of the
/// rows of the inverse placement.
Vec3 localReachOf(const Placement& placement) {
    Vec3 squares(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 column = placement.directionToLocal(Mat3(1)[axis]);
        squares += column * column;
    }
    return {std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)};
}

/// The least and greatest coordinate of each of a leaf's triangles, along one axis of a frame.
struct LaneExtents {
    std::array<float, kWidth> low;
    std::array<float, kWidth> high;
};

LaneExtents laneExtentsOf(const Leaf& leaf, const Mat3& to_frame, int axis, double offset) {
    const auto weight = [&](int column) { return static_cast<float>(to_frame[column][axis]); };
    const std::array weights{weight(0), weight(1), weight(2)};
    const auto& [xs, ys, zs] = leaf.corners;

    LaneExtents extents;
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
        const auto corner = [&, &xs = xs, &ys = ys, &zs = zs](std::size_t index) {
            return weights[0] * static_cast<float>(xs[index][lane]) +
                   weights[1] * static_cast<float>(ys[index][lane]) +
                   weights[2] * static_cast<float>(zs[index][lane]);
        };
        const float a = corner(0);
        const float b = corner(1);
        const float c = corner(2);
        extents.low[lane] = std::min(std::min(a, b), c) + static_cast<float>(offset);
        extents.high[lane] = std::max(std::max(a, b), c) + static_cast<float>(offset);
    }
    return extents;
}

}  // namespace

SweptCapsule::SweptCapsule(const Trajectory& path, double begin_time, double end_time)
    : begin(begin_time),
      end(end_time),
      from(path.positionAt(begin)),
      chord(path.positionAt(end) - from),
      length(glm::length(chord)),
      radius(path.radius + path.sagOver(end - begin) + 2 * path.roundingUntil(end)) {}

CapsuleTraversal::CapsuleTraversal(const SweptCapsule& capsule, const Bvh& bvh) {
    start(bvh, capsule.from, capsule.chord, Vec3(capsule.radius), capsule.length);
}

CapsuleTraversal::CapsuleTraversal(const SweptCapsule& capsule, const ObjectView& object) {
    const Vec3 reach = object.placement != nullptr ? localReachOf(*object.placement) : Vec3(1);
    start(object.model.bvh, object.toLocal(capsule.from), object.directionToLocal(capsule.chord),
          reach * (capsule.radius + object.placementError()), capsule.length);
}

void CapsuleTraversal::start(const Bvh& bvh, const Vec3& from, const Vec3& chord,
                             const Vec3& thickness, double world_length) {
    const double length = glm::length(chord);
    local_per_world_ = world_length > 0 ? length / world_length : 0;
    traversal_.start(bvh, {from, length > 0 ? chord : Vec3(1, 0, 0), 0, length}, thickness);
}

CapsuleLeafFilter::CapsuleLeafFilter(const SweptCapsule& capsule, const ObjectView& object) {
    const BvhFrame& bvh_frame = object.model.bvh.frame;
    const Mat3 frame = capsuleFrameOf(capsule.chord);

    double stretch = 1;
    Vec3 center = bvh_frame.center;
    to_frame_ = frame;
    if (object.placement != nullptr) {
        const Mat3& linear = object.placement->linear();
        stretch = glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
        center = object.placement->pointToWorld(center);
        to_frame_ = frame * linear / stretch;
    }
    unit_ = stretch / bvh_frame.scale;
    bvh_origin_ = frame * (center - capsule.from) / unit_;
    radius_ = (capsule.radius + object.placementError()) / unit_;
}

CapsuleLeafFilter::Distances CapsuleLeafFilter::earliestTouches(const Leaf& leaf) const {
    // In cells. A corner is off by half a cell on each axis, which is under 1 in this frame. The
    // other covers the rounding of its transform, and of the leaf's origin in double.
    constexpr double kCornerError = 2;

    // Squares of more cells than this could overflow float.
    constexpr double kMaxCells = 1e18;

    const double cells = leaf.cells_per_unit;
    const Vec3 origin(leaf.origin[0], leaf.origin[1], leaf.origin[2]);
    const Vec3 offset = (bvh_origin_ + to_frame_ * origin) * cells;
    const double size = largestMagnitude(offset) + radius_ * cells;

    std::array<float, kWidth> earliest{};
    if (size < kMaxCells) {
        const auto radius =
            static_cast<float>(radius_ * cells + kCornerError + 32 * kFloatRoundoff * size);
        const LaneExtents x = laneExtentsOf(leaf, to_frame_, 0, offset.x);
        const LaneExtents y = laneExtentsOf(leaf, to_frame_, 1, offset.y);
        const LaneExtents z = laneExtentsOf(leaf, to_frame_, 2, offset.z);
        for (std::size_t lane = 0; lane < kWidth; ++lane) {
            // The sphere's chord at the box's distance from the axis is 2 * lead long.
            const float x_gap = std::max(std::max(x.low[lane], -x.high[lane]), 0.0F);
            const float y_gap = std::max(std::max(y.low[lane], -y.high[lane]), 0.0F);
            const float lead_squared = radius * radius - x_gap * x_gap - y_gap * y_gap;
            const float lead = std::sqrt(std::max(lead_squared, 0.0F));
            const bool is_met = std::min(lead_squared, z.high[lane] + lead) >= 0;
            earliest[lane] = is_met ? z.low[lane] - lead : kFloatInfinity;
        }
    }

    const double cell = unit_ / cells;
    Distances distances;
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
        distances[lane] =
            leaf.triangles[lane] != Leaf::kEmptyLane ? earliest[lane] * cell : kInfinity;
    }
    return distances;
}

}  // namespace kouten::detail
