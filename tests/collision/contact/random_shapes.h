#pragma once

#include <cstddef>
#include <string>

#include <kouten/collision/shape.h>

#include "tests/collision/test_meshes.h"
#include "tests/support/random.h"

namespace kouten::test {

/// The convex kinds are the first alternatives of Shape.
inline constexpr std::size_t kConvexKinds = 5;

/// How the two shapes of a pair are drawn.
enum class Family {
    Generic,

    /// On small whole numbers, where features coincide, line up and vanish.
    Lattice,

    /// The same, rotated together, so that only rounding tells them apart.
    RotatedLattice,

    /// The same, with one of them rotated and moved by anything from 1e-16 to 1e-4.
    NudgedLattice,

    /// Squashed by up to 1e-12 in one or two directions.
    Slivers,

    /// One is up to a million times the smaller, and near the other's surface.
    Unequal,

    /// Moved to within anything from 1e-16 to 1e-6 of touching.
    Grazing,

    /// Scaled by anything from 1e-40 to 1e40, or moved out by 5e6.
    Remote,

    /// Hulls are prisms, cones, discs and rounded lattices, with enough vertices to be climbed.
    Faceted,
};

inline constexpr int kFamilies = 9;

struct ShapePair {
    Shape a;
    Shape b;
};

ShapePair randomPair(Random& random, Family family, std::size_t kind_of_a, std::size_t kind_of_b);

/// Unlike placed(), it leaves a box's axes as they are.
Shape movedBy(Shape shape, const Vec3& offset);

/// With every digit, for the message of a failure.
std::string describe(const Shape& shape);

}  // namespace kouten::test
