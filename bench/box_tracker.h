#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "bench/box_scene.h"

namespace kouten::bench {

/// A peer's broad phase, which follows a scene from frame 0. The scene must outlast it.
class BoxTracker {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    virtual ~BoxTracker() = default;

    /// Moves the boxes and finds their pairs.
    virtual void goTo(int frame) = 0;

    /// In any order, and either way round.
    virtual std::span<const Pair> pairs() const = 0;
};

/// btDbvtBroadphase, in float.
std::unique_ptr<BoxTracker> makeBulletTracker(const BoxScene& scene);

/// DynamicAABBTreeCollisionManager, in double.
std::unique_ptr<BoxTracker> makeFclTracker(const BoxScene& scene);

}  // namespace kouten::bench
