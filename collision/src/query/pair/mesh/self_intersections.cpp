// Which triangles of one mesh pass through each other, by exact signs.

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include <kouten/collision/flaws.h>

#include "collision/src/query/pair/mesh/fans.h"
#include "collision/src/query/solid/surface_flaws.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {
namespace {

/// A triangle against the plane of another, turned so that its first corner is alone on its side.
struct PlaneCut {
    Triangle corners;
    int side;

    /// Whether the other two lie in the plane, and not beyond it.
    bool is_along_edge;
};

/// Nothing if the plane takes no segment out of the triangle.
std::optional<PlaneCut> cutByPlane(const Triangle& triangle, const Triangle& plane) {
    std::array<int, 3> sides{};
    for (int corner = 0; corner < 3; ++corner) {
        const bool is_shared = std::ranges::find(plane, triangle[corner]) != plane.end();
        sides[corner] = is_shared ? 0 : sideOfPlane(plane, triangle[corner]);
    }
    for (int apex = 0; apex < 3; ++apex) {
        const int second = (apex + 1) % 3;
        const int third = (apex + 2) % 3;
        if (sides[apex] != 0 && sides[second] != sides[apex] && sides[third] != sides[apex]) {
            return PlaneCut{{triangle[apex], triangle[second], triangle[third]},
                            sides[apex],
                            sides[second] == 0 && sides[third] == 0};
        }
    }
    return std::nullopt;
}

/// Whether the two segments, which lie on the line where the planes meet, share more than a point.
/// With each apex in front of the other plane, one sign orders each pair of ends (Guigue and
/// Devillers).
bool doCutsOverlap(PlaneCut a, PlaneCut b) {
    if (a.side < 0) {
        std::swap(b.corners[1], b.corners[2]);
    }
    if (b.side < 0) {
        std::swap(a.corners[1], a.corners[2]);
    }
    const auto is_behind = [](const Triangle& plane, const Vec3& point) {
        return point != plane[1] && sideOfPlane(plane, point) < 0;
    };
    return is_behind({a.corners[0], a.corners[1], b.corners[0]}, b.corners[1]) &&
           is_behind({b.corners[0], a.corners[2], a.corners[0]}, b.corners[2]);
}

class SelfIntersections {
public:
    explicit SelfIntersections(std::span<const Triangle> triangles) : triangles_(triangles) {}

    void test(std::uint32_t first, std::uint32_t second) {
        const Triangle& a = triangles_[first];
        const Triangle& b = triangles_[second];
        const auto is_shared = [&](const Vec3& corner) {
            return std::ranges::find(b, corner) != b.end();
        };
        if (std::ranges::count_if(a, is_shared) >= 2) {
            return;
        }
        const std::optional<PlaneCut> cut_a = cutByPlane(a, b);
        const std::optional<PlaneCut> cut_b = cut_a ? cutByPlane(b, a) : std::nullopt;
        if (!cut_a || !cut_b || (cut_a->is_along_edge && cut_b->is_along_edge) ||
            !doCutsOverlap(*cut_a, *cut_b)) {
            return;
        }
        if (cut_a->is_along_edge) {
            addEdgeInFace(first, *cut_a, second);
        } else if (cut_b->is_along_edge) {
            addEdgeInFace(second, *cut_b, first);
        } else {
            pairs_.push_back({first, second});
        }
    }

    std::vector<std::array<std::uint32_t, 2>> take() {
        // A surface also passes through a face where its triangles leave an edge in it both ways.
        for (const auto& [place, sides] : edges_in_faces_) {
            const std::uint32_t face = std::get<0>(place);
            for (std::size_t side = 0; side < 2 && !sides[0].empty() && !sides[1].empty(); ++side) {
                for (const std::uint32_t triangle : sides[side]) {
                    pairs_.push_back({std::min(face, triangle), std::max(face, triangle)});
                }
            }
        }
        std::ranges::sort(pairs_);
        pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
        return std::move(pairs_);
    }

private:
    using EdgeInFace = std::tuple<std::uint32_t, std::array<double, 6>>;

    void addEdgeInFace(std::uint32_t triangle, const PlaneCut& cut, std::uint32_t face) {
        const auto [p, q] = std::minmax(cut.corners[1], cut.corners[2], isPointBefore);
        edges_in_faces_[{face, {p.x, p.y, p.z, q.x, q.y, q.z}}][cut.side > 0 ? 1 : 0].push_back(
            triangle);
    }

    std::span<const Triangle> triangles_;
    std::vector<std::array<std::uint32_t, 2>> pairs_;

    /// The triangles behind the face, and those in front.
    std::map<EdgeInFace, std::array<std::vector<std::uint32_t>, 2>> edges_in_faces_;
};

}  // namespace
}  // namespace detail

Flaws getFlaws(const Collider& model) {
    const DefaultFloatMode float_mode;
    Flaws flaws = detail::findSurfaceFlaws(model.triangles());
    const auto counts = [&](std::uint32_t triangle) {
        return !std::ranges::binary_search(flaws.duplicates, triangle);
    };

    const Placed<Collider> placed(model);
    const detail::PlacedMesh mesh(placed);
    detail::SelfIntersections intersections(model.triangles());
    const auto test = [&](std::uint32_t first, std::uint32_t second) {
        if (first != second && counts(first) && counts(second)) {
            intersections.test(std::min(first, second), std::max(first, second));
        }
    };
    const detail::Fans fans(mesh.model());
    fans.visitPairsWithin(test);
    visitOwnPairs(mesh, fans.fanOfSubtree(), [&](std::uint32_t first, std::uint32_t second) {
        if (!fans.areInOneFan(first, second)) {
            test(first, second);
        }
    });
    flaws.self_intersections = intersections.take();
    return flaws;
}

}  // namespace kouten
