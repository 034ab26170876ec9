// Finds the triangles near a moving sphere's path with a thick ray, and takes the earliest impact.

#include <tuple>

#include "collision/src/bounds/boxes.h"
#include "collision/src/motion/flight_path.h"
#include "collision/src/ray/tree_walk.h"
#include "collision/src/scene_data.h"

namespace kouten::detail {
namespace {

/// A segment and a radius round it that hold the whole moving sphere. A parabola strays from its
/// chord by at most acceleration * duration^2 / 8, at equal shares of the time.
struct Corridor {
    Vec3 from;
    Vec3 to;
    double radius;

    static Corridor round(const FlightPath& path, double duration) {
        const Vec3 end = path.positionAt(duration);
        const double sag = glm::length(path.acceleration) * duration * duration / 8;
        const double rounding =
            16 * kRoundoff * (largestMagnitude(path.start) + largestMagnitude(end));
        return {path.start, end, path.radius + sag + rounding};
    }
};

/// A walk along a corridor in a model's own coordinates, where the sphere is an ellipsoid.
class CorridorWalk {
public:
    CorridorWalk(const Tree& tree, const Corridor& corridor, const Placement* placement,
                 double placement_error) {
        Vec3 from = corridor.from;
        Vec3 chord = corridor.to - corridor.from;
        Vec3 reach(1);
        if (placement != nullptr) {
            from = placement->pointToLocal(from);
            chord = placement->directionToLocal(chord);

            // The ellipsoid's reach along an axis is the length of that row of the inverse.
            reach = Vec3(0);
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 column = placement->directionToLocal(Mat3(1)[axis]);
                reach += column * column;
            }
            reach = {std::sqrt(reach.x), std::sqrt(reach.y), std::sqrt(reach.z)};
        }

        length_ = glm::length(chord);
        const Ray ray{from, length_ > 0 ? chord : Vec3(1, 0, 0), 0, length_};
        walk_.start(tree, ray, reach * (corridor.radius + placement_error));
    }

    /// The next leaf that the sphere may touch within a share of its time.
    std::optional<Link> nextLeaf(double share) {
        walk_.shortenTo(share * length_);
        const Link leaf = walk_.nextLeaf();
        return leaf.isLeaf() ? std::optional(leaf) : std::nullopt;
    }

private:
    TreeWalk walk_;
    double length_;
};

class ImpactSearch {
public:
    ImpactSearch(const FlightPath& path, double duration)
        : path_(path), duration_(duration), corridor_(Corridor::round(path, duration)) {}

    void search(const SceneData& scene, std::uint32_t mask) {
        CorridorWalk walk(scene.tree, corridor_, nullptr, 0);
        while (const std::optional<Link> leaf = walk.nextLeaf(timeLeft() / duration_)) {
            if (isSeen(scene, leaf->index(), mask)) {
                search(viewOf(scene, leaf->index()));
            }
        }
    }

    void search(const ObjectView& object) {
        const Tree& tree = object.model.tree;
        CorridorWalk walk(tree, corridor_, object.placement, object.placementError());
        while (const std::optional<Link> leaf = walk.nextLeaf(timeLeft() / duration_)) {
            for (const std::int32_t triangle : tree.leaf(*leaf).triangles) {
                if (triangle != Leaf::kEmptyLane) {
                    tryTriangle(object, static_cast<std::uint32_t>(triangle));
                }
            }
        }
    }

    const std::optional<Impact>& first() const { return first_; }

private:
    double timeLeft() const { return first_ ? first_->time : duration_; }

    void tryTriangle(const ObjectView& object, std::uint32_t triangle) {
        // Every triangle gets the whole duration, so its answer does not depend on the order.
        std::optional<Impact> impact =
            hitTriangle(path_, duration_, object.placedTriangle(triangle));
        if (impact && (!first_ || std::tie(impact->time, object.index, triangle) <
                                      std::tie(first_->time, first_->object, first_->triangle))) {
            impact->object = object.index;
            impact->triangle = triangle;
            first_ = impact;
        }
    }

    FlightPath path_;
    double duration_;
    Corridor corridor_;
    std::optional<Impact> first_;
};

}  // namespace

std::optional<Impact> firstImpact(Target target, const FlightPath& path, double duration,
                                  std::uint32_t mask) {
    ImpactSearch search(path, duration);
    if (target.collider() != nullptr) {
        search.search(ObjectView{*target.collider()});
    } else {
        search.search(*target.scene(), mask);
    }
    return search.first();
}

}  // namespace kouten::detail
