#include "collision/src/query/solid/duplicate_faces.h"

#include <algorithm>
#include <utility>

#include "collision/src/base/disjoint_sets.h"

namespace kouten::detail {
namespace {

/// For each patch, a hash of its open edges if it is a polygon, and otherwise 0. A polygon has no
/// vertex within it, and so has two edges more than it has triangles.
std::vector<std::uint32_t> hashesOfPolygons(Topology& topology) {
    const std::size_t count = topology.triangles.size();
    std::vector<std::uint32_t> hashes(count);
    std::vector<std::int32_t> excess(count);
    for (const HalfEdge& edge : topology.open_edges) {
        const std::uint32_t patch = topology.patches.find(edge.triangle).patch;
        hashes[patch] += static_cast<std::uint32_t>(scrambled(edge.key()));
        ++excess[patch];
    }
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        --excess[topology.patches.find(triangle).patch];
    }
    for (std::uint32_t patch = 0; patch < count; ++patch) {
        hashes[patch] = excess[patch] == 2 ? hashes[patch] | 1 : 0;
    }
    return hashes;
}

}  // namespace

bool DuplicateFaces::setAside() {
    std::vector<HalfEdge>& open_edges = topology_.open_edges;
    if (std::ranges::adjacent_find(open_edges, {}, &HalfEdge::key) == open_edges.end()) {
        return false;
    }
    Patches& patches = topology_.patches;
    std::vector<FaceRole>& roles = topology_.roles;
    const std::vector<std::uint32_t> hashes = hashesOfPolygons(topology_);

    bool has_found = false;
    topology_.forEachOpenEdge([&](std::span<HalfEdge> edges) {
        std::ranges::sort(edges, {}, [&](const HalfEdge& edge) {
            const std::uint32_t patch = patches.find(edge.triangle).patch;
            return std::pair(hashes[patch], patch);
        });
        const HalfEdge* kept = edges.data();
        for (const HalfEdge& edge : edges.subspan(1)) {
            const std::uint32_t original = patches.find(kept->triangle).patch;
            const std::uint32_t patch = patches.find(edge.triangle).patch;
            if (hashes[patch] == 0 || hashes[patch] != hashes[original] || patch == original) {
                kept = &edge;
                continue;
            }
            has_found = true;
            roles[patch] = FaceRole::Ignored;
            twins_.resize(roles.size());

            Twin& twin = twins_[kept->triangle];
            const bool is_reversed = edge.ascends != kept->ascends;
            if (!twin.is_reversed) {
                twin = {edge.triangle, true, is_reversed, false};
            } else if (is_reversed && patches.find(twin.triangle).patch != patch) {
                twin.is_reversed_twice = true;
            }
        }
    });
    if (!has_found) {
        return false;
    }

    // A triangle in the middle of a polygon has no open edge, and takes after the others.
    const auto in_terms_of = [&](Twin twin, bool is_flipped) {
        twin.is_reversed = twin.is_reversed != is_flipped;
        return twin;
    };
    for (const HalfEdge& edge : open_edges) {
        const auto [patch, is_flipped] = patches.find(edge.triangle);
        if (hashes[patch] != 0 && hasTwin(edge.triangle) && !hasTwin(patch)) {
            twins_[patch] = in_terms_of(twins_[edge.triangle], is_flipped);
        }
    }
    for (std::uint32_t triangle = 0; triangle < roles.size(); ++triangle) {
        const auto [patch, is_flipped] = patches.find(triangle);
        if (roles[patch] == FaceRole::Ignored) {
            roles[triangle] = FaceRole::Ignored;
            continue;
        }
        if (hashes[patch] != 0 && hasTwin(patch) && !hasTwin(triangle)) {
            twins_[triangle] = in_terms_of(twins_[patch], is_flipped);
        }
        if (twins_[triangle].is_reversed) {
            roles[triangle] = FaceRole::TwoSided;
        }
    }
    std::erase_if(open_edges,
                  [&](const HalfEdge& edge) { return roles[edge.triangle] == FaceRole::Ignored; });
    return true;
}

