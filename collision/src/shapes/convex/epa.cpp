#include "collision/src/shapes/convex/epa.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "collision/src/shapes/convex/directions.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail::convex {
namespace {

using Tetrahedron = std::array<SupportPoint, 4>;

/// A convex polytope of triangles that knows which face's plane is nearest to the origin.
class ExpandingPolytope {
public:
    struct Facet {
        TriangleIndices corners;

        /// Neighbour i lies across the edge that starts at corner i.
        std::array<std::uint32_t, 3> neighbours;

        Vec3 normal;
        bool is_removed = false;
    };

    /// The last vertex must lie behind the first three.
    explicit ExpandingPolytope(const Tetrahedron& start) {
        // Enough for most pairs, so that the lists seldom grow.
        constexpr std::size_t kUsualFacets = 64;
        vertices_.reserve(kUsualFacets / 4);
        facets_.reserve(kUsualFacets);
        queue_.reserve(kUsualFacets);
        removed_.reserve(kUsualFacets / 4);

        for (const SupportPoint& vertex : start) {
            vertices_.push_back({vertex});
        }
        addFacet({0, 1, 2}, {1, 2, 3});
        addFacet({1, 0, 3}, {0, 3, 2});
        addFacet({2, 1, 3}, {0, 1, 3});
        addFacet({0, 2, 3}, {0, 2, 1});
    }

    const Facet& nearestFacet() const { return facets_[queue_.front().second]; }

    const SupportPoint& cornerOf(const Facet& facet) const {
        return vertices_[facet.corners[2]].vertex;
    }

    /// Takes in a vertex, unless the nearest facet is not visible from it.
    bool expandTo(const SupportPoint& vertex) {
        removeVisibleFacets(vertex.point);
        if (removed_.empty()) {
            return false;
        }
        vertices_.push_back({vertex});
        fillHorizon();
        while (nearestFacet().is_removed) {
            std::ranges::pop_heap(queue_, std::greater());
            queue_.pop_back();
        }
        return true;
    }

private:
    struct Corner {
        SupportPoint vertex;

        /// The newest facet on the horizon edge that starts here.
        std::uint32_t new_facet = 0;
    };

    Triangle pointsAt(const TriangleIndices& corners) const {
        return {vertices_[corners[0]].vertex.point, vertices_[corners[1]].vertex.point,
                vertices_[corners[2]].vertex.point};
    }

    std::uint32_t addFacet(const TriangleIndices& corners,
                           const std::array<std::uint32_t, 3>& neighbours) {
        const auto index = static_cast<std::uint32_t>(facets_.size());
        const Triangle points = pointsAt(corners);
        const Vec3 normal = unitNormal(points);
        facets_.push_back({corners, neighbours, normal});
        queue_.emplace_back(glm::dot(normal, points[2]), index);
        std::ranges::push_heap(queue_, std::greater());
        return index;
    }

    void removeVisibleFacets(const Vec3& point) {
        const auto remove_if_visible = [&](std::uint32_t index) {
            Facet& facet = facets_[index];
            if (!facet.is_removed && sideOfPlane(pointsAt(facet.corners), point) > 0) {
                facet.is_removed = true;
                removed_.push_back(index);
            }
        };
        removed_.clear();
        remove_if_visible(queue_.front().second);
        std::size_t next = 0;
        while (next < removed_.size()) {
            std::ranges::for_each(facets_[removed_[next++]].neighbours, remove_if_visible);
        }
    }

    /// Joins each edge of the horizon, round the removed facets, to the newest vertex.
    void fillHorizon() {
        const auto apex = static_cast<std::uint32_t>(vertices_.size() - 1);
        const auto first_new = static_cast<std::uint32_t>(facets_.size());
        for (const std::uint32_t index : removed_) {
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t outside = facets_[index].neighbours[edge];
                if (facets_[outside].is_removed) {
                    continue;
                }
                const std::uint32_t from = facets_[index].corners[edge];
                const std::uint32_t to = facets_[index].corners[(edge + 1) % 3];
                const std::uint32_t new_facet = addFacet({from, to, apex}, {outside, 0, 0});
                std::ranges::replace(facets_[outside].neighbours, index, new_facet);
                vertices_[from].new_facet = new_facet;
            }
        }
        for (std::uint32_t new_facet = first_new; new_facet < facets_.size(); ++new_facet) {
            const std::uint32_t next = vertices_[facets_[new_facet].corners[1]].new_facet;
            facets_[new_facet].neighbours[1] = next;
            facets_[next].neighbours[2] = new_facet;
        }
    }

    std::vector<Corner> vertices_;
    std::vector<Facet> facets_;

    /// A heap of the facets by their signed distance. Its top is never a removed one.
    std::vector<std::pair<double, std::uint32_t>> queue_;

    std::vector<std::uint32_t> removed_;
};

/// A direction perpendicular to the first `count` vertices.
Vec3 directionOutOf(const Tetrahedron& vertices, std::size_t count) {
    const Vec3 normal = count == 3
                            ? unitNormal({vertices[0].point, vertices[1].point, vertices[2].point})
                            : Vec3(0);
    return normal != Vec3(0) ? normal
                             : anyPerpendicular(vertices[count - 1].point - vertices[0].point);
}

/// The result if the least penetration is along `outward`, where the difference ends at `farthest`.
Separation penetrationAlong(const Vec3& outward, const SupportPoint& farthest) {
    return {-glm::dot(outward, farthest.point), -outward};
}

}  // namespace

Separation runEpa(const MinkowskiDifference& difference, const Simplex& start) {
    Tetrahedron vertices{};
    std::ranges::copy(start.vertices(), vertices.begin());

    // A thin simplex has the origin on it. If the difference ends there in some direction, as a
    // flat one does, that direction is the result. If not, it yields one more vertex.
    for (std::size_t count = start.vertices().size(); count < 4; ++count) {
        const Vec3 outward = directionOutOf(vertices, count);
        vertices[count] = difference.support(outward, vertices[0]);
        if (glm::dot(outward, vertices[count].point - vertices[0].point) <= difference.noise()) {
            return penetrationAlong(outward, vertices[count]);
        }
    }

    const int side =
        sideOfPlane({vertices[0].point, vertices[1].point, vertices[2].point}, vertices[3].point);
    if (side == 0) {
        // Rounding passed a vertex that adds no volume.
        const Vec3 outward = directionOutOf(vertices, 3);
        const SupportPoint farthest = difference.support(outward, vertices[0]);
        Separation guess = penetrationAlong(outward, farthest);
        guess.converged = -guess.distance <= 4 * difference.noise();
        return guess;
    }
    if (side > 0) {
        std::swap(vertices[0], vertices[1]);
    }

    ExpandingPolytope polytope(vertices);
    for (;;) {
        const Vec3 outward = polytope.nearestFacet().normal;
        const SupportPoint& corner = polytope.cornerOf(polytope.nearestFacet());
        const SupportPoint farthest = difference.support(outward, corner);
        if (glm::dot(outward, farthest.point - corner.point) <= difference.noise() ||
            !polytope.expandTo(farthest)) {
            return penetrationAlong(outward, farthest);
        }
    }
}

}  // namespace kouten::detail::convex
