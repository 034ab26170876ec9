#include "collision/src/query/pair/mesh/triangle_crossing.h"

#include <cmath>
#include <utility>

#include "core/src/geometry/exact_number.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// The sign of a vector's dot product with (e, e^2, e^3).
int perturbedSign(const ExactVector& v) {
    if (v.x.sign() != 0) {
        return v.x.sign();
    }
    return v.y.sign() != 0 ? v.y.sign() : v.z.sign();
}

/// One triangle's edges against the other's face. `perturbation` is 1 if the edges are B's, which
/// are moved forward, and -1 if they are A's, which amounts to moving them back.
class EdgesThroughFace {
public:
    EdgesThroughFace(const Triangle& edges, const Triangle& face, int perturbation)
        : edges_(edges), face_(face), perturbation_(perturbation) {
        for (int corner = 0; corner < 3; ++corner) {
            const int side = sideOfPlane(face, edges[corner]);
            sides_[corner] = side != 0 ? side : perturbation * perturbedSign(exactNormal(face));
        }
    }

    bool reachAcross() const { return sides_[0] != sides_[1] || sides_[1] != sides_[2]; }

    /// Where an edge pierces the face on its way from one side to the other, if one does.
    std::optional<Vec3> piercingFrom(int side) const {
        for (int corner = 0; corner < 3; ++corner) {
            const int next = (corner + 1) % 3;
            if (sides_[corner] == side && sides_[next] == -side &&
                passesWithin(edges_[corner], edges_[next])) {
                return pointOnPlane(edges_[corner], edges_[next]);
            }
        }
        return std::nullopt;
    }

private:
    /// Which way the line from p to q passes the face's edge from r to s.
    int windingRound(const Vec3& p, const Vec3& q, const Vec3& r, const Vec3& s) const {
        const int sign = sideOfPlane({p, q, r}, s);
        return sign != 0 ? sign
                         : perturbation_ *
                               perturbedSign(cross(exactDifference(q, p), exactDifference(s, r)));
    }

    bool passesWithin(const Vec3& p, const Vec3& q) const {
        const int winding = windingRound(p, q, face_[0], face_[1]);
        return windingRound(p, q, face_[1], face_[2]) == winding &&
               windingRound(p, q, face_[2], face_[0]) == winding;
    }

    /// The heights are exact, so the point is right to rounding however shallow the edge is.
    Vec3 pointOnPlane(Vec3 p, Vec3 q) const {
        if (isPointBefore(q, p)) {
            std::swap(p, q);
        }
        const ExactVector normal = exactNormal(face_);
        const auto height = dot(normal, exactDifference(p, face_[0])).approximate();
        const auto drop = dot(normal, exactDifference(p, q)).approximate();
        const double share = std::ldexp(height.high / drop.high, height.exponent - drop.exponent);
        return (share == 1 ? q : p + (q - p) * share) + 0.0;
    }

    const Triangle& edges_;
    const Triangle& face_;
    int perturbation_;
    std::array<int, 3> sides_{};
};

}  // namespace

std::optional<std::array<Vec3, 2>> crossingOf(const Triangle& a, const Triangle& b) {
    const EdgesThroughFace edges_of_a(a, b, -1);
    if (!edges_of_a.reachAcross()) {
        return std::nullopt;
    }
    const EdgesThroughFace edges_of_b(b, a, 1);

    // The segment starts where an edge of A comes out of B's front, or one of B goes into A's.
    const auto end = [&](int side_of_b) {
        const std::optional<Vec3> point = edges_of_a.piercingFrom(side_of_b);
        return point ? point : edges_of_b.piercingFrom(-side_of_b);
    };
    const std::optional<Vec3> from = end(-1);
    const std::optional<Vec3> to = from ? end(1) : std::nullopt;
    if (!to) {
        return std::nullopt;
    }
    return std::array{*from, *to};
}

}  // namespace kouten::detail
