#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/relate.h>
#include <kouten/collision/shape.h>
#include <kouten/collision/sweep.h>
#include <kouten/collision/target.h>

namespace kouten {

namespace detail {
struct WorldData;
}

/// Names an object of one world. A later object may get the same index, but never the same id.
struct ObjectId {
    /// What queries give as their `object`.
    std::uint32_t index = 0;

    /// No object has generation 0.
    std::uint32_t generation = 0;

    /// Which world gave it out, so that another can refuse it. Comparisons leave it out, and an id
    /// that you make with 0 here is taken on trust.
    std::uint32_t world = 0;

    bool operator==(const ObjectId& other) const {
        return index == other.index && generation == other.generation;
    }

    std::strong_ordering operator<=>(const ObjectId& other) const {
        return index != other.index ? index <=> other.index : generation <=> other.generation;
    }
};

struct WorldObject {
    Shape shape;
    Placement placement = {};

    /// Queries go by the group alone.
    PairFilter filter = {};

    /// Yours to use.
    std::uint64_t user = 0;

    /// If the object moves farther than the threshold between two detections, by itself or against
    /// another, it is swept against that one. A threshold of 0 is off. With a radius of 0, its own
    /// shape is swept, turning included. Otherwise a sphere of that radius goes straight with its
    /// centre, which is quicker. Both are in world units.
    ///
    /// The centre of a triangle or a hull is the mean of its corners, and a collider's is the
    /// middle of its bounds. An object whose scale changes goes straight, already scaled and
    /// rotated as it ends up. One that starts in contact is reported only if it moves into the
    /// surface. If two objects are swept, each reports the other.
    double swept_radius = 0;
    double motion_threshold = 0;
};

/// Two objects whose relation is not Separate. `a` has the lower index.
struct Collision {
    ObjectId a;
    ObjectId b;

    /// Whether the detection before did not list them.
    bool began = false;

    Manifold manifold;
};

/// Two objects that the detection before listed, and this one does not. Either may have been
/// removed, so their user values come with them.
struct EndedCollision {
    ObjectId a;
    ObjectId b;
    std::uint64_t user_a = 0;
    std::uint64_t user_b = 0;

    bool operator==(const EndedCollision&) const = default;
};

/// The first touch of a swept object on another, on its way since the detection
/// before. The hit's places are where things were at that moment.
struct SweptCollision {
    ObjectId swept;
    ObjectId other;
    SweepHit hit;
};

struct Detection {
    /// Both are sorted by the index of `a`, and then by that of `b`.
    std::vector<Collision> collisions;
    std::vector<EndedCollision> ended;

    /// Sorted by the index of `swept`, then by fraction, and then by the index of `other`.
    std::vector<SweptCollision> swept;

    /// How many pairs the broad phase found, and how many of them the narrow phase had to test
    /// because one of the two had changed.
    std::size_t candidate_pairs = 0;
    std::size_t tested_pairs = 0;
};

struct WorldOptions {
    BroadPhaseMethod broad_phase = BroadPhaseMethod::Grid;

    /// The most contacts in a manifold; at least 1.
    std::size_t max_contacts = 4;

    /// How many threads share a detection; 0 for all. Results do not depend on it.
    int threads = 0;
};

/// Objects that come, move and go. It finds their collisions, and is a Target for every query.
///
/// An id that names no present object throws Error, as does a shape or a setting that is not valid.
/// A call that throws Error changes nothing. Any number of threads may query a world and call its
/// const members, as long as none changes it.
///
/// A change only marks its object, and the next query updates the BVH over the objects. That query
/// rebuilds it after changes in proportion to the number of objects, or when one moves to over 16
/// times the world's extent. Results stay right however far apart objects lie. But queries slow
/// down among objects that are more than about a million times their size from the bulk, and
/// everywhere while one is over about 1e13 times their size away.
class World {
public:
    explicit World(const WorldOptions& options = {});

    /// A world that was moved from throws Error at every call, until it is assigned to.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    ObjectId add(const WorldObject& object);
    void remove(ObjectId id);

    /// The object is taken to make a Motion from where the last detection saw it. For balls, it
    /// does so from where their last step did.
    void move(ObjectId id, const Placement& placement);

    /// The object is taken to have been there since the last detection, so nothing is swept
    /// or struck.
    void teleport(ObjectId id, const Placement& placement);

    void setShape(ObjectId id, const Shape& shape);
    void setFilter(ObjectId id, const PairFilter& filter);
    void setUser(ObjectId id, std::uint64_t user);
    void setSweep(ObjectId id, double swept_radius, double motion_threshold);

    bool contains(ObjectId id) const;

    std::size_t size() const;

    /// In order of index.
    std::vector<ObjectId> ids() const;

    /// The object that a query has named. Throws Error if none has that index.
    ObjectId idAt(std::uint32_t index) const;

    /// These references last until the object is removed.
    const WorldObject& object(ObjectId id) const;

    /// placed(shape, placement): what collides, and what queries see.
    const Shape& placedShape(ObjectId id) const;

    /// Runs the broad and narrow phases and the sweeps. The result lasts until the next call, and
    /// the world may be changed while it is read.
    const Detection& detect();

    operator Target() const;

    /// For a query that is to leave one object out.
    Target without(ObjectId id) const;

    /// Its keys are the objects' indices.
    const BroadPhase& broadPhase() const;
    void setBroadPhaseMethod(BroadPhaseMethod method);
    void setGridDevice(std::shared_ptr<GridDevice> device);

    /// From now on, detect() relates pairs through this. Its routines need to be safe for threads
    /// only if you allow more than one here; 0 allows all.
    void setDispatcher(Dispatcher dispatcher, int threads = 1);

    /// Without the hulls and colliders, which are shared.
    std::size_t memoryBytes() const;

private:
    friend class TargetView;

    detail::WorldData& data() const;

    /// Shared only with targets.
    std::shared_ptr<detail::WorldData> data_;
};

}  // namespace kouten
