#pragma once

#include <vector>

#include "collision/src/dynamics/ball_rules.h"
#include "collision/src/shapes/plane_solver.h"

namespace kouten::detail {

/// A piece of a ball's trajectory that is one parabola: a flight, a slide or a rest.
struct TrajectorySegment {
    Trajectory path;

    /// Up to the next impact, the end of the surface that it slides on, or the time allowed. A
    /// segment of more than some 1e14 radii ends early.
    double duration = 0;

    /// How often the ball bounced or landed before it could start.
    int impacts = 0;

    /// Whether it bounces between surfaces without end, and so cannot move in this step. The path
    /// then has the velocity that is left along them.
    bool is_wedged = false;
};

/// Works out what a target does to one ball at a time. It keeps nothing but scratch space.
class SegmentPlanner {
public:
    SegmentPlanner(TargetView target, const BallOptions& options)
        : target_(target), options_(options) {}

    /// Bounces a ball off what it touches, and follows it for at most a time.
    TrajectorySegment plan(const Ball& ball, double seconds, const FrameTime& time);

private:
    void findContacts(const ObstacleSet& obstacles, const Trajectory& path);
    bool bounce(TrajectorySegment& segment) const;
    Vec3 keptTo(const PlaneSolution& planes, const Vec3& velocity) const;
    PlaneSolution fallAmongContacts(const Trajectory& path, double max_speed);
    void settle(Trajectory& path);
    void support(Trajectory& path);
    double correctPosition(Trajectory& path, bool was_still);
    double slideTime(const Trajectory& path, double seconds) const;

    TargetView target_;
    BallOptions options_;

    // All of these are for the ball at hand.

    double skin_ = 0;
    double rest_speed_ = 0;

    /// How far the skin lets a normal be off, in radians, and the speed along it that this hides.
    double angle_tolerance_ = 0;
    double speed_tolerance_ = 0;

    /// The surfaces close by, and the constraints that those at the front, which the ball touches,
    /// put on its velocity.
    std::vector<SphereContact> nearby_;
    std::vector<HalfSpace> contacts_;

    /// Those of `nearby_` that carry its weight.
    std::vector<const SphereContact*> supports_;

    std::vector<HalfSpace> constraints_;

    /// For each constraint, its index in `contacts_`.
    std::vector<std::size_t> constraint_contacts_;
};

}  // namespace kouten::detail
