#pragma once

// The maps that the moving calls apply. Each fails for a number that is not finite, which would
// spoil for good whatever it was applied to.

#include "graphics3d/src/affine.h"
#include "graphics3d/src/call.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

inline constexpr Vec3 kAxisX{1, 0, 0};
inline constexpr Vec3 kAxisY{0, 1, 0};
inline constexpr Vec3 kAxisZ{0, 0, 1};

Affine translation(const Call& call, const Vec3& offset);
Affine scaling(const Call& call, const Vec3& factors);

/// An axis of zero is accepted only with an angle of zero, as for a ball that is not rolling.
Affine rotation(const Call& call, double angle, const Vec3& axis, const Vec3& pivot = Vec3(0));

/// Rz(x) Rx(y) Rz(z), and back. The way back ignores the lengths of the columns.
Mat3 fromZxzAngles(const Call& call, const Vec3& angles);
Vec3 toZxzAngles(const Mat3& basis);

/// Rz(z) Ry(y) Rx(x).
Mat3 fromXyzAngles(const Call& call, const Vec3& angles);

/// The map from a renderer's world to its view, which is the inverse of the camera's own.
Affine& worldOf(const Call& call, int renderer);

}  // namespace kouten::graphics3d
