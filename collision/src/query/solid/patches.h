#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kouten::detail {

/// Triangles joined into patches that are wound one way: union-find with a parity on each link.
/// A patch is named by its lowest triangle, and wound as that one is. All start apart.
class Patches {
public:
    struct Membership {
        std::uint32_t patch;

        /// Whether the triangle is wound against its patch.
        bool is_flipped;
    };

    explicit Patches(std::size_t triangles) : links_(triangles) {
        for (std::uint32_t triangle = 0; triangle < triangles; ++triangle) {
            links_[triangle] = triangle << 1;
        }
    }

    Membership find(std::uint32_t triangle) {
        std::uint32_t parity = 0;
        while (links_[triangle] >> 1 != triangle) {
            std::uint32_t& link = links_[triangle];
            link = links_[link >> 1] ^ (link & 1);
            parity ^= link & 1;
            triangle = link >> 1;
        }
        return {triangle, parity != 0};
    }

    /// Does nothing to triangles that are in one patch already.
    void join(std::uint32_t a, std::uint32_t b, bool are_wound_alike) {
        const Membership first = find(a);
        const Membership second = find(b);
        if (first.patch != second.patch) {
            const bool flips = (first.is_flipped == second.is_flipped) != are_wound_alike;
            const auto [low, high] = std::minmax(first.patch, second.patch);
            links_[high] = low << 1 | (flips ? 1 : 0);
        }
    }

private:
    /// The parent, and in the lowest bit whether the triangle is wound against it.
    std::vector<std::uint32_t> links_;
};

}  // namespace kouten::detail
