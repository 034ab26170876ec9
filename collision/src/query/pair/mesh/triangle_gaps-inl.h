// The triangles of one leaf against those of another, on axes of their own.
//
// A gap along any axis at all is a lower bound on a distance. Only the corners must be allowed for,
// and the four roundings that a projection adds.

#if defined(KOUTEN_TRIANGLE_GAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_TRIANGLE_GAPS_INL
#undef KOUTEN_TRIANGLE_GAPS_INL
#else
#define KOUTEN_TRIANGLE_GAPS_INL
#endif

#include "collision/src/query/pair/mesh/leaf_gaps-inl.h"
#include "core/src/platform/compiler.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

using Triangles = Triple<Points>;

HWY_INLINE Triple<Points> edgesOf(const Triangles& corners) {
    return {corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
}

struct TrianglesWithAxes {
    Triangles corners;
    Points normal;
    Points longest_edge;
};

/// A leaf's triangles as they are placed.
class PlacedLeaf {
public:
    /// In pair space, by the quantised corners, which are at hand.
    PlacedLeaf(const PairSide& side, const Leaf& leaf) : leaf_(leaf) {
        const double cell = 1.0 / leaf.cells_per_unit;
        const Mat3 per_cell = side.to_pair * cell;
        const Points origin = every(side.to_pair * originOf(leaf) + side.origin);
        corner_error_ = cell / 2 * (side.steps.x + side.steps.y + side.steps.z);
        for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
            storeTriangles({origin + per_cell * latticePoints(leaf, 0, first),
                            origin + per_cell * latticePoints(leaf, 1, first),
                            origin + per_cell * latticePoints(leaf, 2, first)},
                           first);
        }
    }

    /// In the world less an origin, by the corners that the narrow phase sees. Only these tell
    /// slivers apart, and surfaces that run parallel.
    PlacedLeaf(const PlacedMesh& mesh, const Leaf& leaf, const Vec3& origin) : leaf_(leaf) {
        for (std::size_t lane = 0; lane < kWidth; ++lane) {
            const Triangle& local = mesh.model().triangles[std::max(leaf.triangles[lane], 0)];
            for (std::size_t corner = 0; corner < 3; ++corner) {
                rows_[corner][0][lane] = local[corner].x;
                rows_[corner][1][lane] = local[corner].y;
                rows_[corner][2][lane] = local[corner].z;
            }
        }

        const Placement& placement = mesh.placement();
        for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
            Triangles corners;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                corners[corner] = placement.linear() * loadRow(corner, first) +
                                  every(placement.translation()) - every(origin);
            }
            storeTriangles(corners, first);
        }
    }

    /// How far quantising may have moved a corner.
    double cornerError() const { return corner_error_; }

    std::uint32_t triangleIn(std::size_t lane) const { return leaf_.triangles[lane]; }

    HWY_INLINE TrianglesWithAxes trianglesFrom(std::size_t first) const {
        return {{loadRow(0, first), loadRow(1, first), loadRow(2, first)},
                loadRow(kNormal, first),
                loadRow(kLongestEdge, first)};
    }

    /// The triangle of one lane, in every lane.
    HWY_INLINE TrianglesWithAxes everyTriangle(std::size_t lane) const {
        const auto spread = [&](std::size_t row) HWY_ATTR {
            return every(Vec3(rows_[row][0][lane], rows_[row][1][lane], rows_[row][2][lane]));
        };
        return {{spread(0), spread(1), spread(2)}, spread(kNormal), spread(kLongestEdge)};
    }

