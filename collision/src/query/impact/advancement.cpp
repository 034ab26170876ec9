// Two convex shapes cannot touch while a plane parts them. The plane is fixed to one of them, the
// frame, and each vertex of the other keeps above a parabola over it:
//
//     height(t + s) >= height(t) + speed(t) s - bend s^2 / 2
//
// So it is safe to advance to the first root, and look again. The speeds are exact, which makes
// this close in as Newton's method does. The bend is taken along the normal alone, so it is 0 for a
// shape that slides or spins on a face, and those take one step.

#include "collision/src/query/impact/advancement.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "collision/src/query/impact/height_rates.h"
#include "collision/src/query/sweep/trajectory.h"

namespace kouten::detail {
namespace {

using convex::Core;
using convex::Separation;

/// Only edges that roll along each other take more than a few dozen.
constexpr int kMaxAdvancements = 10'000;

/// Each step aims this far into the tolerance, where the gap still gives a normal.
constexpr double kAimedShare = 0.9;

Core movedCore(Core core, const RigidState& state) {
    if (core.kind == Core::Kind::Box || core.kind == Core::Kind::Hull) {
        core.center = state.moved(core.center);
        core.axes = state.turned(core.axes);
    } else {
        for (Vec3& corner : core.corners) {
            corner = state.moved(corner);
        }
    }
    const bool turns = state.angular_velocity != Vec3(0);
    core.reach += largestMagnitude(state.travel) +
                  (turns ? 2 * (core.reach + largestMagnitude(state.start_pivot)) : 0);
    return core;
}

RigidMotion seenFrom(const Vec3& origin, RigidMotion motion) {
    motion.pivot -= origin;
    return motion;
}

}  // namespace

struct ConvexAdvancement::Moment {
    double time;
    Body a;
    Body b;

    /// The pair's, widened by the rounding of the motion.
    double tolerance;

    double radii() const { return a.core.radius + b.core.radius; }

    bool turns() const {
        return a.state.angular_velocity != Vec3(0) || b.state.angular_velocity != Vec3(0);
    }

    /// Its distance is that of the shapes, and its points lie on their cores.
    Separation separation() const {
        const bool is_swapped = b.core.kind < a.core.kind;
        Separation found = is_swapped ? separationOf(b.core, a.core) : separationOf(a.core, b.core);
        if (is_swapped) {
            found.normal = 0.0 - found.normal;
            if (found.points) {
                std::swap(found.points->on_a, found.points->on_b);
            }
        }
        found.distance -= radii();
        return found;
    }

    double gapAlong(const Vec3& normal) const {
        const Vec3 across =
            b.core.vertex(b.core.support(-normal)) - a.core.vertex(a.core.support(normal));
        return glm::dot(normal, across) - radii();
    }

    /// How long their separation along a normal, which turns with one of them, surely stays above a
    /// level. `direction` is 1 for the future, and -1 for the past.
    double safeTime(const Vec3& normal, double level, bool turns_with_b, double direction) const {
        const Body& frame = turns_with_b ? b : a;
        const Body& body = turns_with_b ? a : b;
        const Vec3 up = turns_with_b ? -normal : normal;
        const Vec3 top = frame.core.vertex(frame.core.support(up));
        const HeightRates rates(frame.state, body.state, up, time);
        const auto time_of = [&](std::uint32_t vertex) {
            const Vec3 point = body.core.vertex(vertex);
            const double height = std::max(glm::dot(up, point - top) - radii() - level, 0.0);
            return timeToPlane(height, direction * rates.speedAt(point), -rates.bendAt(point));
        };
        if (!turns()) {
            return time_of(body.core.support(-up));
        }
        double least = kInfinity;
        for (std::uint32_t vertex = 0; vertex < body.core.vertexCount(); ++vertex) {
            least = std::min(least, time_of(vertex));
        }
        return least;
    }

