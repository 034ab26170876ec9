#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "collision/src/shapes/plane_solver.h"

namespace kouten::detail {

/// A triangle of A that overlaps a triangle of B, or all of B if that is convex.
struct PenetratingPair {
    std::uint32_t in_a;
    std::uint32_t in_b;

    bool operator==(const PenetratingPair&) const = default;
};

inline constexpr std::size_t kEveryPair = std::numeric_limits<std::size_t>::max();

/// Where a straight move ends the overlap of one pair.
struct Exit {
    double distance;

    /// All these moves end it too. It touches the moves that do not near this exit.
    HalfSpace beyond;
};

/// Two shapes in configuration space: which translations (moves) of B leave them overlapping by
/// more than the tolerance. Those of one pair are a convex set, its Minkowski difference.
class ConfigurationSpace {
public:
    virtual ~ConfigurationSpace() = default;

    /// Stops at `max_count` of them, or sooner if they outnumber the triangles.
    virtual std::vector<PenetratingPair> pairsAt(const Vec3& move, std::size_t max_count) const = 0;

    /// For a move without penetrating pairs: whether the shapes overlap all the same, as where a
    /// part of one is inside the other.
    virtual bool isEnclosedAt(const Vec3& move) const = 0;

    bool isFreeAt(const Vec3& move) const {
        return pairsAt(move, 1).empty() && !isEnclosedAt(move);
    }

    virtual bool penetrates(const PenetratingPair& pair, const Vec3& move) const = 0;

    /// For a pair that penetrates at the move `from`, along a unit vector.
    virtual Exit exitOf(const PenetratingPair& pair, const Vec3& from,
                        const Vec3& direction) const = 0;

    /// Half-spaces that end a pair's overlap, among them the nearest to the move `near`.
    virtual std::vector<HalfSpace> separatingPlanes(const PenetratingPair& pair,
                                                    const Vec3& near) const = 0;
};

}  // namespace kouten::detail
