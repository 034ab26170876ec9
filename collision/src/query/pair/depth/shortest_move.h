#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/depth/overlap.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// A move is shallow up to this share of the smaller shape's diagonal.
inline constexpr double kShallowShare = 0.05;

struct Move {
    Vec3 direction;
    double length;

    Vec3 vector() const { return direction * length; }

    /// A move along it at which only what parts last still overlaps.
    Vec3 justShort(double tolerance) const;
};

/// An overlap is a thin layer if it is less than this share of the move that ends it.
inline constexpr double kThinLayerShare = 0.25;

/// Whether B is wedged, so that no short move can relieve all the contacts.
bool pressFromOppositeSides(std::span<const Contact> contacts);

/// The nearest way out for the blocker that is deepest after a move, if it is over `least_depth`.
std::optional<HalfSpace> wayOutOfDeepest(const Overlap& overlap, std::span<const Blocker> blockers,
                                         const Vec3& move, double least_depth);

struct MoveSearch {
    const Overlap& overlap;

    /// Those of B where it is.
    std::span<const Blocker> blockers;

    /// Unit vectors to try, at least one, the likeliest first.
    std::span<const Vec3> directions;

    /// The smaller shape's diagonal.
    double size;

    double tolerance;

    /// A move of this length or more is of no interest.
    double longest = kInfinity;
};

/// The shortest move that is found to free B. If there is none, its length is `longest`.
Move findShortestMove(const MoveSearch& search);

/// Up to `most` of the items, evenly spaced.
template <typename Item>
std::vector<Item> evenSample(std::span<const Item> items, std::size_t most) {
    std::vector<Item> sample;
    const std::size_t count = std::min(most, items.size());
    for (std::size_t index = 0; index < count; ++index) {
        sample.push_back(items[index * items.size() / count]);
    }
    return sample;
}

}  // namespace kouten::detail
