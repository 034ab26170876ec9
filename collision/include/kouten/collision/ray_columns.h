#pragma once

// Batches of rays and their hits as plain arrays, one for each field.

#include <cstddef>
#include <cstdint>
#include <span>

#include <kouten/collision/ray.h>

namespace kouten {

/// The fields of many rays. An array holds an entry for each ray, or one that they all share. Those
/// after `directions` may be empty, which gives Ray's default.
struct RayColumns {
    std::span<const Vec3> origins;
    std::span<const Vec3> directions;
    std::span<const double> min_distances = {};
    std::span<const double> max_distances = {};
    std::span<const std::uint32_t> source_objects = {};
    std::span<const std::uint32_t> source_triangles = {};

    /// The number of rays. Throws Error if the arrays disagree about it.
    std::size_t size() const;

    /// The index must be below size().
    Ray operator[](std::size_t index) const;
};

/// Where to write the fields of many hits. An array has room for each ray, or is empty if that
/// field is not wanted. Each entry gets the same bits as the field of a Hit.
struct HitColumns {
    /// 1 or 0. Asking for nothing else is as quick as hasIntersection.
    std::span<std::uint8_t> hit = {};

    /// Infinity for a miss.
    std::span<double> distance = {};

    /// NaN for a miss.
    std::span<Vec3> point = {};
    std::span<Vec3> normal = {};
    std::span<double> u = {};
    std::span<double> v = {};

    /// kNoObject and kNoTriangle for a miss, which are -1 as signed numbers.
    std::span<std::uint32_t> object = {};
    std::span<std::uint32_t> triangle = {};

    /// 0 for a miss.
    std::span<std::uint8_t> front_face = {};
};

}  // namespace kouten