    /// The same along a normal that does not turn, as between two rollers.
    double safeTimeUnturned(const Vec3& normal, double level, double direction) const {
        const RigidState rest;
        double speed = 0;
        double bend = 0;
        for (const Body* body : {&a, &b}) {
            const HeightRates rates(rest, body->state, body == &a ? -normal : normal, time);
            double slowest = kInfinity;
            double sharpest = 0;
            for (std::uint32_t vertex = 0; vertex < body->core.vertexCount(); ++vertex) {
                slowest = std::min(slowest, direction * rates.speedAt(body->core.vertex(vertex)));
                sharpest = std::max(sharpest, rates.bendAt(body->core.vertex(vertex)));
            }
            speed += slowest;
            bend += sharpest;
        }
        return timeToPlane(std::max(gapAlong(normal) - level, 0.0), speed, -bend);
    }

    /// By the best of the frames, which is that of the face if a face is nearest.
    double safeTime(const Vec3& normal, double level, double direction = 1) const {
        double best = safeTime(normal, level, false, direction);
        if (turns()) {
            best = std::max(best, safeTime(normal, level, true, direction));
        }
        if (a.state.angular_velocity != Vec3(0) && b.state.angular_velocity != Vec3(0)) {
            best = std::max(best, safeTimeUnturned(normal, level, direction));
        }
        return best;
    }
};

/// The time from 0 in which a pair does no more than slide.
struct ConvexAdvancement::Slide {
    /// Infinite if that is all of it.
    double end = 0;

    /// When it began to sink, and the normal that it sank along.
    double sinking_since = 0;
    std::optional<Vec3> normal;

    bool converged = true;

