#include <kouten/collision/time_of_impact.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include <kouten/collision/relate.h>
#include <kouten/core/error.h>

#include "collision/src/query/impact/pair_impact.h"
#include "collision/src/query/pair/mesh/containment.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

using detail::MovingShape;
using detail::RigidMotion;

void checkImpactOptions(const ImpactOptions& options) {
    if (!(options.min_gap >= 0 && options.min_gap <= kMaxCoordinate)) {
        throw Error("the gap that counts as a hit must be finite and not negative");
    }
    if (!(options.max_gap >= 0)) {
        throw Error("the widest gap to measure must not be negative");
    }
}

/// Two shapes on one motion each.
class MovingPair {
public:
    MovingPair(const Shape& own_a, const Motion& motion_a, const Shape& own_b,
               const Motion& motion_b)
        : start_a_(startOf(own_a, motion_a)),
          start_b_(startOf(own_b, motion_b)),
          a(start_a_, RigidMotion::of(motion_a)),
          b(start_b_, RigidMotion::of(motion_b)) {}

    MovingPair(const MovingPair&) = delete;
    MovingPair& operator=(const MovingPair&) = delete;

    /// For shapes whose surfaces do not meet at the start.
    bool startsNested() const {
        if (!a.mesh && !b.mesh) {
            return false;
        }
        const double tolerance = detail::touchTolerance(start_a_, start_b_);
        const detail::Containment containment =
            a.mesh && b.mesh ? containmentOf(*a.mesh, *b.mesh, tolerance, 0)
            : a.mesh         ? containmentOf(*a.mesh, start_b_, tolerance, 0)
                             : containmentOf(b.mesh.value(), start_a_, tolerance, 0);
        return containment.relation != Relation::Separate;
    }

    /// The start as a hit.
    TimeOfImpact atStart() const {
        const Manifold manifold = relate(start_a_, start_b_, {.max_contacts = 1});
        const Contact contact = manifold.contacts.empty() ? Contact() : manifold.contacts[0];
        return {.hit = true,
                .gap = manifold.gap,
                .point_a = manifold.point_a,
                .point_b = manifold.point_b,
                .normal = manifold.normal,
                .triangle_a = contact.triangle_a,
                .triangle_b = contact.triangle_b,
                .starts_overlapping = manifold.relation > Relation::Touching,
                .converged = manifold.converged};
    }

private:
    static Shape startOf(const Shape& shape, const Motion& motion) {
        detail::checkShape(shape);
        Shape start = placed(shape, motion.from);
        detail::checkShape(start);
        return start;
    }

    Shape start_a_;
    Shape start_b_;

public:
    MovingShape a;
    MovingShape b;
};

/// A closest approach has yet to beat this. The search leaves out what nearly ties with it.
TimeOfImpact beyond(double max_gap) {
    return {.gap = max_gap * (1 + 4 * detail::kApproachPrecision)};
}

TimeOfImpact within(double max_gap, const TimeOfImpact& closest) {
    return closest.gap <= max_gap ? closest : TimeOfImpact{.converged = closest.converged};
}

/// The times of the waypoints of both, in order. There are at least two, which may be equal.
std::vector<double> timesOfPaths(const Path& path_a, const Path& path_b) {
    std::vector<double> times;
    for (const Path* path : {&path_a, &path_b}) {
        for (const Waypoint& waypoint : path->waypoints()) {
            times.push_back(waypoint.time);
        }
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    times.resize(std::max<std::size_t>(times.size(), 2), times.empty() ? 0 : times[0]);
    return times;
}

}  // namespace

TimeOfImpact getTimeOfImpact(const Shape& a, const Motion& motion_a, const Shape& b,
                             const Motion& motion_b, const ImpactOptions& options) {
    const DefaultFloatMode float_mode;
    checkImpactOptions(options);
    const MovingPair pair(a, motion_a, b, motion_b);

    const auto touch = findFirstTouch(pair.a, pair.b, 1, options.min_gap);
    if (touch && touch->time == 0) {
        TimeOfImpact start = pair.atStart();
        if (options.min_gap > 0) {
            return start;
        }
        const auto block = start.starts_overlapping ? findFirstBlockOfSolids(pair.a, pair.b)
                                                    : findImpact(pair.a, pair.b);
        start.hit = block.has_value();
        if (!block || block->time == 0) {
            start.normal = block && !start.starts_overlapping ? block->normal : start.normal;
            return start;
        }
        TimeOfImpact impact = *block;
        impact.starts_overlapping = start.starts_overlapping;
        return impact;
    }
    if (pair.startsNested()) {
        return pair.atStart();
    }
    if (touch) {
        return *touch;
    }

    TimeOfImpact closest = beyond(options.max_gap);
    const bool is_found =
        options.max_gap > options.min_gap && findCloserApproach(pair.a, pair.b, closest);
    return is_found ? within(options.max_gap, closest) : TimeOfImpact();
}

TimeOfImpact getFirstContact(const Shape& a, const Path& path_a, const Shape& b, const Path& path_b,
                             const ImpactOptions& options) {
    const DefaultFloatMode float_mode;
    checkImpactOptions(options);
    const std::vector<double> times = timesOfPaths(path_a, path_b);
    const std::size_t steps = times.size() - 1;
    const auto pair_in = [&](std::size_t step) {
        return MovingPair(a, {path_a.at(times[step]), path_a.at(times[step + 1])}, b,
                          {path_b.at(times[step]), path_b.at(times[step + 1])});
    };
    const auto adds_nothing = [&](std::size_t step) {
        return step > 0 && path_a.at(times[step]) == path_a.at(times[step + 1]) &&
               path_b.at(times[step]) == path_b.at(times[step + 1]);
    };
    const auto timed = [&](TimeOfImpact found, std::size_t step) {
        found.time = std::lerp(times[step], times[step + 1], found.time);
        return found;
    };

    for (std::size_t step = 0; step < steps; ++step) {
        if (adds_nothing(step)) {
            continue;
        }
        const MovingPair pair = pair_in(step);
        const auto touch = findFirstTouch(pair.a, pair.b, 1, options.min_gap);
        if (step == 0 && ((touch && touch->time == 0) || pair.startsNested())) {
            return timed(pair.atStart(), step);
        }
        if (touch) {
            return timed(*touch, step);
        }
    }
    if (options.max_gap <= options.min_gap) {
        return {};
    }

    // From coarse to fine, or else each step of a long approach would have to beat the last.
    TimeOfImpact closest = beyond(options.max_gap);
    bool is_found = false;
    const std::size_t widest = std::bit_ceil(steps);
    for (std::size_t stride = widest; stride > 0; stride /= 2) {
        for (std::size_t step = stride % widest; step < steps; step += 2 * stride) {
            if (adds_nothing(step)) {
                continue;
            }
            const MovingPair pair = pair_in(step);
            if (findCloserApproach(pair.a, pair.b, closest)) {
                closest = timed(closest, step);
                is_found = true;
            }
        }
    }
    return is_found ? within(options.max_gap, closest) : TimeOfImpact();
}

Aabb boundingBox(const Shape& shape, const Path& path) {
    const DefaultFloatMode float_mode;
    const std::span<const Waypoint> waypoints = path.waypoints();
    Aabb box = boundingBox(waypoints.empty() ? shape : placed(shape, waypoints.back().pose));
    for (std::size_t step = 0; step + 1 < waypoints.size(); ++step) {
        const Motion motion{waypoints[step].pose, waypoints[step + 1].pose};
        box = detail::united(
            box, RigidMotion::of(motion).sweptBox(boundingBox(placed(shape, motion.from))));
    }
    return box;
}

}  // namespace kouten
