#pragma once

// Each thing is in some of 32 groups, a bit for each. A mask names the groups that are of interest.

#include <cstdint>

namespace kouten {

inline constexpr std::uint32_t kAllGroups = 0xffffffff;

/// Two things make a pair only if each one's group has a bit in common with the other's mask.
struct PairFilter {
    std::uint32_t group = 1;
    std::uint32_t mask = kAllGroups;

    bool admits(const PairFilter& other) const {
        return (group & other.mask) != 0 && (other.group & mask) != 0;
    }

    bool operator==(const PairFilter&) const = default;
};

}  // namespace kouten
