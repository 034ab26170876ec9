#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include <kouten/collision/world.h>

#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

struct WorldSlot {
    /// That of the object here or, if the slot is vacant, of the last one.
    std::uint32_t generation = 0;
    bool is_occupied = false;

    /// The placement that it started from, if the object has moved since the last detection.
    Mat3 start_linear{1};
    Vec3 start_translation{0};

    /// The user value of the object that the last detection saw here, if it has been removed.
    std::uint64_t removed_user = 0;

    WorldObject object;
    Shape placed_shape;

    Placement start() const { return {start_linear, start_translation}; }
};

/// What has happened in a slot since the last detection.
struct DirtyFlags {
    /// Whether its pairs have to be tested again.
    bool has_changed = false;

    bool has_moved = false;
    bool has_lost_object = false;
};

struct WorldData {
    explicit WorldData(const WorldOptions& world_options)
        : options(world_options),
          broad_phase(options.broad_phase),
          narrow_threads(options.threads) {
        broad_phase.setThreads(options.threads);
    }

    /// Tells its ids from those of other worlds.
    std::uint32_t serial = 0;

    WorldOptions options;
    BroadPhase broad_phase;
    Dispatcher dispatcher;
    int narrow_threads;

    /// The scene's entries point into these, which a deque never moves.
    std::deque<WorldSlot> slots;
    std::vector<std::uint32_t> free_list;
    SceneData scene;

    /// Apart from the slots, so that passing over pairs at rest reads little memory.
    std::vector<DirtyFlags> dirty;
    std::vector<std::uint32_t> changed;

    /// How many objects have a motion threshold, and the largest radius that any has had.
    std::size_t sweepable_count = 0;
    double largest_swept_radius = 0;

    Detection detection;

    ObjectId idAt(std::uint32_t index) const { return {index, slots[index].generation, serial}; }

    bool isForeign(ObjectId id) const { return id.world != 0 && id.world != serial; }

    bool contains(ObjectId id) const {
        return !isForeign(id) && id.index < slots.size() && slots[id.index].is_occupied &&
               slots[id.index].generation == id.generation;
    }

    void markChanged(std::uint32_t index) {
        if (!dirty[index].has_changed) {
            changed.push_back(index);
            dirty[index].has_changed = true;
        }
    }
};

/// Replaces the world's detection, and clears its dirty flags. If anything throws, both stay.
void runDetection(WorldData& world);

/// What the swept objects met on the way, in their final order.
std::vector<SweptCollision> findSweptCollisions(const WorldData& world);

}  // namespace kouten::detail