std::vector<bool> DuplicateFaces::findOuterSkins() {
    // The solids on either side of a wall each have more area than it, less what they lose to
    // other walls.
    constexpr double kMinSingleShare = 0.25;

    Patches& patches = topology_.patches;
    const std::size_t count = twins_.size();
    DisjointSets assemblies(count);
    topology_.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        for (const HalfEdge& edge : edges) {
            assemblies.join(patches.find(edges[0].triangle).patch,
                            patches.find(edge.triangle).patch);
        }
    });

    std::vector<double> areas(count);
    std::vector<double> single_areas(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (topology_.roles[triangle] != FaceRole::Ignored) {
            const std::uint32_t patch = patches.find(triangle).patch;
            const double area = glm::length(areaVector(topology_.triangles[triangle]));
            areas[patch] += area;
            single_areas[assemblies.leaderOf(patch)] += hasTwin(triangle) ? 0 : area;
        }
    }

    std::vector<bool> is_outer_skin(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const std::uint32_t patch = patches.find(triangle).patch;
        if (single_areas[assemblies.leaderOf(patch)] < kMinSingleShare * areas[patch] &&
            !twins_[triangle].is_reversed_twice) {
            is_outer_skin[patch] = true;
        }
    }
    return is_outer_skin;
}

std::vector<bool> DuplicateFaces::findPartitions() {
    Patches& patches = topology_.patches;
    const std::size_t count = twins_.size();

    // A patch that is still one polygon has one twin.
    std::vector<bool> is_partition(count, true);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const std::uint32_t patch = patches.find(triangle).patch;
        if (patches.find(twins_[triangle].triangle).patch !=
                patches.find(twins_[patch].triangle).patch ||
            !twins_[triangle].is_reversed) {
            is_partition[patch] = false;
        }
    }

    const std::vector<bool> is_outer_skin = findOuterSkins();
    topology_.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        for (const HalfEdge& edge : edges) {
            const std::uint32_t patch = patches.find(edge.triangle).patch;
            if (edges.size() > 2 && !is_outer_skin[patch] &&
                (edges.size() % 2 == 1 || twins_[edge.triangle].is_reversed)) {
                is_partition[patch] = true;
            }
        }
    });
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (!hasTwin(triangle) || topology_.roles[triangle] == FaceRole::Ignored) {
            is_partition[patches.find(triangle).patch] = false;
        }
    }
    return is_partition;
}

void DuplicateFaces::restorePartitions() {
    if (twins_.empty() || topology_.open_edges.empty()) {
        return;
    }
    Patches& patches = topology_.patches;
    std::vector<FaceRole>& roles = topology_.roles;
    const std::vector<bool> is_partition = findPartitions();

    // The twins of a patch are joined as the patch is, and get a copy of its open edges.
    std::vector<bool> is_restored(roles.size());
    for (std::uint32_t triangle = 0; triangle < roles.size(); ++triangle) {
        const auto [patch, is_flipped] = patches.find(triangle);
        if (is_partition[patch]) {
            const Twin& twin = twins_[triangle];
            patches.join(twin.triangle, twins_[patch].triangle,
                         (twin.is_reversed != is_flipped) == twins_[patch].is_reversed);
            is_restored[patches.find(twin.triangle).patch] = true;
            is_restored[patch] = true;
        }
    }
    for (std::uint32_t triangle = 0; triangle < roles.size(); ++triangle) {
        if (is_restored[patches.find(triangle).patch]) {
            roles[triangle] = FaceRole::Partition;
        }
    }

    std::vector<HalfEdge>& edges = topology_.open_edges;
    for (std::size_t index = 0, count = edges.size(); index < count; ++index) {
        const HalfEdge edge = edges[index];
        if (is_partition[patches.find(edge.triangle).patch]) {
            const Twin& twin = twins_[edge.triangle];
            edges.push_back({edge.low, edge.high, twin.triangle, edge.ascends != twin.is_reversed});
        }
    }
    topology_.sortOpenEdges();
}

}  // namespace kouten::detail
