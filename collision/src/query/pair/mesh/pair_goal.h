#pragma once

namespace kouten::detail {

/// What a traversal of two BVHs is for, which says what it may leave out. Two fans of n slivers
/// that face each other have n^2 pairs that tie or touch, and few queries need them all.
enum class PairGoal {
    /// Every pair within a fixed distance, or any one of them.
    Overlap,

    /// The nearest pair, by a maximum distance that shrinks. Pairs that are nearer than that only
    /// by the rounding of the two shapes may be left out.
    Nearest,

    /// As Overlap, but faces of solids that rest on each other may be left out. They hide no
    /// overlap, and the faces round them touch along the outline of their patch.
    Contacts,

    /// As Overlap, but pairs that lie in one plane, to half the maximum distance, may be left out.
    Crossing,
};

}  // namespace kouten::detail
