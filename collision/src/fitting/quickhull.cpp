// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact signs, so that no facets need merging.
//
// Each point outside the hull is in the outside set of one facet that it sees. A step takes the
// farthest point of a set, removes the facets that it sees, and joins it to their horizon. The
// largest sets go first, which refines the hull evenly. Otherwise a coarse part could face a fine
// one, as the two rims of a cylinder do, and the horizons between them would be long.

#include "collision/src/fitting/quickhull.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "collision/src/fitting/grid_plane.h"
#include "collision/src/shapes/triangle_distance.h"

namespace kouten::detail {
namespace {

using Tetrahedron = std::array<std::uint32_t, 4>;

/// Four points that lie far apart, the last behind the first three. Empty if all are coplanar.
std::optional<Tetrahedron> initialSimplex(std::span<const Vec3> points,
                                          std::span<const std::uint32_t> candidates) {
    if (candidates.size() < 4) {
        return std::nullopt;
    }
    const auto greatest = [&](const auto& measure) {
        return std::ranges::max(candidates, {},
                                [&](std::uint32_t i) { return measure(points[i]); });
    };

    const std::uint32_t a = greatest([](const Vec3& point) { return point.x; });
    const std::uint32_t b =
        greatest([&](const Vec3& point) { return lengthSquared(point - points[a]); });
    const std::uint32_t c = greatest([&](const Vec3& point) {
        return lengthSquared(glm::cross(points[b] - points[a], point - points[a]));
    });
    const GridPlane base(points[a], points[b], points[c]);
    const std::uint32_t d =
        greatest([&](const Vec3& point) { return std::abs(base.scaledHeight(point)); });

    const double height = base.scaledHeight(points[d]);
    if (height == 0) {
        return std::nullopt;
    }
    return height < 0 ? Tetrahedron{a, b, c, d} : Tetrahedron{a, c, b, d};
}

/// Facets by the size of their outside sets, the largest first to within a factor of two.
class FacetQueue {
public:
    struct Entry {
        std::uint32_t facet;

        /// The head of its outside set. The entry is stale if that has changed.
        std::uint32_t eye;
    };

    void push(const Entry& entry, std::uint32_t set_size) {
        const std::size_t bucket = std::bit_width(set_size);
        if (bucket > 0) {
            buckets_[bucket].push_back(entry);
            top_ = std::max(top_, bucket);
        }
    }

    std::optional<Entry> pop() {
        for (; top_ > 0; --top_) {
            if (!buckets_[top_].empty()) {
                const Entry entry = buckets_[top_].back();
                buckets_[top_].pop_back();
                return entry;
            }
        }
        return std::nullopt;
    }

private:
    std::array<std::vector<Entry>, 33> buckets_;
    std::size_t top_ = 0;
};

class Quickhull {
public:
    Quickhull(std::span<const Vec3> points, double tolerance)
        : points_(points),
          tolerance_(tolerance),
          next_outside_(points.size()),
          cone_facet_from_(points.size()),
          is_deferred_(points.size()) {}

    std::vector<TriangleIndices> run(const Tetrahedron& simplex,
                                     std::span<const std::uint32_t> first,
                                     std::span<const std::uint32_t> later) {
        facets_.reserve(2 * (first.size() + later.size()));
        startWith(simplex);
        for (const std::uint32_t point : first) {
            assign(point);
        }
        for (const std::uint32_t point : later) {
            is_deferred_[point] = true;
            assign(point);
        }
        enqueueCone();
        expand();

        is_deferred_.assign(points_.size(), false);
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            queue_.push({facet, facets_[facet].outside}, countOutside(facet));
        }
        expand();
        return triangles();
    }

private:
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    struct Facet {
        /// The first is kNone while the facet is on the free list.
        TriangleIndices corners{kNone};

        /// Across the edge from each corner to the next.
        std::array<std::uint32_t, 3> neighbours{};

        /// The head of the outside set: the point to be taken next.
        std::uint32_t outside = kNone;

        /// The last search that reached this facet.
        std::uint32_t search = 0;
    };

    /// An edge of a visible facet, with the hidden facet beyond it.
    struct HorizonEdge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t hidden;
    };

