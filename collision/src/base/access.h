#pragma once

#include <cstdint>

#include <kouten/collision/hull.h>
#include <kouten/collision/target.h>

namespace kouten::detail {

/// The library's way into what its public classes keep private.
struct Access {
    static const ColliderData& dataOf(const Collider& collider) { return *collider.data_; }

    static const HullData& dataOf(const Hull& hull) { return *hull.data_; }

    static const SceneData& dataOf(const Scene& scene);

    static TargetView targetOf(const SceneData& scene, std::uint32_t left_out = kNoObject) {
        return {scene, left_out};
    }

    /// Null if the target is a scene or a world.
    static const Collider* loneColliderOf(TargetView target) {
        return target.is_collider_ ? static_cast<const Collider*>(target.referent_) : nullptr;
    }

    /// Null if the target is a scene or a world.
    static const ColliderData* loneModelOf(TargetView target) {
        return target.is_collider_ ? &dataOf(*loneColliderOf(target)) : nullptr;
    }

    /// The target must not be a lone collider.
    static const SceneData& sceneOf(TargetView target) {
        return *static_cast<const SceneData*>(target.referent_);
    }

    /// No object's index, if none is left out.
    static std::uint32_t leftOutOf(TargetView target) { return target.left_out_; }
};

}  // namespace kouten::detail
