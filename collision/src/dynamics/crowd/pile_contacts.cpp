#include "collision/src/dynamics/crowd/pile_contacts.h"

#include <algorithm>
#include <cmath>

#include "collision/src/dynamics/crowd/neighbour_list.h"

namespace kouten::detail {
namespace {

/// Where a point that moves from `offset`, outside a sphere round the origin, first touches that
/// sphere or else comes nearest to it. The tangent plane there does not hinder it before.
Vec3 nearestApproachOf(const Vec3& offset, const Vec3& move, double radius) {
    const double closing = -glm::dot(offset, move);
    if (closing <= 0) {
        return offset;
    }
    const double excess = lengthSquared(offset) - radius * radius;
    const double discriminant = closing * closing - lengthSquared(move) * excess;
    const double share = discriminant > 0 ? excess / (closing + std::sqrt(discriminant))
                                          : closing / lengthSquared(move);
    return offset + move * std::min(share, 1.0);
}

}  // namespace

template <typename Visit>
void PileContacts::visitPairs(const Visit& visit) {
    for (std::size_t member = 0; member < piled_count_; ++member) {
        const std::uint32_t ball = members_[member];
        for (const std::uint32_t other : substep_.neighbours.of(ball)) {
            if (ball < other || substep_.balls[other].mode != BallMode::Piled) {
                visit(std::min(ball, other), std::max(ball, other));
            }
        }
    }
}

PileContacts::PileContacts(const Substep& substep)
    : substep_(substep), radii_(substep.balls.size()), surfaces_(substep.balls.size()) {
    std::ranges::transform(substep.balls, radii_.begin(), workingRadiusOf);
    for (std::uint32_t ball = 0; ball < substep.balls.size(); ++ball) {
        if (substep.balls[ball].mode == BallMode::Piled) {
            addMember(ball);
        }
    }
    piled_count_ = members_.size();

    visitPairs([&](std::uint32_t a, std::uint32_t b) {
        if (gapBetween(a, b) <= marginBetween(a, b)) {
            addPair(a, b, normalBetween(substep_.balls[a].position, substep_.balls[b].position));
        }
    });
}

void PileContacts::addSpeculativeContacts(std::span<const Vec3> moves) {
    std::vector<double> lengths(moves.size());
    for (const std::uint32_t ball : members_) {
        lengths[ball] = glm::length(moves[ball]);
        substep_.neighbours.cover(ball, substep_.balls[ball].position + moves[ball]);
    }

    // Either ball may be held up, so their moves count in full even where they run alike.
    visitPairs([&](std::uint32_t a, std::uint32_t b) {
        const double beyond_margin = gapBetween(a, b) - marginBetween(a, b);
        if (beyond_margin > 0 && beyond_margin <= lengths[a] + lengths[b]) {
            const Vec3 offset = substep_.balls[a].position - substep_.balls[b].position;
            const Vec3 nearest =
                nearestApproachOf(offset, moves[a] - moves[b], radii_[a] + radii_[b]);
            addPair(a, b, normalBetween(nearest, Vec3(0)));
        }
    });
}

Vec3 PileContacts::moveAlongSurfaces(std::uint32_t index, const Vec3& wanted) {
    // Three surfaces are enough to stop a ball.
    constexpr int kMaxNewSurfaces = 3;

    const CrowdBall& ball = substep_.balls[index];
    const SurfaceContacts& surfaces = surfaces_[index];
    const double radius = radii_[index];

    // The time that it is owed is the unit here.
    FrameTime time = substep_.timeFor(ball, substep_.seconds - ball.time_owed);
    time.rate *= ball.time_owed;
    for (int found = 1;; ++found) {
        // Correcting mere rounding would make a pile at rest jitter.
        Vec3 move = solvePlanes(wanted, surfaces.constraints).value;
        move = glm::length(move) > skinWidthOf(ball.position, radius) ? move : Vec3(0);
        if (!ball.meets_moves && glm::length(move) <= std::max(surfaces.distance - radius, 0.0)) {
            return move;
        }

        const Trajectory path{ball.position, move, Vec3(0), radius};
        const std::optional<Impact> impact =
            firstBallImpact({substep_.target, ball.filter, time}, path, 1, surfaces.distance);
        if (!impact) {
            return move;
        }
        const Proximity& contact = impact->proximity;
        const double travel = glm::dot(contact.normal, impact->surface_velocity);
        const double parting = glm::dot(contact.normal, move) - travel;
        addSurface(index, contact.normal, contact.distance - radius - parting * impact->time,
                   travel / ball.time_owed);
        if (found == kMaxNewSurfaces) {
            return impact->surface_velocity == Vec3(0) ? move * impact->time : move;
        }
    }
}

double PileContacts::gapBetween(std::uint32_t a, std::uint32_t b) const {
    return glm::distance(substep_.balls[a].position, substep_.balls[b].position) -
           (radii_[a] + radii_[b]);
}

double PileContacts::marginBetween(std::uint32_t a, std::uint32_t b) const {
    return kPileMargin * (radii_[a] + radii_[b]);
}

void PileContacts::addMember(std::uint32_t index) {
    SurfaceContacts& surfaces = surfaces_[index];
    if (surfaces.is_known) {
        return;
    }
    members_.push_back(index);
    surfaces.is_known = true;
    surfaces.distance = (1 + kPileMargin) * radii_[index];

    const CrowdBall& ball = substep_.balls[index];
    const ObstacleSet obstacles(substep_.target, ball.filter,
                                substep_.timeFor(ball, substep_.seconds - ball.time_owed));
    findSphereContacts(obstacles, {ball.position, surfaces.distance}, surface_contacts_);
    for (const auto& [obstacle, proximity] : surface_contacts_) {
        surfaces.distance = std::min(surfaces.distance, proximity.distance);
        addSurface(index, proximity.normal, proximity.distance - radii_[index],
                   glm::dot(proximity.normal, obstacle.velocityAt(proximity.point)));
    }
}

void PileContacts::addPair(std::uint32_t a, std::uint32_t b, const Vec3& normal) {
    addMember(a);
    addMember(b);
    const Vec3 offset = substep_.balls[a].position - substep_.balls[b].position;
    contacts_.push_back({a, b, normal, glm::dot(normal, offset) - (radii_[a] + radii_[b])});
}

void PileContacts::addSurface(std::uint32_t ball, const Vec3& normal, double gap, double speed) {
    const double travel = speed * substep_.balls[ball].time_owed;
    contacts_.push_back({ball, PileContact::kSurface, normal, gap, speed, travel});
    surfaces_[ball].constraints.push_back({normal, travel - gap});
}

}  // namespace kouten::detail
