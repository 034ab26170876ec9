#pragma once

#include <vector>

#include "collision/src/dynamics/crowd/crowd.h"

namespace kouten::detail {

/// A Verlet list: for each ball, the others that it can meet in a substep. Each has a sphere as its
/// reach, and two are neighbours if their reaches overlap and their filters admit each other.
class NeighbourList {
public:
    explicit NeighbourList(BroadPhaseMethod method) : broad_phase_(method) {
        broad_phase_.setThreads(1);
    }

    /// Starts afresh, with a guess at how far each centre will stray.
    void find(std::span<const CrowdBall> balls, std::span<const double> travels);

    /// Widens a ball's reach, if need be, for its centre to go to a point.
    void cover(std::uint32_t ball, const Vec3& center);

    std::span<const std::uint32_t> of(std::uint32_t ball) const { return lists_[ball]; }

    /// What the broad phase gave to `find`.
    std::size_t candidateCount() const { return candidate_count_; }

    /// How many of the pairs of `find` are neighbours only because of their travels.
    std::size_t distantCount() const { return distant_count_; }

    BroadPhase& broadPhase() { return broad_phase_; }

private:
    void updateBoxes();
    void link(std::uint32_t a, std::uint32_t b);

    BroadPhase broad_phase_;
    std::vector<Sphere> reaches_;

    /// The part of each reach that the ball itself takes, with its margin.
    std::vector<double> sizes_;

    std::vector<PairFilter> filters_;
    std::vector<std::vector<std::uint32_t>> lists_;
    std::size_t candidate_count_ = 0;
    std::size_t distant_count_ = 0;
};

}  // namespace kouten::detail
