#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "tests/collision/motion/grounds.h"

namespace kouten::test {

/// Whether to run crowds at their full size, which takes minutes.
inline bool wantsLongTests() {
    return std::getenv("KOUTEN_LONG_TESTS") != nullptr;
}

/// Balls that do not overlap, with their centres in a cube, and radii from half of `radius` to all
/// of it. Each part of a velocity is at most `speed`.
inline std::vector<Ball> scatteredBalls(Random& random, int count, double half_edge, double radius,
                                        double speed) {
    std::vector<Ball> balls;
    while (std::ssize(balls) < count) {
        const Ball ball{random.inCube(half_edge), random.inCube(speed),
                        radius * random.uniform(0.5, 1)};
        const auto overlaps = [&](const Ball& other) {
            return glm::distance(ball.position, other.position) < ball.radius + other.radius;
        };
        if (std::ranges::none_of(balls, overlaps)) {
            balls.push_back(ball);
        }
    }
    return balls;
}

/// For each unit of their mass.
inline double meanEnergyOf(std::span<const Ball> balls, const BallOptions& options) {
    double energy = 0;
    double mass = 0;
    for (const Ball& ball : balls) {
        const double volume = ball.radius * ball.radius * ball.radius;
        energy += volume * energyOf(ball, options);
        mass += volume;
    }
    return energy / mass;
}

/// As a share of the smaller radius.
inline double deepestOverlapOf(std::span<const Ball> balls) {
    double deepest = 0;
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const Ball& a = balls[index];
        for (const Ball& b : balls.first(index)) {
            const double overlap = a.radius + b.radius - glm::distance(a.position, b.position);
            deepest = std::max(deepest, overlap / std::min(a.radius, b.radius));
        }
    }
    return deepest;
}

}  // namespace kouten::test