    /// One of the facets that the last step made.
    struct ConeFacet {
        std::uint32_t facet;
        GridPlane plane;
        std::uint32_t outside_count = 0;

        /// Of the head of its outside set: whether it is due, and its height.
        std::pair<bool, double> priority{false, 0};
    };

    Triangle triangleOf(std::uint32_t facet) const {
        const auto& [a, b, c] = facets_[facet].corners;
        return {points_[a], points_[b], points_[c]};
    }

    GridPlane planeOf(std::uint32_t facet) const {
        const auto& [a, b, c] = facets_[facet].corners;
        return {points_[a], points_[b], points_[c]};
    }

    bool isVisible(std::uint32_t facet, const Vec3& eye) const {
        return planeOf(facet).scaledHeight(eye) > 0;
    }

    void startWith(const Tetrahedron& simplex) {
        const auto [a, b, c, d] = simplex;
        facets_.push_back({{a, b, c}, {1, 2, 3}});
        facets_.push_back({{b, a, d}, {0, 3, 2}});
        facets_.push_back({{c, b, d}, {0, 1, 3}});
        facets_.push_back({{a, c, d}, {0, 2, 1}});
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            cone_.push_back({facet, planeOf(facet)});
        }
    }

    /// Puts a point in the outside set of a facet of the cone. If it sees none, it is inside.
    void assign(std::uint32_t point) {
        // Successive points tend to lie together, so the search starts where the last one ended.
        for (std::size_t tried = 0; tried < cone_.size(); ++tried) {
            ConeFacet& owner = cone_[last_owner_];
            if (const double height = owner.plane.scaledHeight(points_[point]); height > 0) {
                const std::pair priority{!is_deferred_[point], height};
                std::uint32_t& head = facets_[owner.facet].outside;
                std::uint32_t& link = priority > owner.priority ? head : next_outside_[head];
                next_outside_[point] = std::exchange(link, point);
                owner.priority = std::max(owner.priority, priority);
                ++owner.outside_count;
                return;
            }
            last_owner_ = last_owner_ + 1 == cone_.size() ? 0 : last_owner_ + 1;
        }
    }

    std::uint32_t countOutside(std::uint32_t facet) const {
        std::uint32_t count = 0;
        for (auto point = facets_[facet].outside; point != kNone; point = next_outside_[point]) {
            ++count;
        }
        return count;
    }

    void enqueueCone() {
        for (const ConeFacet& made : cone_) {
            queue_.push({made.facet, facets_[made.facet].outside}, made.outside_count);
        }
    }

    /// Takes points until only deferred ones are left outside.
    void expand() {
        while (const auto entry = queue_.pop()) {
            auto [facet, eye] = *entry;
            if (facets_[facet].outside != eye || is_deferred_[eye]) {
                continue;
            }

            while (eye != kNone && isWithinTolerance(facet, points_[eye])) {
                eye = next_outside_[eye];
            }
            facets_[facet].outside = eye == kNone ? kNone : next_outside_[eye];
            if (eye != kNone) {
                addVertex(facet, eye);
            }
        }
    }

    /// Whether a point that sees this facet is near the hull. Being near the facets' planes is not
    /// enough, as beyond a sharp rim they stay close together. So the visible facets are searched,
    /// the nearest first.
    bool isWithinTolerance(std::uint32_t seen, const Vec3& eye) {
        ++search_;
        frontier_.assign(1, {0, seen});
        facets_[seen].search = search_;
        while (!frontier_.empty()) {
            std::ranges::pop_heap(frontier_, std::greater());
            const std::uint32_t facet = frontier_.back().second;
            frontier_.pop_back();

            const Triangle triangle = triangleOf(facet);
            if (glm::dot(planeOf(facet).unitNormal(), eye - triangle[0]) > tolerance_) {
                return false;
            }
            const double distance = nearestOnTriangle(triangle, eye).distance;
            if (distance <= tolerance_) {
                return true;
            }

            for (const std::uint32_t neighbour : facets_[facet].neighbours) {
                if (std::exchange(facets_[neighbour].search, search_) != search_ &&
                    isVisible(neighbour, eye)) {
                    frontier_.emplace_back(distance, neighbour);
                    std::ranges::push_heap(frontier_, std::greater());
                }
            }
        }
        return false;
    }

    void addVertex(std::uint32_t seen, std::uint32_t eye) {
        findHorizon(seen, points_[eye]);

        orphans_.clear();
        for (const std::uint32_t facet : visible_) {
            orphans_.push_back(facets_[facet].outside);
            facets_[facet] = {};
            free_facets_.push_back(facet);
        }

        buildCone(eye);
        for (std::uint32_t point : orphans_) {
            while (point != kNone) {
                assign(std::exchange(point, next_outside_[point]));
            }
        }
        enqueueCone();
    }

    /// Floods the facets that the eye sees, from one of them.
    void findHorizon(std::uint32_t seen, const Vec3& eye) {
        ++search_;
        horizon_.clear();
        visible_.assign(1, seen);
        facets_[seen].search = search_;
        for (std::size_t next = 0; next < visible_.size(); ++next) {
            const Facet& facet = facets_[visible_[next]];
            for (int edge = 0; edge < 3; ++edge) {
                const std::uint32_t neighbour = facet.neighbours[edge];
                if (facets_[neighbour].search == search_) {
                    continue;
                }
                if (isVisible(neighbour, eye)) {
                    facets_[neighbour].search = search_;
                    visible_.push_back(neighbour);
                } else {
                    horizon_.push_back(
                        {facet.corners[edge], facet.corners[(edge + 1) % 3], neighbour});
                }
            }
        }
    }

    std::uint32_t allocateFacet() {
        if (free_facets_.empty()) {
            facets_.emplace_back();
            return static_cast<std::uint32_t>(facets_.size() - 1);
        }
        const std::uint32_t facet = free_facets_.back();
        free_facets_.pop_back();
        return facet;
    }

    /// Joins each edge of the horizon to the eye.
    void buildCone(std::uint32_t eye) {
        for (const auto& [from, to, hidden] : horizon_) {
            const std::uint32_t facet = allocateFacet();
            facets_[facet] = {{from, to, eye}, {hidden}};
            cone_facet_from_[from] = facet;

            Facet& beyond = facets_[hidden];
            beyond.neighbours[std::ranges::find(beyond.corners, to) - beyond.corners.begin()] =
                facet;
        }

        cone_.clear();
        last_owner_ = 0;
        std::uint32_t facet = cone_facet_from_[horizon_.front().from];
        while (cone_.size() < horizon_.size()) {
            const std::uint32_t next = cone_facet_from_[facets_[facet].corners[1]];
            facets_[facet].neighbours[1] = next;
            facets_[next].neighbours[2] = facet;
            cone_.push_back({facet, planeOf(facet)});
            facet = next;
        }
    }

    std::vector<TriangleIndices> triangles() const {
        std::vector<TriangleIndices> result;
        result.reserve(facets_.size() - free_facets_.size());
        for (const Facet& facet : facets_) {
            if (facet.corners[0] != kNone) {
                result.push_back(facet.corners);
            }
        }
        return result;
    }

    std::span<const Vec3> points_;
    double tolerance_;

    // For each point: the next of its outside set, the cone's facet whose horizon edge starts at
    // it, and whether it must wait.
    std::vector<std::uint32_t> next_outside_;
    std::vector<std::uint32_t> cone_facet_from_;
    std::vector<bool> is_deferred_;

    std::vector<Facet> facets_;
    std::vector<std::uint32_t> free_facets_;
    FacetQueue queue_;

    // The state of one step, kept to save allocations.
    std::uint32_t search_ = 0;
    std::vector<std::pair<double, std::uint32_t>> frontier_;
    std::vector<std::uint32_t> visible_;
    std::vector<HorizonEdge> horizon_;
    std::vector<std::uint32_t> orphans_;
    std::vector<ConeFacet> cone_;
    std::size_t last_owner_ = 0;
};

}  // namespace

std::vector<TriangleIndices> quickhull(std::span<const Vec3> points,
                                       std::span<const std::uint32_t> first,
                                       std::span<const std::uint32_t> later, double tolerance) {
    const std::optional<Tetrahedron> simplex = initialSimplex(points, first);
    if (!simplex) {
        return {};
    }
    return Quickhull(points, tolerance).run(*simplex, first, later);
}

}  // namespace kouten::detail
