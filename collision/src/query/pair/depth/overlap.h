#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The moves x of B for which normal . x is at least `offset`.
struct HalfSpace {
    Vec3 normal;
    double offset;

    bool operator==(const HalfSpace&) const = default;
};

/// A triangle of A that overlaps a triangle of B, or all of B if that is convex.
struct Blocker {
    std::uint32_t in_a;
    std::uint32_t in_b;

    bool operator==(const Blocker&) const = default;
};

inline constexpr std::size_t kAllBlockers = std::numeric_limits<std::size_t>::max();

/// Where a straight move ends the overlap of one blocker.
struct Exit {
    double distance;

    /// All these moves end it too. It touches the moves that do not near this exit.
    HalfSpace beyond;
};

/// Two shapes in configuration space: which moves of B leave them overlapping by more than the
/// tolerance. Those of one blocker are a convex set, the Minkowski difference of its two parts.
class Overlap {
public:
    virtual ~Overlap() = default;

    /// Stops at `most` of them.
    virtual std::vector<Blocker> blockersAt(const Vec3& move, std::size_t most) const = 0;

    /// For a move without blockers: whether the shapes overlap all the same, as where a part of one
    /// is inside the other.
    virtual bool isBuriedAt(const Vec3& move) const = 0;

    bool isFreeAt(const Vec3& move) const {
        return blockersAt(move, 1).empty() && !isBuriedAt(move);
    }

    virtual bool blocks(const Blocker& blocker, const Vec3& move) const = 0;

    /// For a blocker of the move `from`, along a unit vector.
    virtual Exit exitOf(const Blocker& blocker, const Vec3& from, const Vec3& direction) const = 0;

    /// Half-spaces that end a blocker's overlap, among them the nearest to the move `near`.
    virtual std::vector<HalfSpace> waysOut(const Blocker& blocker, const Vec3& near) const = 0;
};

}  // namespace kouten::detail
