#include <kouten/collision/sweep.h>

#include <algorithm>
#include <array>
#include <tuple>

#include <kouten/core/error.h>

#include "collision/src/query/sweep/sphere_contacts.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/geometry/point_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {
namespace {

void checkSweep(const Sphere& sphere, const Vec3& to) {
    if (!(sphere.radius > 0 && sphere.radius <= kMaxCoordinate)) {
        throw Error("a swept sphere's radius must be above 0 and finite");
    }
    checkValidPoints(std::array{sphere.center, to}, "both ends of a sweep");
}

/// Finds the first obstacle that blocks a sphere on a straight path, over a time of 1.
class SweepCollector {
public:
    SweepCollector(const ObstacleSet& obstacles, const Trajectory& path, bool starts_penetrating)
        : obstacles_(obstacles), path_(path), starts_penetrating_(starts_penetrating) {}

    std::optional<SweepHit> run() {
        const auto visit = [this](const Obstacle& obstacle) {
            tryObstacle(obstacle);
            return maxTime();
        };
        obstacles_.visitAlong(path_, 1, visit);
        return first_;
    }

private:
    /// A little beyond the best so far, so that no result depends on the order of the obstacles.
    double maxTime() const {
        return first_ ? std::min(first_->fraction * (1 + 16 * kRoundoff) + kRoundoff, 1.0) : 1;
    }

    void tryObstacle(const Obstacle& obstacle) {
        const std::optional<Impact> impact = timeOfImpact(path_, maxTime(), obstacle);
        if (!impact) {
            return;
        }

        // Of the obstacles that block the sphere from the start, the nearest is the one to name.
        const double start_distance = impact->time == 0 ? impact->proximity.distance : 0;
        const bool is_first =
            !first_ ||
            std::tie(impact->time, start_distance, obstacle.object, obstacle.triangle) <
                std::tie(first_->fraction, start_distance_, first_->object, first_->triangle);
        if (is_first && !onlyGrazes(*impact, obstacle)) {
            start_distance_ = start_distance;
            first_ = SweepHit{.fraction = impact->time,
                              .center = path_.positionAt(impact->time),
                              .point = impact->proximity.point,
                              .normal = impact->proximity.normal,
                              .object = obstacle.object,
                              .triangle = obstacle.triangle};
        }
    }

    /// Whether the sphere would go straight on from a touch without penetrating the obstacle. If
    /// that only continues a surface that the sphere penetrates, it may go on at that depth.
    bool onlyGrazes(const Impact& impact, const Obstacle& obstacle) const {
        const Sphere sphere{path_.positionAt(impact.time), path_.radius};
        const Vec3 direction = unitVector(path_.velocity);
        const double skin = skinWidthOf(sphere.center, sphere.radius);

        // Mostly the core would run into the very point that is touched.
        const double miss =
            glm::length(glm::cross(sphere.center - impact.proximity.point, direction));
        const auto clears = [&](double core) {
            return core > 0 && miss >= core &&
                   !timeOfImpact({sphere.center, direction, Vec3(0), core}, 8 * kMaxCoordinate,
                                 obstacle);
        };

        std::optional<Proximity> surface = impact.proximity;
        while (surface && !clears(surface->distance - skin)) {
            surface =
                starts_penetrating_ ? followInward(obstacles_, sphere, *surface) : std::nullopt;
        }
        return surface.has_value();
    }

    const ObstacleSet& obstacles_;
    Trajectory path_;
    bool starts_penetrating_;
    std::optional<SweepHit> first_;
    double start_distance_ = 0;
};

/// The hit has no distance yet.
std::optional<SweepHit> sweepPiece(const ObstacleSet& obstacles, const Sphere& sphere,
                                   const Vec3& motion) {
    // A sphere smaller than the rounding of its position could step over a surface.
    Trajectory path{.start = sphere.center, .velocity = motion};
    path.radius = std::max(sphere.radius, path.roundingUntil(1));

    const std::optional<SweepHit> hit = SweepCollector(obstacles, path, false).run();
    const double core = sphere.radius - skinWidthOf(sphere.center, sphere.radius) / 2;
    if (!hit || core <= 0) {
        return hit;
    }

    // A sphere that starts within a floor would catch on the edges in it.
    const bool starts_penetrating =
        findNearestContact(obstacles, {sphere.center, core}).has_value();
    return starts_penetrating ? SweepCollector(obstacles, path, true).run() : hit;
}

/// One piece does for all but a sweep of more than some 1e14 radii.
std::optional<SweepHit> sweepThrough(const ObstacleSet& obstacles, const Sphere& sphere,
                                     const Vec3& motion) {
    const Trajectory path{sphere.center, motion, Vec3(0), sphere.radius};
    for (double done = 0; done < 1 && !path.isStill();) {
        const Trajectory rest = path.after(done);
        const double accurate = std::max(rest.accuratePartOf(1), done);
        const double share = std::min(accurate, 1 - done);
        if (auto hit = sweepPiece(obstacles, {rest.start, sphere.radius}, motion * share)) {
            hit->fraction = done + share * hit->fraction;
            hit->distance = hit->fraction * glm::length(motion);
            return hit;
        }
        done += share;
    }
    return std::nullopt;
}

}  // namespace
}  // namespace detail

std::optional<SweepHit> sweepSphere(TargetView target, const Sphere& sphere, const Vec3& to,
                                    const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkSweep(sphere, to);
    return detail::sweepThrough({target, options.mask}, sphere, to - sphere.center);
}

std::optional<SweepHit> sweepSphere(const Shape& shape, const Sphere& sphere, const Vec3& to) {
    const DefaultFloatMode float_mode;
    detail::checkShape(shape);
    detail::checkSweep(sphere, to);
    return detail::sweepThrough(detail::ObstacleSet(shape), sphere, to - sphere.center);
}

std::optional<SweepHit> sweepSpheres(const Sphere& other, const Vec3& other_to,
                                     const Sphere& sphere, const Vec3& to) {
    const DefaultFloatMode float_mode;
    detail::checkSweep(other, other_to);
    detail::checkSweep(sphere, to);

    // Seen from the other sphere, that one stands still at the origin.
    const Vec3 motion = to - sphere.center;
    const Shape standing = Sphere{Vec3(0), other.radius};
    std::optional<SweepHit> hit = detail::sweepThrough(
        detail::ObstacleSet(standing), {sphere.center - other.center, sphere.radius},
        motion - (other_to - other.center));
    if (hit) {
        hit->distance = hit->fraction * glm::length(motion);
        hit->center = sphere.center + motion * hit->fraction;
        hit->point += other.center + (other_to - other.center) * hit->fraction;
    }
    return hit;
}

}  // namespace kouten
