#pragma once

#include <span>
#include <vector>

#include "collision/src/lazy.h"
#include "collision/src/point/winding_tree.h"

namespace kouten::detail {

struct ColliderData;

/// Tells a model's inside from its outside: whether it winds round a point more than half a time.
///
/// A surface without a border winds a whole number of times, which the crossings of one ray count
/// exactly. Any other is summed through a WindingTree.
///
/// `model` must always be the same. Every call is safe from many threads.
class Interior {
public:
    /// `point` is in the model's own coordinates, and `linear` is the map that places it.
    bool contains(const ColliderData& model, const Vec3& point, const Mat3& linear) const;

    bool isClosed(const ColliderData& model) const;

    /// Closed and facing outward, unlike a room or a sheet with faces on both sides.
    bool isSolid(const ColliderData& model) const;

    /// A shell that meets no other surface lies on the same side of it as its corner here.
    std::span<const Vec3> shellCorners(const ColliderData& model) const;

    std::size_t bytes() const;

private:
    Lazy<bool> is_closed_;
    Lazy<bool> has_volume_;
    Lazy<WindingTree> tree_;
    Lazy<std::vector<Vec3>> shell_corners_;
};

}  // namespace kouten::detail
