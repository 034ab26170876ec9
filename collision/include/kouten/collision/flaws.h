#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <kouten/collision/collider.h>

namespace kouten {

/// What keeps a model from being a clean solid. All is decided exactly, and corners are one vertex
/// only if their positions are equal. Lists of triangles are in rising order.
struct Flaws {
    /// The loops of edges that have only one triangle, in the model's own coordinates. Each ends
    /// with its first point, unless it runs into an edge of three or more triangles.
    std::vector<std::vector<Vec3>> holes;

    /// The triangles that are wound against most of the area of the surface that they are part of.
    std::vector<std::uint32_t> flipped;

    /// The triangles that have the corners of an earlier one, in either winding. They count for
    /// nothing else.
    std::vector<std::uint32_t> duplicates;

    /// The pairs of triangles that pass through each other, the lower first. To touch, or to lie in
    /// one plane, is not enough.
    /// A surface that passes through a face along one of its own edges counts, but shells whose
    /// crossings all lie on edges of both have none.
    std::vector<std::array<std::uint32_t, 2>> self_intersections;
};

Flaws getFlaws(const Collider& model);

}  // namespace kouten
