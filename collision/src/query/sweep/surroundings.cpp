#include "collision/src/query/sweep/surroundings.h"

#include <algorithm>
#include <cmath>

#include "collision/src/query/sweep/corridor.h"

namespace kouten::detail {
namespace {

/// Hands a visitor the obstacles in one corridor.
class CorridorSearch {
public:
    CorridorSearch(const Corridor& corridor, const ObstacleVisitor& visit, double horizon)
        : corridor_(corridor), visit_(visit), horizon_(horizon) {}

    /// The time after which the visitor wants nothing.
    double horizon() const { return horizon_; }

    void search(const SceneView& scene, std::optional<std::uint32_t> group) {
        CorridorTraversal traversal(corridor_, scene.bvh());
        traversal.keepTo(scene.mask());
        while (const std::optional<Link> leaf = traversal.nextLeaf(reach())) {
            const std::uint32_t index = leaf->index();
            if (!scene.sees(index) || (group && (scene.entries()[index].mask & *group) == 0)) {
                continue;
            }
            if (const Shape* solid = scene.convex(index)) {
                horizon_ = visit_({.solid = solid, .object = index});
            } else {
                search(scene.collider(index));
            }
        }
    }

    void search(const ObjectView& object) {
        CorridorTraversal traversal(corridor_, object);
        std::optional<Link> link = traversal.nextLeaf(reach());
        if (!link) {
            return;
        }
        for (const LeafSieve sieve(corridor_, object); link; link = traversal.nextLeaf(reach())) {
            const Leaf& leaf = object.model.bvh.leaf(*link);
            searchLeaf(object, leaf, sieve.earliestTouches(leaf));
        }
    }

private:
    double reach() const { return corridor_.distanceAt(horizon_); }

    /// The likeliest triangle goes first, as its answer may rule out the others.
    void searchLeaf(const ObjectView& object, const Leaf& leaf, LeafSieve::Distances distances) {
        for (;;) {
            const auto earliest = std::min_element(distances.begin(), distances.end());
            if (*earliest > reach()) {
                return;
            }
            *earliest = kInfinity;

            const auto triangle =
                static_cast<std::uint32_t>(leaf.triangles[earliest - distances.begin()]);
            horizon_ = visit_({object.placedTriangle(triangle), nullptr, object.index, triangle});
        }
    }

    const Corridor& corridor_;
    const ObstacleVisitor& visit_;
    double horizon_;
};

/// A long arc is taken in pieces that sag by about a radius, which keeps the corridors narrow.
int corridorCountOf(const FlightPath& path, double duration) {
    constexpr double kMostCorridors = 256;
    const double wanted = std::sqrt(path.sagOver(duration) / path.radius);
    return static_cast<int>(std::clamp(wanted, 1.0, kMostCorridors));
}

}  // namespace

Surroundings::Surroundings(TargetView target, std::uint32_t mask) {
    if (const ColliderData* model = Access::loneModelOf(target)) {
        model_.emplace(ObjectView{*model});
    } else {
        scene_.emplace(target, mask);
    }
}

Surroundings::Surroundings(TargetView target, const PairFilter& filter)
    : Surroundings(target, filter.mask) {
    group_ = filter.group;
}

Surroundings::Surroundings(const Shape& shape) {
    if (const auto* mesh = std::get_if<Placed<Collider>>(&shape)) {
        const SceneEntry entry = SceneEntry::of(mesh->model, mesh->placement, kAllGroups);
        model_.emplace(ObjectView{*entry.model, entry.placement});
    } else {
        solid_ = &shape;
    }
}

void Surroundings::visitAlong(const FlightPath& path, double duration,
                              const ObstacleVisitor& visit) const {
    if (solid_ != nullptr) {
        visit({.solid = solid_});
        return;
    }

    const int count = corridorCountOf(path, duration);
    double horizon = duration;
    for (int piece = 0; piece < count && duration * piece / count <= horizon; ++piece) {
        const Corridor corridor(path, duration * piece / count, duration * (piece + 1) / count);
        CorridorSearch search(corridor, visit, horizon);
        if (scene_) {
            search.search(*scene_, group_);
        } else if (model_) {
            search.search(*model_);
        }
        horizon = search.horizon();
    }
}

}  // namespace kouten::detail
