#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <kouten/collision/bounds.h>
#include <kouten/core/geometry.h>

namespace kouten {

namespace detail {
struct Access;
struct ColliderData;
}  // namespace detail

/// How much work goes into a collider's tree. Hits and closest points are the same for both.
enum class TreeQuality {
    /// Quick to build, and as good as any for meshes of small, even triangles.
    Standard,

    /// Also splits space across long triangles. It takes several times as long to build, and
    /// speeds up rays in buildings and CAD models.
    High,
};

struct ColliderOptions {
    TreeQuality quality = TreeQuality::Standard;

    /// How many threads build the tree; 0 for all.
    int threads = 0;

    /// The model is a surface with no inside, whatever its shape: a bare room, say, or a level.
    bool hollow = false;
};

/// A triangle mesh made ready for queries. It keeps its own copy of the triangles and never
/// changes, so any number of threads may query it. Copies are cheap, and share one tree.
class Collider {
public:
    /// Throws Error for an index out of range, a corner that is no valid point, and more than
    /// kMaxTriangles triangles. A triangle without area keeps its index, but no query finds it.
    Collider(std::span<const Vec3> positions, std::span<const TriangleIndices> triangles,
             const ColliderOptions& options = {});

    // Moving copies too, so that no collider is ever left empty.
    Collider(const Collider&) = default;
    Collider& operator=(const Collider&) = default;

    /// The corners of each triangle, in the order given.
    std::span<const Triangle> triangles() const;

    /// The box round the triangles that have area, or the origin if none has.
    const Aabb& bounds() const;

    bool isHollow() const;

    /// The memory that this collider and its copies hold between them.
    std::size_t memoryBytes() const;

private:
    friend struct detail::Access;

    std::shared_ptr<const detail::ColliderData> data_;
};

}  // namespace kouten