    /// It ends at a moment at which it has sunk by the tolerance.
    static Slide endingAt(const Moment& moment, const Vec3& normal, double floor) {
        // Going back by twice as much also serves a sinking that started from rest.
        const double rewind = 2 * moment.safeTime(normal, floor - moment.tolerance);
        const bool is_recent = rewind < kInfinity;
        return {moment.time, is_recent ? std::max(moment.time - rewind, 0.0) : moment.time, normal};
    }
};

ConvexAdvancement::ConvexAdvancement(const Shape& a, const RigidMotion& motion_a, const Shape& b,
                                     const RigidMotion& motion_b, double tolerance)
    : origin_(convex::anchorOf(a)),
      core_a_(convex::coreOf(a, origin_)),
      core_b_(convex::coreOf(b, origin_)),
      motion_a_(seenFrom(origin_, motion_a)),
      motion_b_(seenFrom(origin_, motion_b)),
      tolerance_(tolerance) {}

/// Where one turns, as a shaft does in its bush, their distances from its axis hardly change. So if
/// one keeps within a cylinder and the other outside it, they need no advancing past each other.
bool ConvexAdvancement::staysRadiallyBeyond(double gap) const {
    if (motion_a_.turns() == motion_b_.turns()) {
        return false;
    }
    const RigidMotion& turning = motion_a_.turns() ? motion_a_ : motion_b_;
    const Vec3 axis = convex::directionOf(turning.angular_velocity);
    const auto radius_of = [&](const Vec3& offset) {
        return glm::length(convex::perpendicularPart(offset, axis));
    };
    const double needed =
        gap + core_a_.radius + core_b_.radius + radius_of(motion_b_.velocity - motion_a_.velocity);

    const auto lies_outside = [&](const Core& outer, const Core& inner) {
        double cylinder = 0;
        for (std::uint32_t vertex = 0; vertex < inner.vertexCount(); ++vertex) {
            cylinder = std::max(cylinder, radius_of(inner.vertex(vertex) - turning.pivot));
        }
        if (radius_of(outer.vertex(0) - turning.pivot) <= cylinder + needed) {
            return false;
        }
        const Vec3 along = axis * (2 * outer.reach + glm::length(turning.pivot));
        const Core line =
            convex::coreOf(Capsule{turning.pivot - along, turning.pivot + along}, Vec3(0));
        const double distance = outer.kind < line.kind ? gapOf(outer, line) : gapOf(line, outer);
        return distance - 2 * noiseOf(line, outer) > cylinder + needed;
    };
    return lies_outside(core_a_, core_b_) || lies_outside(core_b_, core_a_);
}

ConvexAdvancement::Moment ConvexAdvancement::momentAt(double time) const {
    const RigidState state_a = motion_a_.at(time);
    const RigidState state_b = motion_b_.at(time);
    Moment moment{time,
                  {movedCore(core_a_, state_a), state_a},
                  {movedCore(core_b_, state_b), state_b},
                  tolerance_};
    moment.tolerance = std::max(tolerance_, 4 * noiseOf(moment.a.core, moment.b.core));
    return moment;
}

PairImpact ConvexAdvancement::impactAt(const Moment& moment, const Separation& separation) const {
    Separation of_cores = separation;
    of_cores.distance += moment.radii();
    const auto [on_a, on_b] = witnessPointsOf(of_cores, moment.a.core, moment.b.core);

    PairImpact impact;
    impact.hit = true;
    impact.arrival = impact.time = moment.time;
    impact.gap = std::max(separation.distance, 0.0);
    impact.normal = separation.normal + 0.0;
    impact.point_a = origin_ + (on_a + impact.normal * core_a_.radius);
    impact.point_b = origin_ + (on_b - impact.normal * core_b_.radius);
    impact.converged = separation.converged;
    return impact;
}

std::optional<PairImpact> ConvexAdvancement::firstTouch(double begin, double end,
                                                        double margin) const {
    if (staysRadiallyBeyond(margin + tolerance_)) {
        return std::nullopt;
    }
    double time = begin;
    for (int count = 0; time <= end; ++count) {
        const Moment moment = momentAt(time);
        const Separation separation = moment.separation();
        const double gap = separation.distance - margin;
        const double step =
            gap > moment.tolerance
                ? moment.safeTime(separation.normal, margin + kAimedShare * moment.tolerance)
                : 0;
        if (time + step > time && count < kMaxAdvancements) {
            time += step;
            continue;
        }

        PairImpact impact = impactAt(moment, separation);
        impact.converged = impact.converged && count < kMaxAdvancements;
        if (time == 0 || gap <= 0 || gap > moment.tolerance) {
            return impact;
        }

        // One more step closes the rest of the gap, unless they only graze.
        const double rest = std::min(moment.safeTime(separation.normal, margin), 1 - time);
        const Vec3 move_a = moment.a.state.velocityAt(impact.point_a - origin_) * rest;
        const Vec3 move_b = moment.b.state.velocityAt(impact.point_b - origin_) * rest;
        if (glm::distance(move_a, move_b) <= moment.tolerance / std::sqrt(kGrazeDepth)) {
            const Moment touch = momentAt(time + rest);
            Separation closed = touch.separation();
            if (touch.radii() + margin <= touch.tolerance) {
                closed.normal = separation.normal;
            }
            impact = impactAt(touch, closed);
            impact.arrival = time;
        }
        return impact;
    }
    return std::nullopt;
}

ConvexAdvancement::Slide ConvexAdvancement::slideAlong(const Vec3& normal, double floor,
                                                       bool turns_with_b, double end) const {
    double time = 0;
    for (int count = 0; time <= end; ++count) {
        const Moment moment = momentAt(time);
        const Vec3 turned = (turns_with_b ? moment.b : moment.a).state.turned(normal);
        const double height = moment.gapAlong(turned) - floor;
        if (height < -moment.tolerance && time == 0) {
            return {};
        }
        const double step = moment.safeTime(turned, floor, turns_with_b, 1);
        if (height <= tolerance_ / 8 || time + step == time || count == kMaxAdvancements) {
            Slide slide = Slide::endingAt(moment, turned, floor);
            slide.converged = count < kMaxAdvancements;
            return slide;
        }
        time += step;
    }
    return {kInfinity};
}

ConvexAdvancement::Slide ConvexAdvancement::slideAtDepth(double depth, double end) const {
    double time = 0;
    for (int count = 0; time <= end; ++count) {
        const Moment moment = momentAt(time);
        const Separation separation = moment.separation();
        const double floor = -depth - moment.tolerance;
        const double step = moment.safeTime(separation.normal, floor);
        if (separation.distance - floor <= moment.tolerance / 8 || time + step == time ||
            count == kMaxAdvancements) {
            Slide slide = Slide::endingAt(moment, separation.normal, floor);
            slide.converged = count < kMaxAdvancements;
            return slide;
        }
        time += step;
    }
    return {kInfinity};
}

std::optional<PairImpact> ConvexAdvancement::firstBlock(double begin, double end,
                                                        std::span<const SlidingAxis> axes,
                                                        bool has_volume) const {
    const Moment start = momentAt(0);
    const double start_gap = start.separation().distance;

    // An axis has to hold from time 0 on, or a flat shape could come to lie on its other side.
    Slide slide;
    const auto keep_longer = [&](const Slide& other) {
        slide = other.end > slide.end || (other.end == slide.end && !slide.normal) ? other : slide;
    };
    for (const SlidingAxis& axis : axes) {
        // Slanted triangles that cross reach farther into each other than their shapes do.
        const bool crosses =
            !has_volume && start_gap < -start.tolerance && axis.floor < -2 * start.tolerance;
        const double floor =
            crosses ? std::min(axis.floor, start.gapAlong(axis.normal) - tolerance_) : axis.floor;
        for (const bool turns_with_b : {false, true}) {
            if (slide.end <= end && (!turns_with_b || start.turns())) {
                keep_longer(slideAlong(axis.normal, floor, turns_with_b, end));
            }
        }
    }
    if (has_volume && start_gap <= start.tolerance && slide.end <= end) {
        keep_longer(slideAtDepth(std::max(-start_gap, 0.0), end));
    }

    std::optional<PairImpact> impact = firstTouch(std::max(begin, slide.end), end, 0);
    if (impact && impact->arrival == slide.end && slide.normal) {
        const Moment moment = momentAt(slide.sinking_since);
        impact = impactAt(moment, moment.separation());
        impact->arrival = slide.end;
        impact->normal = *slide.normal + 0.0;
        impact->converged = slide.converged;
    }
    return impact;
}

/// Branch and bound: each look rules out the times round it in which they cannot come nearer.
void ConvexAdvancement::findCloser(double begin, double end, TimeOfImpact& closest) const {
    if (staysRadiallyBeyond(closest.gap * (1 - kApproachPrecision))) {
        return;
    }
    const auto look_at = [&](double time) {
        const Moment moment = momentAt(time);
        const Separation separation = moment.separation();
        if (separation.distance < closest.gap - moment.tolerance) {
            const bool converged = closest.converged;
            closest = impactAt(moment, separation);
            closest.hit = false;
            closest.converged = closest.converged && converged;
        }
        const double level = closest.gap * (1 - kApproachPrecision) - 2 * moment.tolerance;
        return std::pair(time - moment.safeTime(separation.normal, level, -1),
                         time + moment.safeTime(separation.normal, level, 1));
    };

    const double first = look_at(begin).second;
    if (first >= end) {
        return;
    }
    std::vector<std::pair<double, double>> ranges{{first, look_at(end).first}};
    for (std::size_t next = 0; next < ranges.size(); ++next) {
        if (next == kMaxAdvancements) {
            closest.converged = false;
            return;
        }
        const auto [low, high] = ranges[next];
        const double middle = (low + high) / 2;
        if (low < middle && middle < high) {
            const auto [before, after] = look_at(middle);
            for (const auto& range : {std::pair(low, before), std::pair(after, high)}) {
                if (range.first < range.second) {
                    ranges.push_back(range);
                }
            }
        }
    }
}

double ConvexAdvancement::driftAlong(const Vec3& normal) const {
    const Moment start = momentAt(0);
    const auto drift_of = [&](const Body& body, const Body& frame) {
        const HeightRates rates(frame.state, body.state, normal, 0);
        double drift = 0;
        for (std::uint32_t vertex = 0; vertex < body.core.vertexCount(); ++vertex) {
            const Vec3 point = body.core.vertex(vertex);
            drift = std::max(drift, std::abs(rates.speedAt(point)) + rates.bendAt(point) / 2);
        }
        return drift;
    };
    return std::min(drift_of(start.a, start.b), drift_of(start.b, start.a));
}

}  // namespace kouten::detail
