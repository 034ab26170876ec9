#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include <kouten/collision/shape.h>
#include <kouten/collision/target.h>

#include "collision/src/bvh/dynamic_bvh.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/scene/move_log.h"

namespace kouten::detail {

/// A collider as the queries see it. A lone collider is object 0, without a placement.
struct ObjectView {
    const ColliderData& model;

    /// Null if the model's own coordinates are the world's.
    const Placement* placement = nullptr;

    std::uint32_t index = 0;

    Vec3 toLocal(const Vec3& point) const {
        return placement != nullptr ? placement->pointToLocal(point) : point;
    }

    Vec3 directionToLocal(const Vec3& direction) const {
        return placement != nullptr ? placement->directionToLocal(direction) : direction;
    }

    /// The corners in world space. In a mirrored object they run clockwise.
    Triangle placedTriangle(std::size_t triangle) const {
        const Triangle& corners = model.triangles[triangle];
        if (placement == nullptr) {
            return corners;
        }
        return {placement->pointToWorld(corners[0]), placement->pointToWorld(corners[1]),
                placement->pointToWorld(corners[2])};
    }

    Vec3 normalToWorld(const Vec3& normal) const {
        const bool is_rotated = placement != nullptr && placement->linear() != Mat3(1);
        return is_rotated ? placement->normalToWorld(normal) : normal;
    }

    /// A bound on how far rounding moves a point of the model on its way to the world or back.
    double placementError() const;
};

/// One numbered place in a scene or a world: a collider, a convex shape, or vacant if all is null.
/// It points into its owner's storage.
struct SceneEntry {
    const ColliderData* model = nullptr;

    /// Null if the model's own coordinates are the world's.
    const Placement* placement = nullptr;

    /// In world space.
    const Shape* convex = nullptr;

    std::uint32_t group = 0;

    /// The groups of the balls that it stops. Queries ignore it.
    std::uint32_t mask = kAllGroups;

    /// The owner of `model`.
    const Collider* collider = nullptr;

    static SceneEntry of(const Collider& collider, const Placement& placement,
                         std::uint32_t group) {
        return {&Access::dataOf(collider),
                placement != Placement() ? &placement : nullptr,
                nullptr,
                group,
                kAllGroups,
                &collider};
    }

    bool isVacant() const { return model == nullptr && convex == nullptr; }
};

/// A box round a shape, wide enough to meet that of any shape that counts as touching it.
Aabb touchBox(const Shape& shape);

/// The objects of a scene or a world, and the BVH over them. A change is only noted, and the next
/// query brings the BVH up to date. The const members are safe to call from many threads.
class SceneData {
public:
    /// `index` is at most the number of entries, and `box` is the object's touchBox.
    void set(std::uint32_t index, const SceneEntry& entry, const Aabb& box);

    void vacate(std::uint32_t index) { set(index, {}, {}); }

    std::span<const SceneEntry> entries() const { return entries_; }

    const Aabb& box(std::uint32_t index) const { return boxes_[index]; }

    /// Its leaves are the entries that are not vacant.
    const Bvh& bvh() const {
        if (!is_current_.load(std::memory_order_acquire)) [[unlikely]] {
            catchUp();
        }
        return bvh_.bvh();
    }

    MoveLog& moves() { return moves_; }

    const MoveLog& moves() const { return moves_; }

    std::size_t bytes() const;

private:
    void catchUp() const;
    bool tryEditing() const;
    void rebuild() const;

    std::vector<SceneEntry> entries_;
    std::vector<Aabb> boxes_;
    MoveLog moves_;

    mutable std::atomic<bool> is_current_ = true;
    mutable std::mutex catching_up_;
    mutable DynamicBvh bvh_;
    mutable bool is_editable_ = false;

    /// The entries that have changed since the BVH was last current.
    mutable std::vector<std::uint32_t> pending_;
    mutable std::vector<bool> is_pending_;
};

/// The objects of a scene or a world as one query sees them. Traverse bvh(), skip each leaf that
/// sees() denies, and take the rest by convex() or, where that is null, by collider().
class SceneView {
public:
    SceneView() = default;

    /// The target must not be a lone collider.
    SceneView(TargetView target, std::uint32_t mask)
        : entries_(Access::sceneOf(target).entries()),
          bvh_(&Access::sceneOf(target).bvh()),
          mask_(mask),
          left_out_(Access::leftOutOf(target)) {}

    const Bvh& bvh() const { return *bvh_; }

    std::uint32_t mask() const { return mask_; }

    std::span<const SceneEntry> entries() const { return entries_; }

    /// Honours the mask and the object left out.
    bool sees(std::uint32_t index) const {
        return (entries_[index].group & mask_) != 0 && index != left_out_;
    }

    /// The object's shape in world space, or null if it is a collider.
    const Shape* convex(std::uint32_t index) const { return entries_[index].convex; }

    ObjectView collider(std::uint32_t index) const {
        return {*entries_[index].model, entries_[index].placement, index};
    }

private:
    std::span<const SceneEntry> entries_;
    const Bvh* bvh_ = nullptr;
    std::uint32_t mask_ = 0;
    std::uint32_t left_out_ = 0;
};

}  // namespace kouten::detail
