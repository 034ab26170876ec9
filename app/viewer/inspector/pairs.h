#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <kouten/collision/crossings.h>
#include <kouten/collision/manifold.h>

#include "app/viewer/item.h"

namespace kouten::app {

/// How two items stand to each other, with `a` less than `b`.
struct PairReport {
    std::size_t a = 0;
    std::size_t b = 0;
    Manifold manifold;
    std::vector<Crossing> crossings = {};

    /// The parts in which they meet or are nearest. Each is empty if its model has only one.
    std::string part_a = {};
    std::string part_b = {};

    /// The one that has the other within a shell that faces inward, and is read as a solid.
    std::optional<std::size_t> inside_out = {};
};

struct PairSurvey {
    /// Those that meet or nest, and then the others from the nearest on.
    std::vector<PairReport> pairs;

    /// How many pairs the groups and masks rule out.
    std::size_t filtered = 0;

    /// How many are left out for being further apart than those that are listed.
    std::size_t distant = 0;
};

/// Of pairs that are apart, a survey lists this many.
inline constexpr std::size_t kMostGaps = 6;

double gapBetween(const Aabb& a, const Aabb& b);

/// Relates the selected item to each of the other visible ones, or else each to each.
PairSurvey surveyPairs(std::span<const Item> items, std::optional<std::size_t> selection);

}  // namespace kouten::app