private:
    /// The rows that follow the corners.
    static constexpr std::size_t kNormal = 3;
    static constexpr std::size_t kLongestEdge = 4;

    static HWY_INLINE void putLongerFirst(Points& a, Points& b) {
        const auto is_in_order = dot(a, a) > dot(b, b);
        const auto either = [&](const Points& yes, const Points& no) HWY_ATTR {
            return Points{hn::IfThenElse(is_in_order, yes.x, no.x),
                          hn::IfThenElse(is_in_order, yes.y, no.y),
                          hn::IfThenElse(is_in_order, yes.z, no.z)};
        };
        const Points longer = either(a, b);
        b = either(b, a);
        a = longer;
    }

    HWY_INLINE void storeTriangles(const Triangles& corners, std::size_t first) {
        storeRow(corners[0], 0, first);
        storeRow(corners[1], 1, first);
        storeRow(corners[2], 2, first);

        // The two long edges of a needle would give a normal with few digits.
        Triple<Points> edges = edgesOf(corners);
        putLongerFirst(edges[0], edges[1]);
        putLongerFirst(edges[0], edges[2]);
        storeRow(cross(edges[1], edges[2]), kNormal, first);
        storeRow(edges[0], kLongestEdge, first);
    }

    HWY_INLINE Points loadRow(std::size_t row, std::size_t first) const {
        const auto& [x, y, z] = rows_[row];
        return {hn::Load(kDoubles, &x[first]), hn::Load(kDoubles, &y[first]),
                hn::Load(kDoubles, &z[first])};
    }

    HWY_INLINE void storeRow(const Points& points, std::size_t row, std::size_t first) {
        auto& [x, y, z] = rows_[row];
        hn::Store(points.x, kDoubles, &x[first]);
        hn::Store(points.y, kDoubles, &y[first]);
        hn::Store(points.z, kDoubles, &z[first]);
    }

    const Leaf& leaf_;
    double corner_error_ = 0;
    std::array<Triple<EightDoubles>, 5> rows_;
};

/// A bit for each lane in which the triangles are no more than `reach` apart along the axis.
HWY_INLINE std::uint32_t nearAlong(const Points& axis, const Triangles& a, const Triangles& b,
                                   double reach) {
    const Triple<Doubles> on_a{dot(axis, a[0]), dot(axis, a[1]), dot(axis, a[2])};
    const Triple<Doubles> on_b{dot(axis, b[0]), dot(axis, b[1]), dot(axis, b[2])};
    const Doubles b_ahead =
        hn::Min(hn::Min(on_b[0], on_b[1]), on_b[2]) - hn::Max(hn::Max(on_a[0], on_a[1]), on_a[2]);
    const Doubles a_ahead =
        hn::Min(hn::Min(on_a[0], on_a[1]), on_a[2]) - hn::Max(hn::Max(on_b[0], on_b[1]), on_b[2]);
    const Doubles allowed = every(reach) * lengthFrom(dot(axis, axis));
    return bitsOf(kDoubles, hn::Not(hn::Max(b_ahead, a_ahead) > allowed));
}

/// Those of the `lanes` that no axis rules out. The likeliest come first: the line between the
/// centroids, the normals, the axes between slivers side by side, and those across two edges.
HWY_INLINE std::uint32_t nearTriangles(const TrianglesWithAxes& a, const TrianglesWithAxes& b,
                                       double reach, std::uint32_t lanes) {
    const auto some_are_near = [&](const Points& axis) HWY_ATTR KOUTEN_ALWAYS_INLINE {
        lanes &= nearAlong(axis, a.corners, b.corners, reach);
        return lanes != 0;
    };
    const Points line =
        (b.corners[0] + b.corners[1] + b.corners[2]) - (a.corners[0] + a.corners[1] + a.corners[2]);
    if (!some_are_near(line) || !some_are_near(a.normal) || !some_are_near(b.normal) ||
        !some_are_near(cross(a.longest_edge, cross(line, a.longest_edge))) ||
        !some_are_near(cross(b.longest_edge, cross(line, b.longest_edge)))) {
        return 0;
    }

    const Triple<Points> edges_of_b = edgesOf(b.corners);
    for (const Points& edge : edgesOf(a.corners)) {
        if (!some_are_near(cross(edge, edges_of_b[0])) ||
            !some_are_near(cross(edge, edges_of_b[1])) ||
            !some_are_near(cross(edge, edges_of_b[2]))) {
            return 0;
        }
    }
    return lanes;
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
