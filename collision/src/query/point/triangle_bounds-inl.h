// Bounds on the distance from a point to each triangle of a leaf, in float.
//
// The closest point is only estimated, and both bounds hold however poor the estimate is, so
// slivers need no analysis of their own. Any point of a triangle gives an upper bound. Any
// direction gives a lower one: the least that a corner lies along it.

#if defined(KOUTEN_TRIANGLE_BOUNDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_TRIANGLE_BOUNDS_INL
#undef KOUTEN_TRIANGLE_BOUNDS_INL
#else
#define KOUTEN_TRIANGLE_BOUNDS_INL
#endif

#include "collision/src/query/ray/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// A vector in each lane.
struct FloatVectors {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE FloatVectors sum(const FloatVectors& a, const FloatVectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE FloatVectors difference(const FloatVectors& a, const FloatVectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

/// from + share * step.
HWY_INLINE FloatVectors along(const FloatVectors& from, Floats share, const FloatVectors& step) {
    return {hn::MulAdd(share, step.x, from.x), hn::MulAdd(share, step.y, from.y),
            hn::MulAdd(share, step.z, from.z)};
}

HWY_INLINE Floats dot(const FloatVectors& a, const FloatVectors& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE FloatVectors cross(const FloatVectors& a, const FloatVectors& b) {
    return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z),
            hn::MulSub(a.x, b.y, a.y * b.x)};
}

HWY_INLINE FloatVectors select(FloatMask mask, const FloatVectors& yes, const FloatVectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

/// Some of a leaf's triangles, seen from the query point. Lengths are in the leaf's cells.
///
/// A quantised corner is within sqrt(3) / 2 of the true one. Either bound meets fewer than 16
/// roundings, each of at most the distance plus the leaf's diagonal, which is under 2^17. With the
/// double roundings of the frame, that stays within 1.25 + 16u * distance.
class LeafTriangles {
public:
    static constexpr float kAbsoluteError = 1.25F;
    static constexpr float kRelativeError = 16 * kFloatRoundoff;

    /// `offset` leads from the point to the leaf's origin.
    HWY_INLINE LeafTriangles(const Leaf& leaf, std::size_t first, Float4 offset) {
        const auto corner = [&](int index) HWY_ATTR {
            return FloatVectors{widen(&leaf.corners[0][index][first]),
                                widen(&leaf.corners[1][index][first]),
                                widen(&leaf.corners[2][index][first])};
        };
        const FloatVectors shift{all(offset[0]), all(offset[1]), all(offset[2])};
        a_ = sum(corner(0), shift);
        ab_ = difference(corner(1), corner(0));
        ac_ = difference(corner(2), corner(0));
    }

    /// Whether each may be within a distance, by the direction to its first corner. It rules out
    /// most triangles that are small beside that distance.
    HWY_INLINE FloatMask mayBeWithin(Floats distance) const {
        const Floats square = dot(a_, a_);
        const Floats length = hn::Sqrt(square);
        const Floats reach =
            hn::MulAdd(length, all(kRelativeError), distance + all(kAbsoluteError));
        return square + least(all(0), dot(a_, ab_), dot(a_, ac_)) <= reach * length;
    }

    struct Bounds {
        Floats lower;
        Floats upper;
    };

    HWY_INLINE Bounds distanceBounds() const {
        const Estimate on_border = nearer(nearer(onEdge(a_, ab_), onEdge(a_, ac_)),
                                          onEdge(sum(a_, ab_), difference(ac_, ab_)));

        // The barycentric coordinates of the point's projection. Edges and normals are whole
        // numbers, so a square below 1 is 0.
        const FloatVectors normal = cross(ab_, ac_);
        const Floats normal_square = dot(normal, normal);
        const Floats inverse = all(1) / hn::Max(normal_square, all(1));
        const FloatVectors sideways = cross(normal, a_);
        const Floats u = dot(sideways, ac_) * hn::Neg(inverse);
        const Floats v = dot(sideways, ab_) * inverse;
        const FloatMask is_over_face =
            hn::And(least(u, v, all(1) - u - v) >= all(0), normal_square > all(0));
        const FloatVectors on_face = along(along(a_, u, ab_), v, ac_);

        const Floats distance = hn::Sqrt(hn::IfThenElse(
            is_over_face, hn::Min(dot(on_face, on_face), on_border.square), on_border.square));
        const Floats error = hn::MulAdd(distance, all(kRelativeError), all(kAbsoluteError));

        // Near a face, its normal is a far better direction than that to the estimate.
        const Floats side = hn::CopySign(all(1), dot(normal, a_));
        const FloatVectors direction = select(
            is_over_face, {normal.x * side, normal.y * side, normal.z * side}, on_border.point);
        const Floats length = hn::Sqrt(
            hn::Max(hn::IfThenElse(is_over_face, normal_square, on_border.square), all(1)));
        const Floats height =
            dot(direction, a_) + least(all(0), dot(direction, ab_), dot(direction, ac_));
        return {height / length - error, distance + error};
    }

private:
    struct Estimate {
        FloatVectors point;
        Floats square;
    };

    static HWY_INLINE Estimate onEdge(const FloatVectors& from, const FloatVectors& edge) {
        const Floats share = hn::Neg(dot(from, edge)) / hn::Max(dot(edge, edge), all(1));
        const FloatVectors point = along(from, hn::Min(hn::Max(share, all(0)), all(1)), edge);
        return {point, dot(point, point)};
    }

    static HWY_INLINE Estimate nearer(const Estimate& a, const Estimate& b) {
        return {select(a.square < b.square, a.point, b.point), hn::Min(a.square, b.square)};
    }

    FloatVectors a_;
    FloatVectors ab_;
    FloatVectors ac_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
