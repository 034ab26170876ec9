#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "collision/src/broadphase/box_table.h"
#include "collision/src/broadphase/pair_list.h"

namespace kouten::detail::broad {

/// One of the broad phase's methods. It learns of boxes from the table's list of changes.
class PairSearch {
public:
    virtual ~PairSearch() = default;

    /// Brings `pairs`, the sorted result of the last call, up to date with the table.
    virtual void update(const BoxTable& table, PairList& pairs) = 0;

    /// As BroadPhase::structure.
    virtual std::vector<Aabb> structure(const BoxTable& table) const = 0;

    virtual std::size_t memoryBytes() const = 0;

    /// As BroadPhase::ranOnDevice.
    virtual bool ranOnDevice() const { return false; }
};

std::unique_ptr<PairSearch> makeGridSearch(int threads);
std::unique_ptr<PairSearch> makeTreeSearch();
std::unique_ptr<PairSearch> makeSweepAndPrune();

}  // namespace kouten::detail::broad
