// The broad phase, the narrow phase for the pairs that have changed, and what began and ended.

#include <algorithm>
#include <utility>

#include "collision/src/world/world_data.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// The collisions of each task of the narrow phase. Taken one after another, they are in order.
using CollisionRuns = std::vector<std::vector<Collision>>;

KeyPair keysOf(const Collision& collision) {
    return {collision.a.index, collision.b.index};
}

bool hasPairChanged(const WorldData& world, const KeyPair& pair) {
    return world.dirty[pair.a].has_changed || world.dirty[pair.b].has_changed;
}

CollisionRuns runNarrowPhase(const WorldData& world, std::span<const KeyPair> pairs) {
    // Enough tasks to share out a few costly pairs, and large enough to pay for cheap ones.
    const std::size_t pairs_per_task = std::clamp<std::size_t>(pairs.size() / 32, 8, 1024);
    const RelateOptions options{.max_gap = 0, .max_contacts = world.options.max_contacts};

    CollisionRuns runs((pairs.size() + pairs_per_task - 1) / pairs_per_task);
    forEachBlock(pairs.size(), pairs_per_task, world.narrow_threads, [&](auto begin, auto end) {
        std::vector<Collision>& run = runs[begin / pairs_per_task];
        for (const auto [a, b] : pairs.subspan(begin, end - begin)) {
            Manifold manifold = world.dispatcher.relate(world.slots[a].placed_shape,
                                                        world.slots[b].placed_shape, options);
            if (manifold.relation != Relation::Separate) {
                run.push_back({world.idAt(a), world.idAt(b), true, std::move(manifold)});
            }
        }
    });
    return runs;
}

/// Merges the new collisions with those of the last detection, whose manifolds it takes.
class CollisionMerger {
public:
    CollisionMerger(WorldData& world, Detection& result)
        : world_(world), earlier_(world.detection.collisions), result_(result) {}

    void merge(CollisionRuns& runs) {
        std::size_t count = std::ranges::count_if(earlier_, [&](const Collision& collision) {
            return !hasPairChanged(world_, keysOf(collision));
        });
        for (const std::vector<Collision>& run : runs) {
            count += run.size();
        }
        result_.collisions.reserve(count);

        for (std::vector<Collision>& run : runs) {
            for (Collision& collision : run) {
                addTested(collision);
            }
        }
        while (!earlier_.empty()) {
            resolveUnmatched();
        }
    }

private:
    void addTested(Collision& collision) {
        while (!earlier_.empty() && keysOf(earlier_[0]) < keysOf(collision)) {
            resolveUnmatched();
        }
        if (!earlier_.empty() && earlier_[0].a == collision.a && earlier_[0].b == collision.b) {
            collision.began = false;
            earlier_ = earlier_.subspan(1);
        }
        result_.collisions.push_back(std::move(collision));
    }

    /// The next earlier collision has no new one. It has ended, unless it was not tested at all.
    void resolveUnmatched() {
        Collision& collision = earlier_[0];
        earlier_ = earlier_.subspan(1);
        if (hasPairChanged(world_, keysOf(collision))) {
            result_.ended.push_back(
                {collision.a, collision.b, userOf(collision.a), userOf(collision.b)});
        } else {
            collision.began = false;
            result_.collisions.push_back(std::move(collision));
        }
    }

    std::uint64_t userOf(ObjectId id) const {
        const WorldSlot& slot = world_.slots[id.index];
        return world_.contains(id) ? slot.object.user : slot.removed_user;
    }

    const WorldData& world_;
    std::span<Collision> earlier_;
    Detection& result_;
};

}  // namespace

void runDetection(WorldData& world) {
    const std::span<const KeyPair> candidates = world.broad_phase.findPairs();
    std::vector<KeyPair> changed_pairs;
    std::ranges::copy_if(candidates, std::back_inserter(changed_pairs),
                         [&](const KeyPair& pair) { return hasPairChanged(world, pair); });

    Detection detection;
    detection.candidate_pairs = candidates.size();
    detection.tested_pairs = changed_pairs.size();
    detection.swept = findSweptCollisions(world);
    CollisionRuns runs = runNarrowPhase(world, changed_pairs);

    // A user's routine may have thrown by now. Only what follows changes the world.
    CollisionMerger(world, detection).merge(runs);
    world.detection = std::move(detection);
    for (const std::uint32_t index : world.changed) {
        world.dirty[index] = {};
    }
    world.changed.clear();
    world.scene.moves().noteDetection();
}

}  // namespace kouten::detail
