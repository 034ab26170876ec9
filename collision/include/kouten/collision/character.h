#pragma once

// A character controller: it moves a capsule through a level as far as the surfaces let it.

#include <cstdint>
#include <numbers>
#include <optional>

#include <kouten/collision/primitives.h>
#include <kouten/collision/sweep.h>
#include <kouten/collision/target.h>

namespace kouten {

struct CharacterOptions {
    /// Any length but zero.
    Vec3 up{0, 1, 0};

    /// The highest step that it climbs, and the deepest that it follows down without falling.
    double step_height = 0.3;

    /// The steepest ground that it walks up and holds on, in radians, below a quarter turn.
    double max_slope = std::numbers::pi / 4;

    /// Of a scene or a world, only the objects whose group has one of these bits are in its way.
    std::uint32_t mask = kAllGroups;
};

struct CharacterMove {
    Capsule capsule;

    /// What it stands on, with the normal of that surface. Empty in the air and on steep ground.
    std::optional<SweepHit> ground;

    /// Whether something above ended a rise, so that a jump should end too.
    bool hit_ceiling = false;
};

/// Moves a capsule by a displacement, which includes its fall. It slides along walls, climbs steps
/// and holds on slopes, and keeps about 1e-3 of its radius clear of all surfaces. One that starts
/// in a surface is pushed out first. Throws Error for a radius that is not above 0, and for a
/// vector or an option that is not valid.
CharacterMove moveAndSlide(TargetView target, const Capsule& capsule, const Vec3& displacement,
                           const CharacterOptions& options = {});

}  // namespace kouten
