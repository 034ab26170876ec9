// Continuous collision detection: what the swept objects met since the last detection.
//
// The world's BVH shows where objects are now, so it serves only for those at rest. Those that
// moved look themselves up in a temporary BVH over the sweeps.

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/bvh/build.h"
#include "collision/src/query/impact/pair_impact.h"
#include "collision/src/query/impact/shape_sweep.h"
#include "collision/src/query/ray/ray_traversal.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/shape_center.h"
#include "collision/src/world/world_data.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

using SweptCollisions = std::vector<SweptCollision>;

/// A bound on how an object's points have moved: all straight by `displacement`, give or take
/// `swing`.
struct Travel {
    Vec3 displacement{0};
    double swing = 0;
};

Travel travelOf(const WorldData& world, std::uint32_t index) {
    if (!world.dirty[index].has_moved) {
        return {};
    }
    const WorldSlot& slot = world.slots[index];
    if (slot.start_linear == slot.object.placement.linear()) {
        return {slot.object.placement.translation() - slot.start_translation};
    }

    // Its box is that of the end, so the rotation is measured from there.
    RigidMotion motion = motionOfObject(slot.object.shape, slot.start(), slot.object.placement);
    motion.pivot += motion.velocity;
    return {motion.velocity, motion.swingOf(world.scene.box(index))};
}

/// A sphere that goes straight, and either stands for an object or bounds it.
struct ObjectSweep {
    std::uint32_t index;
    PairFilter filter;
    Vec3 from;
    Vec3 to;
    double radius;
    double threshold;

    /// Set if the object's own shape is swept, to the swing of its Travel.
    std::optional<double> swing;

    Vec3 displacement() const { return to - from; }

    /// How far it can have gone against something that travels.
    double lengthAgainst(const Travel& other) const {
        return glm::distance(displacement(), other.displacement) + swing.value_or(0) + other.swing;
    }

    /// The radius, and room for the rounding of a path relative to another object.
    double reach(const Vec3& other_displacement = Vec3(0)) const {
        constexpr double kRoundings = 64;
        const double largest = radius + largestMagnitude(from) + largestMagnitude(to) +
                               largestMagnitude(other_displacement);
        return radius + kRoundings * kRoundoff * largest;
    }
};

bool isSweepable(const WorldData& world, std::uint32_t index) {
    return world.slots[index].object.motion_threshold > 0;
}

ObjectSweep sweepOf(const WorldData& world, std::uint32_t index) {
    const WorldSlot& slot = world.slots[index];
    const WorldObject& object = slot.object;
    if (object.swept_radius > 0) {
        const Vec3 center = centerOfShape(object.shape);
        const Vec3 to = object.placement.pointToWorld(center);
        const Vec3 from =
            world.dirty[index].has_moved ? slot.start_linear * center + slot.start_translation : to;
        return {index, object.filter, from, to, object.swept_radius, object.motion_threshold};
    }
    const Travel travel = travelOf(world, index);
    const Aabb& box = world.scene.box(index);
    return {index,
            object.filter,
            centerOf(box) - travel.displacement,
            centerOf(box),
            glm::distance(box.min, box.max) / 2 + travel.swing,
            object.motion_threshold,
            travel.swing};
}

MovedObject movedObjectOf(const WorldData& world, std::uint32_t index) {
    const WorldSlot& slot = world.slots[index];
    if (!world.dirty[index].has_moved) {
        return {index, slot.placed_shape};
    }
    const Placement start = slot.start();
    return {index, startOfObject(slot.object.shape, start, slot.object.placement),
            motionOfObject(slot.object.shape, start, slot.object.placement)};
}

std::optional<SweepHit> sweepByTimeOfImpact(const WorldData& world, const ObjectSweep& sweep,
                                            std::uint32_t other) {
    const MovedObject own = sweep.swing ? movedObjectOf(world, sweep.index)
                                        : MovedObject{sweep.index,
                                                      Sphere{sweep.from, sweep.radius},
                                                      {sweep.from, sweep.displacement()}};
    const MovedObject obstacle = movedObjectOf(world, other);
    const MovingShape swept(own.start, own.motion);
    const std::optional<PairImpact> impact = findImpact({obstacle.start, obstacle.motion}, swept);
    return impact ? std::optional(sweepHitOf(*impact, swept, other)) : std::nullopt;
}

