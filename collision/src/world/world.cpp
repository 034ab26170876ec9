#include <kouten/collision/world.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/broadphase/large_vector.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/world/world_data.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::WorldData;
using detail::WorldSlot;

/// A shape in world space, checked and ready to be stored.
struct ObjectPose {
    Shape shape;
    Aabb box;

    ObjectPose(const Shape& own_shape, const Placement& placement)
        : shape(placed(own_shape, placement)), box(detail::touchBox(shape)) {
        if (!isValidPoint(box.min) || !isValidPoint(box.max)) {
            throw Error("an object must not reach beyond the largest coordinate, 1e50");
        }
    }
};

void checkSweepSettings(double swept_radius, double motion_threshold) {
    if (!(swept_radius >= 0 && swept_radius <= kMaxCoordinate)) {
        throw Error("an object's swept radius must be finite and not negative");
    }
    if (!(motion_threshold >= 0)) {
        throw Error("an object's motion threshold must be a number that is not negative");
    }
}

std::size_t countIfSweepable(const WorldObject& object) {
    return object.motion_threshold > 0 ? 1 : 0;
}

void countSweep(WorldData& world, const WorldObject& object) {
    world.sweepable_count += countIfSweepable(object);
    world.largest_swept_radius = std::max(world.largest_swept_radius, object.swept_radius);
}

WorldSlot& slotNamed(WorldData& world, ObjectId id) {
    if (!world.contains(id)) {
        const bool was_issued = !world.isForeign(id) && id.generation != 0 &&
                                id.index < world.slots.size() &&
                                id.generation <= world.slots[id.index].generation;
        throw Error(fmt::format("the id of object {}, generation {}, {}", id.index, id.generation,
                                was_issued ? "is stale: that object has been removed"
                                           : "does not come from this world"));
    }
    return world.slots[id.index];
}

/// Shows a slot's present state to the queries and the next detection.
void publishSlot(WorldData& world, std::uint32_t index, const Aabb& box) {
    const WorldSlot& slot = world.slots[index];
    const PairFilter& filter = slot.object.filter;
    detail::SceneEntry entry{.convex = &slot.placed_shape, .group = filter.group};
    if (const auto* mesh = std::get_if<Placed<Collider>>(&slot.placed_shape)) {
        entry = detail::SceneEntry::of(mesh->model, mesh->placement, filter.group);
    }
    entry.mask = filter.mask;
    world.scene.set(index, entry, box);
    world.markChanged(index);
}

void applyPose(WorldData& world, std::uint32_t index, const ObjectPose& pose) {
    world.broad_phase.move(index, pose.box);
    world.slots[index].placed_shape = pose.shape;
    publishSlot(world, index, pose.box);
}

}  // namespace

