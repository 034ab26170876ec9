// Finds the triangles near a moving sphere's path with a thick ray, and takes the earliest impact.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "collision/src/bounds/boxes.h"
#include "collision/src/motion/flight_path.h"
#include "collision/src/ray/tree_walk.h"
#include "collision/src/scene_data.h"

namespace kouten::detail {
namespace {

/// How far a parabola strays from its chord over a span of time, at equal shares of that time.
double sagOf(const FlightPath& path, double span) {
    return glm::length(path.acceleration) * span * span / 8;
}

/// A few roundings of a path's coordinates.
double roundingOf(const FlightPath& path, double duration) {
    const double travel = largestMagnitude(path.velocity) * duration + 4 * sagOf(path, duration);
    return 16 * kRoundoff * (largestMagnitude(path.start) + travel);
}

/// A segment and a radius round it that hold the moving sphere between two times.
struct Corridor {
    double begin;
    double end;
    Vec3 from;
    Vec3 to;
    double radius;

    static Corridor round(const FlightPath& path, double begin, double end) {
        return {begin, end, path.positionAt(begin), path.positionAt(end),
                path.radius + sagOf(path, end - begin) + 2 * roundingOf(path, end)};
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
    ImpactSearch(const FlightPath& path, double duration) : path_(path), duration_(duration) {}

    /// Searches the part of the path between two times.
    void search(Target target, std::uint32_t mask, double begin, double end) {
        corridor_ = Corridor::round(path_, begin, end);
        if (target.collider() != nullptr) {
            search(ObjectView{*target.collider()});
        } else {
            search(SceneView(target, mask));
        }
    }

    const std::optional<Impact>& first() const { return first_; }

private:
    void search(const SceneView& scene) {
        CorridorWalk walk(scene.tree(), corridor_, nullptr, 0);
        while (const std::optional<Link> leaf = walk.nextLeaf(shareLeft())) {
            if (scene.sees(leaf->index())) {
                search(scene.collider(leaf->index()));
            }
        }
    }

    void search(const ObjectView& object) {
        const Tree& tree = object.model.tree;
        CorridorWalk walk(tree, corridor_, object.placement, object.placementError());
        while (const std::optional<Link> leaf = walk.nextLeaf(shareLeft())) {
            for (const std::int32_t triangle : tree.leaf(*leaf).triangles) {
                if (triangle != Leaf::kEmptyLane) {
                    tryTriangle(object, static_cast<std::uint32_t>(triangle));
                }
            }
        }
    }

    /// The share of the corridor in which an impact could still come first.
    double shareLeft() const {
        const double end = first_ ? std::min(first_->time, corridor_.end) : corridor_.end;
        return std::max(end - corridor_.begin, 0.0) / (corridor_.end - corridor_.begin);
    }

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
    Corridor corridor_{};
    std::optional<Impact> first_;
};

}  // namespace

std::optional<Impact> firstImpact(Target target, const FlightPath& path, double duration,
                                  std::uint32_t mask) {
    constexpr double kMostPieces = 256;

    // A sphere smaller than the rounding of its position could step over a surface.
    FlightPath sphere = path;
    sphere.radius = std::max(path.radius, roundingOf(path, duration));

    // A long arc is taken in pieces that sag by about a radius, which keeps the corridors narrow.
    const double wanted = std::sqrt(sagOf(sphere, duration) / sphere.radius);
    const int pieces = static_cast<int>(std::clamp(wanted, 1.0, kMostPieces));

    ImpactSearch search(sphere, duration);
    for (int piece = 0; piece < pieces; ++piece) {
        const double begin = duration * piece / pieces;
        if (search.first() && search.first()->time < begin) {
            break;
        }
        search.search(target, mask, begin, duration * (piece + 1) / pieces);
    }
    return search.first();
}

}  // namespace kouten::detail
