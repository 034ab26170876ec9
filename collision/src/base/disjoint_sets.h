#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace kouten::detail {

/// Sets of the numbers below a count, each led by its lowest member. All start apart.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : leaders_(count) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    std::size_t memberCount() const { return leaders_.size(); }

    std::uint32_t leaderOf(std::uint32_t member) {
        while (leaders_[member] != member) {
            member = leaders_[member] = leaders_[leaders_[member]];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const auto [low, high] = std::minmax({leaderOf(a), leaderOf(b)});
        leaders_[high] = low;
    }

private:
    std::vector<std::uint32_t> leaders_;
};

}  // namespace kouten::detail