/// Sweeps in the frame of the other object, which is held where it has ended up.
void sweepAgainstObject(const WorldData& world, const ObjectSweep& sweep, std::uint32_t other,
                        const Travel& travel, SweptCollisions& found) {
    const WorldSlot& slot = world.slots[other];
    if (other == sweep.index || !sweep.filter.admits(slot.object.filter) ||
        std::max(sweep.lengthAgainst({}), sweep.lengthAgainst(travel)) <= sweep.threshold) {
        return;
    }
    const Vec3 from = glm::clamp(sweep.from + travel.displacement, -kMaxCoordinate, kMaxCoordinate);
    const Aabb& box = world.scene.box(other);
    const double reach = sweep.reach(travel.displacement) + travel.swing;
    const auto slabs =
        intersectSlabs({box.min - reach, box.max + reach}, from, 1.0 / (sweep.to - from));
    if (!slabs || slabs->entry > 1 || slabs->exit < 0) {
        return;
    }

    std::optional<SweepHit> hit;
    if (sweep.swing || travel.swing > 0) {
        hit = sweepByTimeOfImpact(world, sweep, other);
    } else if (hit = sweepSphere(slot.placed_shape, {from, sweep.radius}, sweep.to); hit) {
        hit->distance = hit->fraction * glm::length(sweep.displacement());
        hit->center = sweep.from + hit->fraction * sweep.displacement();
        hit->point -= (1 - hit->fraction) * travel.displacement;
        hit->object = other;
    }
    if (hit) {
        found.push_back({world.idAt(sweep.index), world.idAt(other), *hit});
    }
}

/// Calls `visit(index)` for the objects at rest that a box may have met on its way to where it is.
template <typename Visit>
void visitRestingObjects(const WorldData& world, const Vec3& center, const Vec3& half_extents,
                         const Vec3& displacement, std::uint32_t mask, const Visit& visit) {
    const double length = glm::length(displacement);
    RayTraversal traversal;
    traversal.start(world.scene.bvh(),
                    {center, length > 0 ? -displacement : Vec3(1, 0, 0), 0, length}, half_extents);
    traversal.keepTo(mask);
    for (Link leaf = traversal.nextLeaf(); leaf.isLeaf(); leaf = traversal.nextLeaf()) {
        if (!world.dirty[leaf.index()].has_moved) {
            visit(leaf.index());
        }
    }
}

/// For the swept objects at rest that a moved one passes.
void sweepRestingObjectsAgainst(const WorldData& world, std::uint32_t moved,
                                SweptCollisions& found) {
    const Travel travel = travelOf(world, moved);
    const Aabb& box = world.scene.box(moved);

    // A swept sphere may reach beyond the box of its object.
    const Vec3 reach = (box.max - box.min) / 2.0 + travel.swing + world.largest_swept_radius;
    visitRestingObjects(world, centerOf(box), reach, travel.displacement,
                        world.slots[moved].object.filter.mask, [&](std::uint32_t index) {
                            if (isSweepable(world, index)) {
                                sweepAgainstObject(world, sweepOf(world, index), moved, travel,
                                                   found);
                            }
                        });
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
            const double length = glm::length(sweep.displacement());
            const double wanted = length > 0 ? length / (kRadiiPerPiece * sweep.radius) : 1;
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
    const Travel travel = travelOf(world, index);
    const Aabb swept_box =
        RigidMotion{.velocity = -travel.displacement}.sweptBox(world.scene.box(index));
    for (const ObjectSweep* sweep :
         bvh.sweepsInto({swept_box.min - travel.swing, swept_box.max + travel.swing})) {
        sweepAgainstObject(world, *sweep, index, travel, found);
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
    double longest = 0;
    for (const std::uint32_t index : moved) {
        const Travel travel = travelOf(world, index);
        longest = std::max(longest, glm::length(travel.displacement) + travel.swing);
    }

    // If many have moved, looking up the rest too costs less than refitting the world's BVH.
    const bool looks_up_all = 4 * moved.size() >= world.slots.size();
    const std::vector<std::uint32_t> others = looks_up_all ? occupiedIndices(world) : moved;
    std::vector<ObjectSweep> sweeps;
    for (const std::uint32_t index : others) {
        if (isSweepable(world, index)) {
            const ObjectSweep sweep = sweepOf(world, index);
            if (sweep.lengthAgainst({}) + longest > sweep.threshold) {
                sweeps.push_back(sweep);
            }
        }
    }

    if (!sweeps.empty()) {
        const SweepBvh bvh(sweeps, others.size());
        searchEachOf(world, others, found, [&](std::uint32_t index, SweptCollisions& list) {
            lookUpObject(world, bvh, index, list);
        });
    }
    if (!looks_up_all) {
        searchEachOf(world, sweeps, found, [&](const ObjectSweep& sweep, SweptCollisions& list) {
            visitRestingObjects(
                world, sweep.to, Vec3(sweep.reach()), sweep.displacement(), sweep.filter.mask,
                [&](std::uint32_t other) { sweepAgainstObject(world, sweep, other, {}, list); });
        });
        searchEachOf(world, moved, found, [&](std::uint32_t index, SweptCollisions& list) {
            sweepRestingObjectsAgainst(world, index, list);
        });
    }

    std::ranges::sort(found, {}, [](const SweptCollision& collision) {
        return std::tuple(collision.swept.index, collision.hit.fraction, collision.other.index);
    });
    return found;
}

}  // namespace kouten::detail
