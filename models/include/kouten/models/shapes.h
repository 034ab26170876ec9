#pragma once

// The standard models. Their faces point outward. Round ones have Z as their axis, and `slices`
// that run from +X toward +Y. A size that is not positive, or too few divisions, throws Error.

#include <array>

#include <kouten/models/mesh.h>

namespace kouten {

/// Three arrows from the origin along +X (red), +Y (green) and +Z (blue). Each is one part and
/// one material, named "x", "y" or "z".
Mesh makeAxes(const Vec3& lengths = Vec3(1));

/// A box with these edge lengths, centred on the origin. Its sides come in the order +Z, -Z, +X,
/// -X, -Y, +Y, and are cut into quads by the `divisions` of x, y and z.
Mesh makeBox(const Vec3& edges = Vec3(1), const std::array<int, 3>& divisions = {1, 1, 1});

/// An ellipsoid centred on the origin, with smooth normals. Its `bands` run from the +Z pole down.
Mesh makeSphere(const Vec3& radii = Vec3(1), int slices = 48, int bands = 24);

/// Whether a cylinder or a cone has lids. Their faces come last, the one at z = 0 first.
enum class Ends { Closed, Open };

/// Each stands on an ellipse in z = 0, and its `bands` run upward.
Mesh makeCylinder(const Vec2& radii = Vec2(1), double height = 1, int slices = 48, int bands = 1,
                  Ends ends = Ends::Closed);
Mesh makeCone(const Vec2& radii = Vec2(1), double height = 1, int slices = 48, int bands = 1,
              Ends ends = Ends::Closed);

/// An ellipse in z = 0 that faces +Z.
Mesh makeDisk(const Vec2& radii = Vec2(1), int slices = 48);

}  // namespace kouten
