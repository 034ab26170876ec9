#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/penetration/configuration_space.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// A move is shallow up to this share of the smaller shape's diagonal.
inline constexpr double kShallowShare = 0.05;

struct Translation {
    Vec3 direction;
    double length;

    Vec3 vector() const { return direction * length; }

    /// A move along it at which only what separates last still overlaps.
    Vec3 justShort(double tolerance) const;
};

/// An overlap is a thin layer if it is less than this share of the move that ends it.
inline constexpr double kThinLayerShare = 0.25;

/// Whether B is wedged, so that no short move can relieve all the contacts.
bool pressFromOppositeSides(std::span<const Contact> contacts);

/// The nearest separating plane of the deepest pair after a move, if it is over `min_depth`.
std::optional<HalfSpace> planeOfDeepest(const ConfigurationSpace& cspace,
                                        std::span<const PenetratingPair> pairs, const Vec3& move,
                                        double min_depth);

struct MtvQuery {
    const ConfigurationSpace& cspace;

    /// Those that penetrate with B where it is.
    std::span<const PenetratingPair> pairs;

    /// Unit vectors to try, at least one, the likeliest first.
    std::span<const Vec3> directions;

    /// The smaller shape's diagonal.
    double size;

    double tolerance;

    /// A move of this length or more is of no interest.
    double longest = kInfinity;
};

/// The shortest translation that is found to free B. If there is none, its length is `longest`.
Translation findMinimumTranslation(const MtvQuery& query);

/// Up to `max_count` of the items, evenly spaced.
template <typename Item>
std::vector<Item> evenSample(std::span<const Item> items, std::size_t max_count) {
    std::vector<Item> sample;
    const std::size_t count = std::min(max_count, items.size());
    for (std::size_t index = 0; index < count; ++index) {
        sample.push_back(items[index * items.size() / count]);
    }
    return sample;
}

}  // namespace kouten::detail
