// Continuous collision detection: what the swept spheres met since the last detection.
//
// The world's BVH shows where objects are now, so it serves only for those at rest. Those that
// moved look themselves up in a temporary BVH over the sweeps.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/bvh/build.h"
#include "collision/src/query/ray/ray_traversal.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/world/world_data.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

using SweptCollisions = std::vector<SweptCollision>;

struct ObjectSweep {
    std::uint32_t index;
    PairFilter filter;
    Vec3 from;
    Vec3 to;
    double radius;

    Vec3 displacement() const { return to - from; }

    /// The radius, and room for the rounding of a path relative to another object.
    double reach(const Vec3& other_displacement = Vec3(0)) const {
        constexpr double kRoundings = 64;
        const double largest = radius + largestMagnitude(from) + largestMagnitude(to) +
                               largestMagnitude(other_displacement);
        return radius + kRoundings * kRoundoff * largest;
    }
};

Vec3 displacementOfObject(const WorldData& world, std::uint32_t index) {
    return world.dirty[index].has_moved ? world.slots[index].center() - world.slots[index].start
                                        : Vec3(0);
}

std::vector<ObjectSweep> sweepsAmong(const WorldData& world, std::span<const std::uint32_t> moved) {
    std::vector<ObjectSweep> sweeps;
    for (const std::uint32_t index : moved) {
        const WorldSlot& slot = world.slots[index];
        const double threshold = slot.object.motion_threshold;
        if (threshold > 0 && glm::distance(slot.start, slot.center()) > threshold) {
            sweeps.push_back(
                {index, slot.object.filter, slot.start, slot.center(), slot.object.swept_radius});
        }
    }
    return sweeps;
}

/// Sweeps in the frame of the other object, which is held where it has ended up.
void sweepAgainstObject(const WorldData& world, const ObjectSweep& sweep, std::uint32_t other,
                        const Vec3& other_displacement, SweptCollisions& found) {
    const WorldSlot& slot = world.slots[other];
    if (other == sweep.index || !sweep.filter.admits(slot.object.filter)) {
        return;
    }
    const Vec3 from = glm::clamp(sweep.from + other_displacement, -kMaxCoordinate, kMaxCoordinate);
    const Aabb& box = world.scene.box(other);
    const double reach = sweep.reach(other_displacement);
    const auto slabs =
        intersectSlabs({box.min - reach, box.max + reach}, from, 1.0 / (sweep.to - from));
    if (!slabs || slabs->entry > 1 || slabs->exit < 0) {
        return;
    }

    if (std::optional<SweepHit> hit =
            sweepSphere(slot.placed_shape, {from, sweep.radius}, sweep.to)) {
        hit->distance = hit->fraction * glm::length(sweep.displacement());
        hit->center = sweep.from + hit->fraction * sweep.displacement();
        hit->point -= (1 - hit->fraction) * other_displacement;
        hit->object = other;
        found.push_back({world.idAt(sweep.index), world.idAt(other), *hit});
    }
}

void sweepAgainstRestingObjects(const WorldData& world, const ObjectSweep& sweep,
                                SweptCollisions& found) {
    RayTraversal traversal;
    traversal.start(world.scene.bvh(),
                    {sweep.from, sweep.displacement(), 0, glm::length(sweep.displacement())},
                    Vec3(sweep.reach()));
    traversal.keepTo(sweep.filter.mask);
    for (Link leaf = traversal.nextLeaf(); leaf.isLeaf(); leaf = traversal.nextLeaf()) {
        if (!world.dirty[leaf.index()].has_moved) {
            sweepAgainstObject(world, sweep, leaf.index(), Vec3(0), found);
        }
    }
}

