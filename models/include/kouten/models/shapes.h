#pragma once

// The standard models. Their faces point outward. A size that is not positive, or too few
// divisions, throws Error.

#include <kouten/models/mesh.h>

namespace kouten {

/// Three arrows from the origin along +X (red), +Y (green) and +Z (blue). Each is one part and
/// one material, named "x", "y" or "z".
Mesh makeAxes(const Vec3& lengths = Vec3(1));

/// A box with these edge lengths, centred on the origin. Its faces are six quads, in the order
/// +Z, -Z, +X, -X, -Y, +Y.
Mesh makeBox(const Vec3& edges = Vec3(1));

/// An ellipsoid centred on the origin, with smooth normals. Its faces run in `slices` round the Z
/// axis, from +X toward +Y, and in `bands` from the +Z pole down.
Mesh makeSphere(const Vec3& radii = Vec3(1), int slices = 48, int bands = 24);

}  // namespace kouten
