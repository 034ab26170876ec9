#pragma once

#include <memory>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten {

namespace detail {
struct Access;
struct HullData;
}  // namespace detail

/// The convex hull of some points: a solid, or else a flat polygon, a segment or a point. Like a
/// collider it never changes, is safe to query from many threads, and is cheap to copy.
///
/// It contains the points to within a few roundings, as it leaves out those that are so near to a
/// flat face or a straight edge. A finely cut, rotated cube has eight vertices.
class Hull {
public:
    /// Throws Error if there are no points, or one is not valid.
    explicit Hull(std::span<const Vec3> points);

    // Moving copies too, so that no hull is ever left hollow.
    Hull(const Hull&) = default;
    Hull& operator=(const Hull&) = default;

    /// Those of the points that are its corners.
    std::span<const Vec3> vertices() const;

    /// Its surface, wound outward. A flat hull has both of its sides, and a thinner one nothing.
    std::span<const TriangleIndices> triangles() const;

    double volume() const;

private:
    friend struct detail::Access;

    std::shared_ptr<const detail::HullData> data_;
};

}  // namespace kouten
