#include "collision/src/query/solid/holes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

#include "core/src/geometry/polygon/triangulation.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

// How near to a hole's plane its own rim must keep to be flat, and another's to be level with it,
// as shares of its width.
constexpr double kFlatLoopShare = 0.05;
constexpr double kSamePlaneShare = 1e-3;

/// Calls `visit(half_edges)` for each loop of a rim. None passes a vertex twice.
template <typename Visit>
void forEachLoop(std::span<HalfEdge> rim, const Visit& visit) {
    std::ranges::sort(rim, {}, [](const HalfEdge& edge) {
        return std::tuple(edge.from(), edge.to(), std::uint32_t{edge.triangle});
    });

    // A vertex goes by the index of the first edge that leaves it.
    struct RimVertex {
        std::uint32_t edges_taken = 0;
        bool is_on_path = false;
    };

    std::vector<RimVertex> vertices(rim.size());
    const auto index_of = [&](std::uint32_t vertex) {
        return std::ranges::lower_bound(rim, vertex, {}, &HalfEdge::from) - rim.begin();
    };

    std::vector<HalfEdge> path;
    for (const HalfEdge& start : rim) {
        for (std::uint32_t vertex = start.from();;) {
            const std::size_t index = index_of(vertex);
            if (vertices[index].is_on_path) {
                auto first = path.end();
                do {
                    vertices[index_of((--first)->from())].is_on_path = false;
                } while (first->from() != vertex);
                visit(std::span<const HalfEdge>(first, path.end()));
                path.erase(first, path.end());
            }

            const std::size_t next = index + vertices[index].edges_taken;
            if (next == rim.size() || rim[next].from() != vertex) {
                break;
            }
            ++vertices[index].edges_taken;
            vertices[index].is_on_path = true;
            path.push_back(rim[next]);
            vertex = rim[next].to();
        }
    }
}

/// Cuts off the corner with the shortest diagonal, again and again, which keeps near a bent loop.
std::vector<TriangleIndices> clipShortestEars(std::span<const Vec3> loop) {
    const auto count = static_cast<std::uint32_t>(loop.size());
    std::vector<std::uint32_t> before(count);
    std::vector<std::uint32_t> after(count);
    std::vector<double> diagonals(count);

    using Ear = std::pair<double, std::uint32_t>;
    std::priority_queue<Ear, std::vector<Ear>, std::greater<>> ears;
    const auto offer = [&](std::uint32_t corner) {
        diagonals[corner] = lengthSquared(loop[after[corner]] - loop[before[corner]]);
        ears.emplace(diagonals[corner], corner);
    };
    for (std::uint32_t corner = 0; corner < count; ++corner) {
        before[corner] = (corner + count - 1) % count;
        after[corner] = (corner + 1) % count;
        offer(corner);
    }

    std::vector<TriangleIndices> triangles;
    while (triangles.size() + 2 < count) {
        const auto [diagonal, corner] = ears.top();
        ears.pop();
        if (diagonal == diagonals[corner]) {
            triangles.push_back({before[corner], corner, after[corner]});
            diagonals[corner] = -1;
            after[before[corner]] = after[corner];
            before[after[corner]] = before[corner];
            offer(before[corner]);
            offer(after[corner]);
        }
    }
    return triangles;
}

struct Hole {
    Vec3 corner;

    /// The unit normal of its cap, or zero.
    Vec3 normal;

    double area;

    bool hasInPlane(const Vec3& point, double share) const {
        return std::abs(glm::dot(point - corner, normal)) <= share * std::sqrt(area);
    }
};

Hole capLoop(std::span<const Vec3> loop, std::vector<Triangle>& cap) {
    Vec3 sum(0);
    for (std::size_t corner = 2; corner < loop.size(); ++corner) {
        sum += areaVector({loop[0], loop[corner - 1], loop[corner]});
    }
    Hole hole{loop[0], sum == Vec3(0) ? sum : unitVector(sum), glm::length(sum) / 2};

    std::vector<TriangleIndices> triangles;
    if (!std::ranges::all_of(
            loop, [&](const Vec3& point) { return hole.hasInPlane(point, kFlatLoopShare); }) ||
        triangulate(loop, triangles) != Outline::Sound) {
        triangles = clipShortestEars(loop);
    }

    hole.area = 0;
    for (const auto& [a, b, c] : triangles) {
        cap.push_back({loop[a], loop[b], loop[c]});
        hole.area += glm::length(areaVector(cap.back())) / 2;
    }
    return hole;
}

/// A hole that lies within the largest and faces the other way is an island in it: the two are the
/// rims of one missing ring.
double openArea(std::span<const Hole> holes) {
    const Hole& largest = *std::ranges::max_element(holes, {}, &Hole::area);
    double area = 0;
    for (const Hole& hole : holes) {
        const bool is_island = glm::dot(hole.normal, largest.normal) < -0.99 &&
                               largest.hasInPlane(hole.corner, kSamePlaneShare);
        area += is_island ? -hole.area : hole.area;
    }
    return std::abs(area);
}

}  // namespace

Caps capHoles(Topology& topology, std::span<HalfEdge> rim) {
    for (HalfEdge& edge : rim) {
        edge.ascends = edge.ascends != topology.patches.find(edge.triangle).is_flipped;
    }

    Caps caps;
    std::vector<Hole> holes;
    std::vector<Vec3> loop;
    double rim_length = 0;

    forEachLoop(rim, [&](std::span<const HalfEdge> edges) {
        if (edges.size() < 3) {
            return;
        }
        loop.clear();
        for (const HalfEdge& edge : edges) {
            loop.push_back(topology.position(edge.from()));
        }
        std::ranges::reverse(loop);
        const Hole& hole = holes.emplace_back(capLoop(loop, caps.triangles));
        const std::size_t walled =
            std::ranges::count_if(edges, [](const HalfEdge& edge) { return edge.is_at_junction; });
        if (edges.size() > 3 && 2 * walled <= edges.size()) {
            caps.largest_area = std::max(caps.largest_area, hole.area);
        }

        double rise = 0;
        for (const HalfEdge& edge : edges) {
            const Vec3 along = topology.position(edge.to()) - topology.position(edge.from());
            const Vec3 normal = areaVector(topology.triangles[edge.triangle]);
            const double side = topology.patches.find(edge.triangle).is_flipped ? -1 : 1;
            if (normal != Vec3(0)) {
                rise += side * glm::dot(glm::cross(unitVector(normal), along), hole.normal);
                rim_length += glm::length(along);
            }
        }
        caps.steepness += std::abs(rise);
    });

    if (rim_length > 0) {
        caps.area = openArea(holes);
        caps.steepness /= rim_length;
    }
    return caps;
}

}  // namespace kouten::detail
