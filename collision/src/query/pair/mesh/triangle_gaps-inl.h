// The triangles of one leaf against those of another, by their own corners in double. Quantised
// corners cannot tell slivers apart, nor surfaces that run parallel.
//
// As ever, any axis gives a lower bound. The corners are placed as the narrow phase places them,
// and a projection adds four roundings of their distance from the first.

#if defined(KOUTEN_TRIANGLE_GAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_TRIANGLE_GAPS_INL
#undef KOUTEN_TRIANGLE_GAPS_INL
#else
#define KOUTEN_TRIANGLE_GAPS_INL
#endif

#include "collision/src/query/pair/mesh/leaf_gaps-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

struct TrianglesWithAxes {
    Triangles corners;
    Points normal;
    Points longest_edge;
};

/// A leaf's triangles in the world, less an origin.
class UnquantisedLeaf {
public:
    UnquantisedLeaf(const PlacedMesh& mesh, const Leaf& leaf, const Vec3& origin) : leaf_(leaf) {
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
                storeRow(corners[corner], corner, first);
            }
            storeRow(normalsOf(corners), kNormal, first);
            storeRow(longer(longer(corners[1] - corners[0], corners[2] - corners[1]),
                            corners[0] - corners[2]),
                     kLongestEdge, first);
        }
    }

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

    static HWY_INLINE Points longer(const Points& a, const Points& b) {
        const auto is_a = dot(a, a) > dot(b, b);
        return {hn::IfThenElse(is_a, a.x, b.x), hn::IfThenElse(is_a, a.y, b.y),
                hn::IfThenElse(is_a, a.z, b.z)};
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
    std::array<Triple<EightDoubles>, 5> rows_;
};

/// Those of the `lanes` that no axis rules out. After the normals and the line between the
/// centroids come the axes for slivers that cross, and for those that lie side by side.
HWY_INLINE std::uint32_t nearTriangles(const TrianglesWithAxes& a, const TrianglesWithAxes& b,
                                       double reach, std::uint32_t lanes) {
    const auto near_along = [&](const Points& axis)
                                HWY_ATTR { return nearAlong(axis, a.corners, b.corners, reach); };
    lanes &= near_along(a.normal) & near_along(b.normal);
    if (lanes == 0) {
        return 0;
    }

    const Points line =
        (b.corners[0] + b.corners[1] + b.corners[2]) - (a.corners[0] + a.corners[1] + a.corners[2]);
    lanes &= near_along(line) & near_along(cross(a.longest_edge, b.longest_edge));
    if (lanes == 0) {
        return 0;
    }
    return lanes & near_along(cross(a.longest_edge, cross(line, a.longest_edge))) &
           near_along(cross(b.longest_edge, cross(line, b.longest_edge)));
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
