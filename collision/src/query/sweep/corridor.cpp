#include "collision/src/query/sweep/corridor.h"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace kouten::detail {
namespace {

/// Maps the world to a frame whose z axis runs along a vector. Its own axes do for no vector.
Mat3 corridorFrameOf(const Vec3& chord) {
    if (chord == Vec3(0)) {
        return Mat3(1);
    }
    const Vec3 along = unitVector(chord);
    const Vec3 side = glm::normalize(std::abs(along.y) < 0.9 ? Vec3(along.z, 0, -along.x)
                                                             : Vec3(along.y, -along.x, 0));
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

LaneExtents laneExtentsOf(const Leaf& leaf, const Mat3& turn, int axis, double offset) {
    const auto weight = [&](int column) { return static_cast<float>(turn[column][axis]); };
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

Corridor::Corridor(const FlightPath& path, double begin_time, double end_time)
    : begin(begin_time),
      end(end_time),
      from(path.positionAt(begin)),
      chord(path.positionAt(end) - from),
      length(glm::length(chord)),
      radius(path.radius + path.sagOver(end - begin) + 2 * path.roundingUntil(end)) {}

CorridorTraversal::CorridorTraversal(const Corridor& corridor, const Bvh& bvh) {
    start(bvh, corridor.from, corridor.chord, Vec3(corridor.radius), corridor.length);
}

CorridorTraversal::CorridorTraversal(const Corridor& corridor, const ObjectView& object) {
    const Vec3 reach = object.placement != nullptr ? localReachOf(*object.placement) : Vec3(1);
    start(object.model.bvh, object.toLocal(corridor.from), object.directionToLocal(corridor.chord),
          reach * (corridor.radius + object.placementError()), corridor.length);
}

void CorridorTraversal::start(const Bvh& bvh, const Vec3& from, const Vec3& chord,
                              const Vec3& thickness, double world_length) {
    const double length = glm::length(chord);
    local_per_world_ = world_length > 0 ? length / world_length : 0;
    traversal_.start(bvh, {from, length > 0 ? chord : Vec3(1, 0, 0), 0, length}, thickness);
}

LeafSieve::LeafSieve(const Corridor& corridor, const ObjectView& object) {
    const BvhFrame& bvh_frame = object.model.bvh.frame;
    const Mat3 frame = corridorFrameOf(corridor.chord);

    double stretch = 1;
    Vec3 center = bvh_frame.center;
    turn_ = frame;
    if (object.placement != nullptr) {
        const Mat3& linear = object.placement->linear();
        stretch = glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
        center = object.placement->pointToWorld(center);
        turn_ = frame * linear / stretch;
    }
    unit_ = stretch / bvh_frame.scale;
    bvh_origin_ = frame * (center - corridor.from) / unit_;
    radius_ = (corridor.radius + object.placementError()) / unit_;
}

LeafSieve::Distances LeafSieve::earliestTouches(const Leaf& leaf) const {
    // In cells. A corner is off by half a cell on each axis, which is under 1 after the turn. The
    // other covers the rounding of its turn, and of the leaf's origin in double.
    constexpr double kCornerError = 2;

    // Squares of more cells than this could overflow float.
    constexpr double kMostCells = 1e18;

    const double cells = leaf.cells_per_unit;
    const Vec3 origin(leaf.origin[0], leaf.origin[1], leaf.origin[2]);
    const Vec3 offset = (bvh_origin_ + turn_ * origin) * cells;
    const double size = largestMagnitude(offset) + radius_ * cells;

    std::array<float, kWidth> earliest{};
    if (size < kMostCells) {
        const auto radius =
            static_cast<float>(radius_ * cells + kCornerError + 32 * kFloatRoundoff * size);
        const LaneExtents x = laneExtentsOf(leaf, turn_, 0, offset.x);
        const LaneExtents y = laneExtentsOf(leaf, turn_, 1, offset.y);
        const LaneExtents z = laneExtentsOf(leaf, turn_, 2, offset.z);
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
