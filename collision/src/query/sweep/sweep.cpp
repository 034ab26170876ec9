#include <kouten/collision/sweep.h>

#include <algorithm>
#include <tuple>

#include <kouten/core/error.h>

#include "collision/src/query/sweep/touches.h"
#include "collision/src/shapes/shape_check.h"

namespace kouten {
namespace detail {
namespace {

void checkSweep(const Sphere& sphere, const Vec3& to) {
    if (!(sphere.radius > 0 && sphere.radius <= kMaxCoordinate)) {
        throw Error("a swept sphere's radius must be above 0 and finite");
    }
    if (!isValidPoint(sphere.center) || !isValidPoint(to)) {
        throw Error("both ends of a sweep must be finite and at most 1e50");
    }
}

/// Finds the first obstacle that blocks a sphere on a straight path, over a time of 1.
class SweepSearch {
public:
    SweepSearch(const Surroundings& surroundings, const FlightPath& path, bool starts_sunk)
        : surroundings_(surroundings), path_(path), starts_sunk_(starts_sunk) {}

    std::optional<SweepHit> run() {
        const auto visit = [this](const Obstacle& obstacle) {
            tryObstacle(obstacle);
            return horizon();
        };
        surroundings_.visitAlong(path_, 1, visit);
        return first_;
    }

private:
    /// A little beyond the best so far, so that no answer depends on the order of the obstacles.
    double horizon() const {
        return first_ ? std::min(first_->fraction * (1 + 16 * kRoundoff) + kRoundoff, 1.0) : 1;
    }

    void tryObstacle(const Obstacle& obstacle) {
        const std::optional<Impact> touch = advanceToTouch(path_, horizon(), obstacle);
        if (!touch) {
            return;
        }

        // Of the obstacles that block the sphere from the start, the nearest is the one to name.
        const double nearness = touch->time == 0 ? touch->clearance.distance : 0;
        const bool is_first =
            !first_ || std::tie(touch->time, nearness, obstacle.object, obstacle.triangle) <
                           std::tie(first_->fraction, nearness_, first_->object, first_->triangle);
        if (is_first && !onlyGrazes(*touch, obstacle)) {
            nearness_ = nearness;
            first_ = SweepHit{.fraction = touch->time,
                              .center = path_.positionAt(touch->time),
                              .point = touch->clearance.point,
                              .normal = touch->clearance.normal,
                              .object = obstacle.object,
                              .triangle = obstacle.triangle};
        }
    }

    /// Whether the sphere would go straight on from a touch without sinking into the obstacle. If
    /// that only continues a surface that the sphere is sunk in, it may sink as deep as it is.
    bool onlyGrazes(const Impact& touch, const Obstacle& obstacle) const {
        const Sphere sphere{path_.positionAt(touch.time), path_.radius};
        const Vec3 heading = unitVector(path_.velocity);
        const double skin = skinOf(sphere.center, sphere.radius);

        // Mostly the core would run into the very point that is touched.
        const double miss = glm::length(glm::cross(sphere.center - touch.clearance.point, heading));
        const auto clears = [&](double core) {
            return core > 0 && miss >= core &&
                   !advanceToTouch({sphere.center, heading, Vec3(0), core}, 8 * kMaxCoordinate,
                                   obstacle);
        };

        std::optional<Clearance> surface = touch.clearance;
        while (surface && !clears(surface->distance - skin)) {
            surface = starts_sunk_ ? followInward(surroundings_, sphere, *surface) : std::nullopt;
        }
        return surface.has_value();
    }

    const Surroundings& surroundings_;
    FlightPath path_;
    bool starts_sunk_;
    std::optional<SweepHit> first_;
    double nearness_ = 0;
};

/// The hit has no distance yet.
std::optional<SweepHit> sweepPiece(const Surroundings& surroundings, const Sphere& sphere,
                                   const Vec3& motion) {
    // A sphere smaller than the rounding of its position could step over a surface.
    FlightPath path{.start = sphere.center, .velocity = motion};
    path.radius = std::max(sphere.radius, path.roundingUntil(1));

    const std::optional<SweepHit> hit = SweepSearch(surroundings, path, false).run();
    const double core = sphere.radius - skinOf(sphere.center, sphere.radius) / 2;
    if (!hit || core <= 0) {
        return hit;
    }

    // A sphere that starts within a floor would catch on the edges in it.
    const bool starts_sunk = findNearestTouch(surroundings, {sphere.center, core}).has_value();
    return starts_sunk ? SweepSearch(surroundings, path, true).run() : hit;
}

/// One piece does for all but a sweep of more than some 1e14 radii.
std::optional<SweepHit> sweepThrough(const Surroundings& surroundings, const Sphere& sphere,
                                     const Vec3& motion) {
    const FlightPath path{sphere.center, motion, Vec3(0), sphere.radius};
    for (double done = 0; done < 1 && !path.isStill();) {
        const FlightPath rest = path.after(done);
        const double sharp = std::max(rest.sharpPartOf(1), done);
        const double share = std::min(sharp, 1 - done);
        if (auto hit = sweepPiece(surroundings, {rest.start, sphere.radius}, motion * share)) {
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
    detail::checkSweep(sphere, to);
    return detail::sweepThrough({target, options.mask}, sphere, to - sphere.center);
}

std::optional<SweepHit> sweepSphere(const Shape& shape, const Sphere& sphere, const Vec3& to) {
    detail::checkShape(shape);
    detail::checkSweep(sphere, to);
    return detail::sweepThrough(detail::Surroundings(shape), sphere, to - sphere.center);
}

std::optional<SweepHit> sweepSpheres(const Sphere& other, const Vec3& other_to,
                                     const Sphere& sphere, const Vec3& to) {
    detail::checkSweep(other, other_to);
    detail::checkSweep(sphere, to);

    // Seen from the other sphere, that one stands still at the origin.
    const Vec3 motion = to - sphere.center;
    const Shape standing = Sphere{Vec3(0), other.radius};
    std::optional<SweepHit> hit = detail::sweepThrough(
        detail::Surroundings(standing), {sphere.center - other.center, sphere.radius},
        motion - (other_to - other.center));
    if (hit) {
        hit->distance = hit->fraction * glm::length(motion);
        hit->center = sphere.center + motion * hit->fraction;
        hit->point += other.center + (other_to - other.center) * hit->fraction;
    }
    return hit;
}

}  // namespace kouten
