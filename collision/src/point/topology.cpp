#include "collision/src/point/topology.h"

#include <algorithm>
#include <bit>

#include "collision/src/disjoint_sets.h"
#include "core/src/predicates.h"

namespace kouten::detail {
namespace {

/// Spreads every bit of its input over all of its output, by SplitMix64's finishing step.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

std::uint64_t hashOf(const Vec3& position) {
    std::uint64_t hash = 1;
    for (int axis = 0; axis < 3; ++axis) {
        hash = scrambled(hash + std::bit_cast<std::uint64_t>(position[axis] + 0.0));
    }
    return hash;
}

/// A hash table of the first triangle that has a corner at each position.
class CornerOwners {
public:
    explicit CornerOwners(std::span<const Triangle> triangles)
        : triangles_(triangles), owners_(4 * triangles.size(), kNobody) {}

    /// The owner of a position, which is `claimant` if it had none.
    std::uint32_t claim(const Vec3& position, std::uint32_t claimant) {
        std::size_t slot = hashOf(position) % owners_.size();
        while (owners_[slot] != kNobody &&
               std::ranges::count(triangles_[owners_[slot]], position) == 0) {
            slot = slot + 1 == owners_.size() ? 0 : slot + 1;
        }
        return owners_[slot] = std::min(owners_[slot], claimant);
    }

private:
    static constexpr std::uint32_t kNobody = 0xffffffff;

    std::span<const Triangle> triangles_;
    std::vector<std::uint32_t> owners_;
};

}  // namespace

bool hasBorder(std::span<const Triangle> triangles) {
    // Each edge adds a hash that its reverse takes away again, so a border goes unnoticed once in
    // 2^64 models.
    std::uint64_t balance = 0;
    for (const auto& [a, b, c] : triangles) {
        const std::array corners{hashOf(a), hashOf(b), hashOf(c)};
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint64_t from = corners[corner];
            const std::uint64_t to = corners[(corner + 1) % 3];
            balance += scrambled(from + std::rotl(to, 21)) - scrambled(to + std::rotl(from, 21));
        }
    }
    return balance != 0;
}

std::vector<Vec3> cornerOfEachShell(std::span<const Triangle> triangles) {
    DisjointSets shells(triangles.size());
    CornerOwners owners(triangles);
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        if (hasArea(triangles[triangle])) {
            for (const Vec3& corner : triangles[triangle]) {
                shells.join(triangle, owners.claim(corner, triangle));
            }
        }
    }

    std::vector<Vec3> corners;
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        if (shells.leaderOf(triangle) == triangle && hasArea(triangles[triangle])) {
            corners.push_back(triangles[triangle][0]);
        }
    }
    return corners;
}

}  // namespace kouten::detail