/// A BVH over the sweeps. A long one is cut into pieces, as its one box would be mostly empty.
class SweepBvh {
public:
    SweepBvh(std::span<const ObjectSweep> sweeps, std::size_t lookups) {
        constexpr double kRadiiPerPiece = 8;
        constexpr std::size_t kLookupsPerPiece = 8;

        // Building costs as the pieces, and false positives as the lookups over the pieces squared.
        const std::size_t affordable = 1 + lookups / kLookupsPerPiece / sweeps.size();
        const double most_pieces =
            std::min(static_cast<double>(affordable), std::cbrt(static_cast<double>(lookups)));
        std::vector<Aabb> boxes;
        for (const ObjectSweep& sweep : sweeps) {
            const double wanted =
                glm::length(sweep.displacement()) / (kRadiiPerPiece * sweep.radius);
            const int pieces = static_cast<int>(std::clamp(wanted, 1.0, most_pieces));
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec3 a =
                    sweep.from + sweep.displacement() * (piece / static_cast<double>(pieces));
                const Vec3 b = a + sweep.displacement() / static_cast<double>(pieces);
                boxes.push_back({glm::min(a, b) - sweep.reach(), glm::max(a, b) + sweep.reach()});
                owners_.push_back(&sweep);
            }
        }
        bvh_ = buildBoxBvh(boxes);
    }

    /// The sweeps that may reach into a box, each once.
    std::vector<const ObjectSweep*> sweepsInto(const Aabb& box) const {
        std::vector<const ObjectSweep*> sweeps;
        visitLeavesInBox(bvh_, box, kAllGroups,
                         [&](Link leaf) { sweeps.push_back(owners_[leaf.index()]); });
        std::ranges::sort(sweeps);
        sweeps.erase(std::unique(sweeps.begin(), sweeps.end()), sweeps.end());
        return sweeps;
    }

private:
    Bvh bvh_;
    std::vector<const ObjectSweep*> owners_;
};

void lookUpObject(const WorldData& world, const SweepBvh& bvh, std::uint32_t index,
                  SweptCollisions& found) {
    const Vec3 displacement = displacementOfObject(world, index);
    const Aabb& box = world.scene.box(index);
    const Aabb swept_box = united(box, {box.min - displacement, box.max - displacement});
    for (const ObjectSweep* sweep : bvh.sweepsInto(swept_box)) {
        sweepAgainstObject(world, *sweep, index, displacement, found);
    }
}

/// Calls `search(item, list)` for each item, on the world's threads, and adds all lists to `found`.
template <typename Item, typename Search>
void searchEachOf(const WorldData& world, const std::vector<Item>& items, SweptCollisions& found,
                  const Search& search) {
    constexpr std::size_t kItemsPerTask = 128;

    std::vector<SweptCollisions> lists((items.size() + kItemsPerTask - 1) / kItemsPerTask);
    forEachBlock(items.size(), kItemsPerTask, world.options.threads, [&](auto begin, auto end) {
        for (std::size_t item = begin; item < end; ++item) {
            search(items[item], lists[begin / kItemsPerTask]);
        }
    });
    for (const SweptCollisions& list : lists) {
        found.insert(found.end(), list.begin(), list.end());
    }
}

std::vector<std::uint32_t> occupiedIndices(const WorldData& world) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < world.slots.size(); ++index) {
        if (!world.scene.entries()[index].isVacant()) {
            indices.push_back(index);
        }
    }
    return indices;
}

}  // namespace

SweptCollisions findSweptCollisions(const WorldData& world) {
    SweptCollisions found;
    if (world.sweepable_count == 0) {
        return found;
    }
    std::vector<std::uint32_t> moved;
    std::ranges::copy_if(world.changed, std::back_inserter(moved),
                         [&](std::uint32_t index) { return world.dirty[index].has_moved; });
    const std::vector<ObjectSweep> sweeps = sweepsAmong(world, moved);
    if (sweeps.empty()) {
        return found;
    }

    // If many have moved, looking up the rest too costs less than refitting the world's BVH.
    const bool looks_up_all = 4 * moved.size() >= world.slots.size();
    if (!looks_up_all) {
        searchEachOf(world, sweeps, found, [&](const ObjectSweep& sweep, SweptCollisions& list) {
            sweepAgainstRestingObjects(world, sweep, list);
        });
    }
    const std::vector<std::uint32_t> others = looks_up_all ? occupiedIndices(world) : moved;
    const SweepBvh bvh(sweeps, others.size());
    searchEachOf(world, others, found, [&](std::uint32_t index, SweptCollisions& list) {
        lookUpObject(world, bvh, index, list);
    });

    std::ranges::sort(found, {}, [](const SweptCollision& collision) {
        return std::tuple(collision.swept.index, collision.hit.fraction, collision.other.index);
    });
    return found;
}

}  // namespace kouten::detail
