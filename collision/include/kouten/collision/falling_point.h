#pragma once

#include <kouten/collision/target.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// The point of the collision sample in the VCSSL Graphics3D guide.
struct FallingPoint {
    Vec3 position{0, 3, 0};
    Vec3 velocity{0};
};

struct FallingPointOptions {
    Vec3 gravity{0, -1, 0};

    /// How near a surface below must be to turn the point back.
    double reach = 0.2;
};

/// One step of the guide's rule: speed up, move, fire a ray straight down, and turn the vertical
/// velocity upward if it hits within reach. Each bounce loses a little height, so in time the point
/// sinks into the model; stepBall does not.
/// Throws Error for a time that is not above 0, or a vector that is not finite.
FallingPoint stepFallingPoint(TargetView target, const FallingPoint& point, double seconds,
                              const FallingPointOptions& options = {});

}  // namespace kouten
