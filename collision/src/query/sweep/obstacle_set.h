#pragma once

#include <functional>
#include <optional>

#include <kouten/collision/broad_phase.h>

#include "collision/src/query/sweep/obstacle.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// Takes an obstacle, and returns the time after which no more are wanted.
using ObstacleVisitor = std::function<double(const Obstacle&)>;

/// All that a sphere can run into. Like a TargetView, it only refers to it.
class ObstacleSet {
public:
    /// For a query, which goes by the objects' groups alone.
    ObstacleSet(TargetView target, std::uint32_t mask);

    /// For a ball, which the objects' masks must admit too.
    ObstacleSet(TargetView target, const PairFilter& filter);

    explicit ObstacleSet(const Shape& shape);

    /// Visits each obstacle that the sphere touches within `duration`, which is above 0, and some
    /// others. Early ones tend to come first, and one may come several times.
    void visitAlong(const Trajectory& path, double duration, const ObstacleVisitor& visit) const;

private:
    // Exactly one of these is set.
    std::optional<SceneView> scene_;
    std::optional<ObjectView> model_;
    const Shape* solid_ = nullptr;

    std::optional<std::uint32_t> group_;
};

}  // namespace kouten::detail
