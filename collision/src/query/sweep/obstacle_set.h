#pragma once

#include <forward_list>
#include <functional>
#include <optional>

#include <kouten/collision/broad_phase.h>

#include "collision/src/query/sweep/obstacle.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// Takes an obstacle, and returns the time after which no more are wanted.
using ObstacleVisitor = std::function<double(const Obstacle&)>;

/// How far a world's objects have come on their moves. By default they stand where those end.
struct FrameTime {
    const FrameMoves* moves = nullptr;

    /// From 0 to 1, and how much of that passes in a unit of time.
    double fraction = 0;
    double rate = 0;

    FrameTime after(double time) const { return {moves, fraction + rate * time, rate}; }
};

/// All that a sphere can run into. Like a TargetView, it only refers to it.
class ObstacleSet {
public:
    /// For a query, which goes by the objects' groups alone.
    ObstacleSet(TargetView target, std::uint32_t mask);

    /// For a ball, which the objects' masks must admit too.
    ObstacleSet(TargetView target, const PairFilter& filter, const FrameTime& time);

    explicit ObstacleSet(const Shape& shape);

    /// Visits each obstacle that the sphere touches within `duration`, which is above 0, and some
    /// others. Early ones tend to come first, and one may come several times.
    void visitAlong(const Trajectory& path, double duration, const ObstacleVisitor& visit) const;

    bool hasMoves() const { return time_.moves != nullptr; }

    /// As much of a time as keeps the path within `max_error` of what the obstacles that turn take
    /// it to be.
    double accuratePartOf(const Trajectory& path, double duration, double max_error) const;

private:
    /// A moving object, as it is now.
    struct PosedObject {
        const MovedObject* object;
        Shape shape;
        RigidState state;
    };

    template <typename Visit>
    void visitMovedObjects(const Trajectory& path, double duration, const Visit& visit) const;

    // Exactly one of these is set.
    std::optional<SceneView> scene_;
    std::optional<ObjectView> model_;
    const Shape* solid_ = nullptr;

    std::optional<std::uint32_t> group_;

    /// Obstacles point into the posed objects, which are made as they are met.
    FrameTime time_;
    const MoveLog* move_log_ = nullptr;
    mutable std::forward_list<PosedObject> posed_;
};

}  // namespace kouten::detail
