#include "collision/src/query/solid/surface_flaws.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "collision/src/query/solid/topology.h"

namespace kouten::detail {
namespace {

/// Triangles with the same corners share an edge, and the corner across from it.
std::vector<bool> findRepeatedTriangles(Topology& topology) {
    std::vector<bool> is_duplicate(topology.triangles.size());
    std::vector<std::pair<std::array<double, 3>, std::uint32_t>> apexes;
    topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        apexes.clear();
        for (const HalfEdge& edge : edges) {
            for (const Vec3& corner : topology.triangles[edge.triangle]) {
                if (corner != topology.position(edge.low) &&
                    corner != topology.position(edge.high)) {
                    apexes.push_back(
                        {{corner.x, corner.y, corner.z}, std::uint32_t{edge.triangle}});
                }
            }
        }
        std::ranges::sort(apexes);
        for (std::size_t index = 1; index < apexes.size(); ++index) {
            if (apexes[index].first == apexes[index - 1].first) {
                is_duplicate[apexes[index].second] = true;
            }
        }
    });
    return is_duplicate;
}

/// Flipped triangles run against their neighbours, so the edges are followed either way.
std::vector<std::vector<Vec3>> findBorderLoops(Topology& topology) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> neighbours;
    topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        if (edges.size() == 1) {
            neighbours[edges[0].low].push_back(edges[0].high);
            neighbours[edges[0].high].push_back(edges[0].low);
        }
    });

    std::vector<std::vector<Vec3>> loops;
    std::vector<std::uint32_t> path;
    std::unordered_map<std::uint32_t, std::size_t> place_on_path;
    const auto cut_from = [&](std::size_t first) {
        std::vector<Vec3>& loop = loops.emplace_back();
        for (const std::uint32_t vertex : std::span(path).subspan(first)) {
            loop.push_back(topology.position(vertex));
            place_on_path.erase(vertex);
        }
        path.resize(first);
    };
    const auto follow = [&](std::uint32_t vertex) {
        for (;;) {
            if (const auto place = place_on_path.find(vertex); place != place_on_path.end()) {
                cut_from(place->second);
                loops.back().push_back(topology.position(vertex));
            }
            std::vector<std::uint32_t>& onward = neighbours[vertex];
            if (onward.empty() && path.empty()) {
                return;
            }
            place_on_path[vertex] = path.size();
            path.push_back(vertex);
            if (onward.empty()) {
                cut_from(0);
                return;
            }
            const std::uint32_t next = onward.back();
            onward.pop_back();
            std::erase(neighbours[next], vertex);
            vertex = next;
        }
    };

    // Borders that have ends go first, so that none is entered half way.
    for (const auto& [vertex, onward] : neighbours) {
        if (onward.size() % 2 == 1) {
            follow(vertex);
        }
    }
    for (const auto& entry : neighbours) {
        follow(entry.first);
    }
    return loops;
}

std::vector<std::uint32_t> findFlippedTriangles(Topology& topology) {
    // Neighbours that agree are joined first, so that a Moebius strip is cut where its file cuts
    // it.
    for (const bool are_alike : {true, false}) {
        topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
            if (edges.size() == 2 && (edges[0].ascends != edges[1].ascends) == are_alike) {
                topology.patches.join(edges[0].triangle, edges[1].triangle, are_alike);
            }
        });
    }

    // For each patch, the area that is wound as its first triangle is, less the rest.
    const auto count = static_cast<std::uint32_t>(topology.triangles.size());
    std::vector<double> lead(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const auto [patch, is_flipped] = topology.patches.find(triangle);
        lead[patch] +=
            glm::length(areaVector(topology.triangles[triangle])) * (is_flipped ? -1 : 1);
    }

    std::vector<std::uint32_t> flipped;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const auto [patch, is_flipped] = topology.patches.find(triangle);
        if (is_flipped == (lead[patch] >= 0)) {
            flipped.push_back(triangle);
        }
    }
    return flipped;
}

}  // namespace

Flaws findSurfaceFlaws(std::span<const Triangle> triangles) {
    Topology topology(triangles);
    const std::vector<bool> is_duplicate = findRepeatedTriangles(topology);
    std::erase_if(topology.open_edges,
                  [&](const HalfEdge& edge) { return is_duplicate[edge.triangle]; });

    Flaws flaws{findBorderLoops(topology), findFlippedTriangles(topology)};
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        if (is_duplicate[triangle]) {
            flaws.duplicates.push_back(triangle);
        }
    }
    return flaws;
}

}  // namespace kouten::detail
