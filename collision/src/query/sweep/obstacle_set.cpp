#include "collision/src/query/sweep/obstacle_set.h"

#include <algorithm>
#include <cmath>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/query/sweep/swept_capsule.h"
#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

bool isInTheWay(const SceneView& scene, std::uint32_t index, std::optional<std::uint32_t> group) {
    return scene.sees(index) && (!group || (scene.entries()[index].mask & *group) != 0);
}

/// Hands a visitor the obstacles in one capsule.
class ObstacleCollector {
public:
    ObstacleCollector(const SweptCapsule& capsule, const ObstacleVisitor& visit, double max_time)
        : capsule_(capsule), visit_(visit), max_time_(max_time) {}

    /// The time after which the visitor wants nothing.
    double maxTime() const { return max_time_; }

    /// Leaves out the objects that `moved` has, if there is one.
    void search(const SceneView& scene, std::optional<std::uint32_t> group, const MoveLog* moved) {
        CapsuleTraversal traversal(capsule_, scene.bvh());
        traversal.keepTo(scene.mask());
        while (const std::optional<Link> leaf = traversal.nextLeaf(reach())) {
            const std::uint32_t index = leaf->index();
            if (!isInTheWay(scene, index, group) || (moved != nullptr && moved->hasMoved(index))) {
                continue;
            }
            if (const Shape* solid = scene.convex(index)) {
                max_time_ = visit_({.solid = solid, .object = index});
            } else {
                search(scene.collider(index));
            }
        }
    }

    void search(const ObjectView& object) {
        CapsuleTraversal traversal(capsule_, object);
        std::optional<Link> link = traversal.nextLeaf(reach());
        if (!link) {
            return;
        }
        for (const CapsuleLeafFilter filter(capsule_, object); link;
             link = traversal.nextLeaf(reach())) {
            const Leaf& leaf = object.model.bvh.leaf(*link);
            searchLeaf(object, leaf, filter.earliestTouches(leaf));
        }
    }

private:
    double reach() const { return capsule_.distanceAt(max_time_); }

    /// The likeliest triangle goes first, as its result may rule out the others.
    void searchLeaf(const ObjectView& object, const Leaf& leaf,
                    CapsuleLeafFilter::Distances distances) {
        for (;;) {
            const auto earliest = std::min_element(distances.begin(), distances.end());
            if (*earliest > reach()) {
                return;
            }
            *earliest = kInfinity;

            const auto triangle =
                static_cast<std::uint32_t>(leaf.triangles[earliest - distances.begin()]);
            max_time_ = visit_({object.placedTriangle(triangle), nullptr, object.index, triangle});
        }
    }

    const SweptCapsule& capsule_;
    const ObstacleVisitor& visit_;
    double max_time_;
};

/// A long arc is taken in pieces that sag by about a radius, which keeps the capsules narrow.
int capsuleCountOf(const Trajectory& path, double duration) {
    constexpr double kMaxCapsules = 256;
    const double wanted = std::sqrt(path.sagOver(duration) / path.radius);
    return static_cast<int>(std::clamp(wanted, 1.0, kMaxCapsules));
}

}  // namespace

ObstacleSet::ObstacleSet(TargetView target, std::uint32_t mask) {
    if (const ColliderData* model = Access::loneModelOf(target)) {
        model_.emplace(ObjectView{*model});
    } else {
        scene_.emplace(target, mask);
    }
}

ObstacleSet::ObstacleSet(TargetView target, const PairFilter& filter, const FrameTime& time)
    : ObstacleSet(target, filter.mask) {
    group_ = filter.group;
    time_ = time;
    move_log_ = hasMoves() ? &Access::sceneOf(target).moves() : nullptr;
}

ObstacleSet::ObstacleSet(const Shape& shape) {
    if (const auto* mesh = std::get_if<Placed<Collider>>(&shape)) {
        const SceneEntry entry = SceneEntry::of(mesh->model, mesh->placement, kAllGroups);
        model_.emplace(ObjectView{*entry.model, entry.placement});
    } else {
        solid_ = &shape;
    }
}

template <typename Visit>
void ObstacleSet::visitMovedObjects(const Trajectory& path, double duration,
                                    const Visit& visit) const {
    if (!hasMoves() || !scene_) {
        return;
    }
    const auto [middle, end] = path.controlPointsUntil(duration);
    const Aabb box = boxOf({path.start, middle, end});
    const double reach = path.radius + path.roundingUntil(duration);
    visitLeavesInBox(
        time_.moves->bvh, {box.min - reach, box.max + reach}, kAllGroups, [&](Link leaf) {
            const MovedObject& object = time_.moves->objects[leaf.index()];
            if (!isInTheWay(*scene_, object.index, group_)) {
                return;
            }
            auto posed = std::ranges::find(posed_, &object, &PosedObject::object);
            if (posed == posed_.end()) {
                RigidState state = object.motion.at(time_.fraction);
                state.velocity *= time_.rate;
                state.angular_velocity *= time_.rate;
                posed_.push_front({&object, placed(object.start, state.placement()), state});
                posed = posed_.begin();
            }
            visit(*posed);
        });
}

double ObstacleSet::accuratePartOf(const Trajectory& path, double duration,
                                   double max_error) const {
    double accurate = duration;
    visitMovedObjects(path, duration, [&](const PosedObject& posed) {
        // The third derivative of the path in a frame that turns, term by term.
        const double spin = glm::length(posed.state.angular_velocity);
        const double pull = glm::length(path.acceleration);
        const double speed = glm::distance(path.velocity, posed.state.velocity) + pull * duration;
        const double lever = glm::distance(path.start, posed.state.pivot()) + speed * duration;
        const double jerk = spin * (3 * pull + spin * (3 * speed + spin * lever));
        accurate = jerk > 0 ? std::min(accurate, std::cbrt(6 * max_error / jerk)) : accurate;
    });
    return accurate;
}

void ObstacleSet::visitAlong(const Trajectory& path, double duration,
                             const ObstacleVisitor& visit) const {
    if (solid_ != nullptr) {
        visit({.solid = solid_});
        return;
    }

    visitMovedObjects(path, duration, [&](const PosedObject& posed) {
        const Trajectory relative = Obstacle{.motion = &posed.state}.relative(path);
        ObstacleSet(posed.shape).visitAlong(relative, duration, [&](Obstacle obstacle) {
            obstacle.object = posed.object->index;
            obstacle.motion = &posed.state;
            return visit(obstacle);
        });
    });

    const int count = capsuleCountOf(path, duration);
    double max_time = duration;
    for (int piece = 0; piece < count && duration * piece / count <= max_time; ++piece) {
        const SweptCapsule capsule(path, duration * piece / count, duration * (piece + 1) / count);
        ObstacleCollector search(capsule, visit, max_time);
        if (scene_) {
            search.search(*scene_, group_, move_log_);
        } else if (model_) {
            search.search(*model_);
        }
        max_time = search.maxTime();
    }
}

}  // namespace kouten::detail