World::World(const WorldOptions& options) : data_(std::make_shared<WorldData>(options)) {
    static std::atomic<std::uint32_t> worlds_made = 0;
    data_->serial = ++worlds_made;

    checkThreadCount(options.threads);
    if (options.max_contacts == 0) {
        throw Error("a world's max_contacts must be at least 1");
    }
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldData& World::data() const {
    if (!data_) {
        throw Error("this world has been moved from");
    }
    return *data_;
}

ObjectId World::add(const WorldObject& object) {
    const DefaultFloatMode float_mode;
    detail::checkShape(object.shape);
    checkSweepSettings(object.swept_radius, object.motion_threshold);
    const ObjectPose pose(object.shape, object.placement);

    WorldData& world = data();
    const auto index = world.free_list.empty() ? static_cast<std::uint32_t>(world.slots.size())
                                               : world.free_list.back();
    world.broad_phase.add(index, pose.box, object.filter);
    if (world.free_list.empty()) {
        world.slots.emplace_back();
        world.dirty.emplace_back();
    } else {
        world.free_list.pop_back();
    }

    WorldSlot& slot = world.slots[index];
    ++slot.generation;
    slot.is_occupied = true;
    slot.object = object;
    slot.placed_shape = pose.shape;
    countSweep(world, object);
    publishSlot(world, index, pose.box);
    return world.idAt(index);
}

void World::remove(ObjectId id) {
    WorldData& world = data();
    WorldSlot& slot = slotNamed(world, id);

    // A slot that has run out of generations is never used again.
    if (slot.generation < std::numeric_limits<std::uint32_t>::max()) {
        world.free_list.push_back(id.index);
    }
    world.broad_phase.remove(id.index);
    world.scene.vacate(id.index);
    world.scene.moves().forget(id.index);
    world.sweepable_count -= countIfSweepable(slot.object);

    world.markChanged(id.index);
    world.dirty[id.index].has_moved = false;
    if (!std::exchange(world.dirty[id.index].has_lost_object, true)) {
        slot.removed_user = slot.object.user;
    }

    // This lets go of the model.
    slot.is_occupied = false;
    slot.object.shape = Sphere();
    slot.placed_shape = Sphere();
}

void World::move(ObjectId id, const Placement& placement) {
    const DefaultFloatMode float_mode;
    WorldSlot& slot = slotNamed(data(), id);
    if (placement == slot.object.placement) {
        return;
    }
    applyPose(data(), id.index, ObjectPose(slot.object.shape, placement));
    if (!std::exchange(data().dirty[id.index].has_moved, true)) {
        slot.start_linear = slot.object.placement.linear();
        slot.start_translation = slot.object.placement.translation();
    }
    data().scene.moves().noteMove(id.index, slot.object.shape, slot.object.placement);
    slot.object.placement = placement;
}

void World::teleport(ObjectId id, const Placement& placement) {
    const DefaultFloatMode float_mode;
    WorldSlot& slot = slotNamed(data(), id);
    if (placement != slot.object.placement) {
        applyPose(data(), id.index, ObjectPose(slot.object.shape, placement));
        slot.object.placement = placement;
    }
    data().dirty[id.index].has_moved = false;
    data().scene.moves().forget(id.index);
}

void World::setShape(ObjectId id, const Shape& shape) {
    const DefaultFloatMode float_mode;
    WorldSlot& slot = slotNamed(data(), id);
    detail::checkShape(shape);
    const ObjectPose pose(shape, slot.object.placement);
    slot.object.shape = shape;
    data().scene.moves().noteNewShape();
    applyPose(data(), id.index, pose);
}

void World::setFilter(ObjectId id, const PairFilter& filter) {
    WorldSlot& slot = slotNamed(data(), id);
    if (filter != slot.object.filter) {
        data().broad_phase.setFilter(id.index, filter);
        slot.object.filter = filter;
        publishSlot(data(), id.index, data().scene.box(id.index));
    }
}

void World::setUser(ObjectId id, std::uint64_t user) {
    slotNamed(data(), id).object.user = user;
}

void World::setSweep(ObjectId id, double swept_radius, double motion_threshold) {
    WorldObject& object = slotNamed(data(), id).object;
    checkSweepSettings(swept_radius, motion_threshold);
    data().sweepable_count -= countIfSweepable(object);
    object.swept_radius = swept_radius;
    object.motion_threshold = motion_threshold;
    countSweep(data(), object);
}

bool World::contains(ObjectId id) const {
    return data().contains(id);
}

std::size_t World::size() const {
    return data().broad_phase.size();
}

std::vector<ObjectId> World::ids() const {
    std::vector<ObjectId> ids;
    ids.reserve(size());
    for (std::uint32_t index = 0; index < data().slots.size(); ++index) {
        if (data().slots[index].is_occupied) {
            ids.push_back(data().idAt(index));
        }
    }
    return ids;
}

ObjectId World::idAt(std::uint32_t index) const {
    if (index >= data().slots.size() || !data().slots[index].is_occupied) {
        throw Error(fmt::format("the world has no object with the index {}", index));
    }
    return data().idAt(index);
}

const WorldObject& World::object(ObjectId id) const {
    return slotNamed(data(), id).object;
}

const Shape& World::placedShape(ObjectId id) const {
    return slotNamed(data(), id).placed_shape;
}

const Detection& World::detect() {
    const DefaultFloatMode float_mode;
    runDetection(data());
    return data().detection;
}

TargetView::TargetView(const World& world) : TargetView(world.data().scene, kNoObject) {}

World::operator Target() const {
    return {data_, TargetView(*this)};
}

Target World::without(ObjectId id) const {
    slotNamed(data(), id);
    return {data_, detail::Access::targetOf(data().scene, id.index)};
}

const BroadPhase& World::broadPhase() const {
    return data().broad_phase;
}

void World::setBroadPhaseMethod(BroadPhaseMethod method) {
    data().broad_phase.setMethod(method);
}

void World::setGridDevice(std::shared_ptr<GridDevice> device) {
    data().broad_phase.setGridDevice(std::move(device));
}

void World::setDispatcher(Dispatcher dispatcher, int threads) {
    checkThreadCount(threads);
    data().dispatcher = std::move(dispatcher);
    data().narrow_threads = threads;
    for (std::uint32_t index = 0; index < data().slots.size(); ++index) {
        data().markChanged(index);
    }
}

std::size_t World::memoryBytes() const {
    using detail::broad::heldBytes;
    const WorldData& world = data();
    const Detection& detection = world.detection;

    std::size_t bytes = sizeof(WorldData) + world.slots.size() * sizeof(WorldSlot) +
                        world.broad_phase.memoryBytes() + world.scene.bytes() +
                        heldBytes(world.free_list, world.dirty, world.changed, detection.collisions,
                                  detection.ended, detection.swept);
    for (const Collision& collision : detection.collisions) {
        bytes += heldBytes(collision.manifold.contacts);
    }
    return bytes;
}

}  // namespace kouten
