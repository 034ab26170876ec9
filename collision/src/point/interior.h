#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "collision/src/point/winding_tree.h"

namespace kouten::detail {

struct ColliderData;

/// Tells a model's inside from its outside: whether it winds round a point more than half a time.
///
/// A surface without a border winds a whole number of times, which the crossings of one ray count
/// exactly. Any other is summed through a WindingTree. The first test finds out which applies.
class Interior {
public:
    /// `model` must always be the same. `point` is in its own coordinates, and `linear` is the map
    /// that places it. Safe to call from many threads.
    bool contains(const ColliderData& model, const Vec3& point, const Mat3& linear) const;

    std::size_t bytes() const { return is_prepared_ && tree_ ? tree_->bytes() : 0; }

private:
    void prepare(const ColliderData& model) const;

    mutable std::mutex preparing_;
    mutable std::atomic<bool> is_prepared_ = false;
    mutable std::optional<WindingTree> tree_;
};

}  // namespace kouten::detail
