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

using Tetrahedron = std::array<DifferenceVertex, 4>;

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

        for (const DifferenceVertex& vertex : start) {
            vertices_.push_back({vertex});
        }
        addFacet({0, 1, 2}, {1, 2, 3});
        addFacet({1, 0, 3}, {0, 3, 2});
        addFacet({2, 1, 3}, {0, 1, 3});
        addFacet({0, 2, 3}, {0, 2, 1});
    }

    const Facet& nearestFacet() const { return facets_[queue_.front().second]; }

    const DifferenceVertex& cornerOf(const Facet& facet) const {
        return vertices_[facet.corners[2]].vertex;
    }

    /// Takes in a vertex, unless the nearest facet does not see it.
    bool expandTo(const DifferenceVertex& vertex) {
        removeFacetsThatSee(vertex.point);
        if (removed_.empty()) {
            return false;
        }
        vertices_.push_back({vertex});
        coverHole();
        while (nearestFacet().is_removed) {
            std::ranges::pop_heap(queue_, std::greater());
            queue_.pop_back();
        }
        return true;
    }

private:
    struct Corner {
        DifferenceVertex vertex;

        /// While a hole is covered: the new facet on the edge of its rim that starts here.
        std::uint32_t cover = 0;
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

    void removeFacetsThatSee(const Vec3& point) {
        const auto remove_if_seeing = [&](std::uint32_t index) {
            Facet& facet = facets_[index];
            if (!facet.is_removed && sideOfPlane(pointsAt(facet.corners), point) > 0) {
                facet.is_removed = true;
                removed_.push_back(index);
            }
        };
        removed_.clear();
        remove_if_seeing(queue_.front().second);
        std::size_t next = 0;
        while (next < removed_.size()) {
            std::ranges::for_each(facets_[removed_[next++]].neighbours, remove_if_seeing);
        }
    }

    /// Joins each edge round the removed facets to the newest vertex.
    void coverHole() {
        const auto apex = static_cast<std::uint32_t>(vertices_.size() - 1);
        const auto first_cover = static_cast<std::uint32_t>(facets_.size());
        for (const std::uint32_t index : removed_) {
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t outside = facets_[index].neighbours[edge];
                if (facets_[outside].is_removed) {
                    continue;
                }
                const std::uint32_t from = facets_[index].corners[edge];
                const std::uint32_t to = facets_[index].corners[(edge + 1) % 3];
                const std::uint32_t cover = addFacet({from, to, apex}, {outside, 0, 0});
                std::ranges::replace(facets_[outside].neighbours, index, cover);
                vertices_[from].cover = cover;
            }
        }
        for (std::uint32_t cover = first_cover; cover < facets_.size(); ++cover) {
            const std::uint32_t next = vertices_[facets_[cover].corners[1]].cover;
            facets_[cover].neighbours[1] = next;
            facets_[next].neighbours[2] = cover;
        }
    }

    std::vector<Corner> vertices_;
    std::vector<Facet> facets_;

    /// A heap of the facets by their signed distance. Its top is never a removed one.
    std::vector<std::pair<double, std::uint32_t>> queue_;

    std::vector<std::uint32_t> removed_;
};

/// A direction square to the first `count` vertices.
Vec3 directionOutOf(const Tetrahedron& vertices, std::size_t count) {
    const Vec3 normal = count == 3
                            ? unitNormal({vertices[0].point, vertices[1].point, vertices[2].point})
                            : Vec3(0);
    return normal != Vec3(0) ? normal
                             : anyDirectionAcross(vertices[count - 1].point - vertices[0].point);
}

/// The answer if the way out is along `outward`, where the difference ends at `farthest`.
Separation leavingAlong(const Vec3& outward, const DifferenceVertex& farthest) {
    return {-glm::dot(outward, farthest.point), -outward};
}

}  // namespace

Separation expandToSurface(const Difference& difference, const Simplex& start) {
    Tetrahedron vertices{};
    std::ranges::copy(start.vertices(), vertices.begin());

    // A thin simplex has the origin on it. If the difference ends there in some direction, as a
    // flat one does, that direction is the answer. If not, it yields one more vertex.
    for (std::size_t count = start.vertices().size(); count < 4; ++count) {
        const Vec3 outward = directionOutOf(vertices, count);
        vertices[count] = difference.support(outward, vertices[0]);
        if (glm::dot(outward, vertices[count].point - vertices[0].point) <= difference.noise()) {
            return leavingAlong(outward, vertices[count]);
        }
    }

    const int side =
        sideOfPlane({vertices[0].point, vertices[1].point, vertices[2].point}, vertices[3].point);
    if (side == 0) {
        // Rounding passed a vertex that adds no volume.
        const Vec3 outward = directionOutOf(vertices, 3);
        const DifferenceVertex farthest = difference.support(outward, vertices[0]);
        Separation guess = leavingAlong(outward, farthest);
        guess.converged = -guess.distance <= 4 * difference.noise();
        return guess;
    }
    if (side > 0) {
        std::swap(vertices[0], vertices[1]);
    }

    ExpandingPolytope polytope(vertices);
    for (;;) {
        const Vec3 outward = polytope.nearestFacet().normal;
        const DifferenceVertex& corner = polytope.cornerOf(polytope.nearestFacet());
        const DifferenceVertex farthest = difference.support(outward, corner);
        if (glm::dot(outward, farthest.point - corner.point) <= difference.noise() ||
            !polytope.expandTo(farthest)) {
            return leavingAlong(outward, farthest);
        }
    }
}

}  // namespace kouten::detail::convex
