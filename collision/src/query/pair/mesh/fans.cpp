#include "collision/src/query/pair/mesh/fans.h"

#include <algorithm>
#include <map>
#include <optional>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/bvh/build.h"

namespace kouten::detail {
namespace {

/// The vertex of the corner with the smallest angle, if that is under 7 degrees, as it is for most
/// triangles of a fan of fifty or more.
const Vec3* tipOfSliver(const Triangle& triangle) {
    constexpr double kSquaredSine = 1.0 / 64;

    const Vec3 sides(lengthSquared(triangle[1] - triangle[2]),
                     lengthSquared(triangle[2] - triangle[0]),
                     lengthSquared(triangle[0] - triangle[1]));
    const auto [longest, middle, shortest] = axesByLength(sides);
    return sides[shortest] < kSquaredSine * sides[middle] ? &triangle[shortest] : nullptr;
}

/// On the unit sphere round a corner: a box that holds the directions to the triangle's points.
Aabb arcSeenFrom(const Vec3& apex, const Triangle& triangle) {
    const auto corner = std::ranges::find(triangle, apex) - triangle.begin();
    const Vec3 from = unitVector(triangle[(corner + 1) % 3] - apex);
    const Vec3 to = unitVector(triangle[(corner + 2) % 3] - apex);
    const double bulge = lengthSquared(to - from) / 4 + 16 * kRoundoff;
    return {glm::min(from, to) - bulge, glm::max(from, to) + bulge};
}

}  // namespace

Fans::Fans(const ColliderData& model)
    : model_(model),
      fan_of_triangle_(model.triangles.size(), kNoGroup),
      fan_of_subtree_(model.bvh.block.bytes() / kCacheLine, kNoGroup) {
    constexpr std::size_t kMinSlivers = 16;

    std::map<Vec3, std::size_t, decltype(&isPointBefore)> slivers_at(isPointBefore);
    for (const Triangle& triangle : model.triangles.span()) {
        if (const Vec3* tip = tipOfSliver(triangle)) {
            ++slivers_at[*tip];
        }
    }
    std::map<Vec3, std::uint32_t, decltype(&isPointBefore)> fan_at(isPointBefore);
    std::vector<std::size_t> sizes;
    for (const auto& [tip, slivers] : slivers_at) {
        if (slivers >= kMinSlivers) {
            fan_at[tip] = static_cast<std::uint32_t>(fans_.size());
            fans_.push_back({tip});
            sizes.push_back(slivers);
        }
    }
    if (fans_.empty()) {
        return;
    }

    for (std::uint32_t index = 0; index < model.triangles.size(); ++index) {
        std::uint32_t& fan = fan_of_triangle_[index];
        for (const Vec3& corner : model.triangles[index]) {
            const auto found = fan_at.find(corner);
            if (found != fan_at.end() && (fan == kNoGroup || sizes[found->second] > sizes[fan])) {
                fan = found->second;
            }
        }
        if (fan != kNoGroup && !std::ranges::binary_search(model.without_area, index)) {
            fans_[fan].triangles.push_back(index);
        }
    }
    labelSubtree(Bvh::root());
}

std::uint32_t Fans::labelSubtree(Link link) {
    std::optional<std::uint32_t> common;
    const auto add = [&](std::uint32_t fan) {
        common = common.value_or(fan) == fan ? fan : kNoGroup;
    };
    if (link.isLeaf()) {
        for (const std::int32_t triangle : model_.bvh.leaf(link).filledTriangles()) {
            add(fan_of_triangle_[triangle]);
        }
    } else {
        for (const Link child : model_.bvh.node(link).children) {
            if (!child.isEnd()) {
                add(labelSubtree(child));
            }
        }
    }
    return fan_of_subtree_[link.index()] = common.value_or(kNoGroup);
}

void Fans::visitPairsWithin(const TrianglePairVisitor& visit) const {
    for (const Fan& fan : fans_) {
        std::vector<Aabb> arcs;
        arcs.reserve(fan.triangles.size());
        for (const std::uint32_t triangle : fan.triangles) {
            arcs.push_back(arcSeenFrom(fan.apex, model_.triangles[triangle]));
        }
        const Bvh bvh = buildBoxBvh(arcs);
        for (std::size_t index = 0; index < arcs.size(); ++index) {
            visitLeavesInBox(bvh, arcs[index], kAllGroups, [&](Link leaf) {
                visit(fan.triangles[index], fan.triangles[leaf.index()]);
            });
        }
    }
}

}  // namespace kouten::detail
