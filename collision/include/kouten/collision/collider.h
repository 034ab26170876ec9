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

/// How much work goes into a collider's BVH. Every query's result is the same for both.
enum class TreeQuality {
    /// Makes spatial splits and oriented boxes where they clearly pay, as in buildings and CAD.
    Standard,

    /// Tries spatial splits everywhere. It takes several times as long to build, and gains little.
    High,
};

struct ColliderOptions {
    TreeQuality quality = TreeQuality::Standard;

    /// How many threads build the BVH; 0 for all.
    int threads = 0;

    /// The model is a surface with no inside, whatever its shape: a bare room, say, or a level.
    bool hollow = false;
};

/// A triangle mesh made ready for queries. It keeps its own copy of the triangles and never
/// changes, so any number of threads may query it. Copies are cheap, and share one BVH.
class Collider {
public:
    /// Throws Error for an index out of range, a corner that is no valid point, and more than
    /// kMaxTriangles triangles. A triangle without area keeps its index, but no query finds it.
    Collider(std::span<const Vec3> positions, std::span<const TriangleIndices> triangles,
             const ColliderOptions& options = {});

    // Moving copies too, so that no collider is ever left empty.
    Collider(const Collider&) = default;
    Collider& operator=(const Collider&) = default;

    /// A collider for the same mesh with its positions moved, and with this one's options. It keeps
    /// the shape of this one's BVH, which is several times quicker than building one, unless the
    /// mesh has changed so much that queries would suffer. Its results are those of a new collider.
    /// Throws Error as the constructor does, and for another number of triangles.
    Collider refitted(std::span<const Vec3> positions, std::span<const TriangleIndices> triangles,
                      int threads = 0) const;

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
