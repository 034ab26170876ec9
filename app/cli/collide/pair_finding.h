#pragma once

#include <optional>
#include <vector>

#include <kouten/collision/crossings.h>
#include <kouten/collision/manifold.h>

#include "app/cli/collide/objects.h"

namespace kouten::cli {

/// What is found of one pair. With neither a manifold nor crossings, it gets no row.
struct PairFinding {
    KeyPair pair;
    std::optional<Manifold> manifold = {};
    std::vector<Crossing> crossings = {};

    /// The moment that the manifold describes, if anything has a path.
    double time = 0;

    bool converged = true;

    /// Whether the other lies in a shell of this one that is read as a solid, though it faces
    /// inward.
    bool is_a_inside_out = false;
    bool is_b_inside_out = false;
};

/// Of two shapes that stand in this relation.
PairFinding findingOf(const KeyPair& pair, const Shape& a, const Shape& b, Manifold manifold);

/// Relates a pair, along its paths if it has any. With a `min_gap`, there is a manifold only if
/// they meet, nest or come closer than that.
PairFinding relatePair(const CollideObjects& objects, const KeyPair& pair,
                       std::optional<double> min_gap);

}  // namespace kouten::cli
