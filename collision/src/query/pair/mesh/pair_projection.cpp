// A gap along any axis at all is a lower bound on a distance, so a poor axis costs only time. The
// corners are those that the narrow phase sees, and each height has four roundings of its own.

#include "collision/src/query/pair/mesh/pair_projection.h"

#include <algorithm>

#include "collision/src/shapes/convex/convex_pair.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

struct FaceFit {
    Vec3 normal;
    std::size_t triangles = 0;
};

/// The mean normal of the triangles that lie within `band` of a plane. Only their deviations from
/// the plane's normal are summed, so that the rounding does not grow with their number.
FaceFit fitFace(const PlacedMesh& mesh, const Vec3& origin, const Vec3& normal, double band) {
    const Vec3 local_origin = mesh.placement().pointToLocal(origin);
    const Vec3 local_normal = normal * mesh.placement().linear();
    const auto is_in_band = [&](const Vec3& corner) {
        return std::abs(glm::dot(corner - local_origin, local_normal)) <= band;
    };

    Vec3 deviation(0);
    double area = 0;
    std::size_t count = 0;
    for (const Triangle& local : mesh.model().triangles.span()) {
        if (std::ranges::all_of(local, is_in_band)) {
            const Triangle corners = placedCorners(local, mesh.placement());
            const double own_area =
                glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            const Vec3 own_normal = unitNormal(corners);
            deviation +=
                ((glm::dot(own_normal, normal) < 0 ? -own_normal : own_normal) - normal) * own_area;
            area += own_area;
            ++count;
        }
    }
    return {area > 0 ? unitVector(normal + deviation / area) : normal, count};
}

bool isCoordinateAxis(const Vec3& axis) {
    return magnitudesOf(axis) == Vec3(1, 0, 0) || magnitudesOf(axis) == Vec3(0, 1, 0) ||
           magnitudesOf(axis) == Vec3(0, 0, 1);
}

}  // namespace

PairProjection::PairProjection(const PlacedMesh& a, const PlacedMesh& b, std::uint32_t in_a,
                               std::uint32_t in_b, PairGoal goal)
    : goal_(goal),
      origin_(a.triangle(in_a)[0]),
      margin_(goal == PairGoal::Nearest ? -(a.rounding() + b.rounding())
                                        : a.roundTripError() + b.roundTripError()) {
    // The rounding in a file tilts a sliver far more than its face. So the face is gathered within
    // a wide band first, and then within what six digits and what doubles leave of flatness.
    constexpr std::array kBandShares{1e-3, 1e-5, 1e-9};

    const std::size_t all = a.model().triangles.size() + b.model().triangles.size();
    FaceFit face{unitNormal(a.triangle(in_a))};
    for (const double share : kBandShares) {
        face = fitFace(a, origin_, face.normal, share * a.diagonal());
        if (face.triangles * face.triangles <= all || face.normal == Vec3(0)) {
            break;
        }
        axis_ = face.normal;
        fits_large_face_ = share < kBandShares[0];
    }
    if (!fits_large_face_) {
        axis_ = signedGapOf(a.triangle(in_a), b.triangle(in_b)).normal;
    }

    if (isCoordinateAxis(axis_)) {
        origin_ = Vec3(0);
    }

    for (const std::size_t side : {0, 1}) {
        const PlacedMesh& mesh = side == 0 ? a : b;
        projectTriangles(mesh, side);
        subtrees_[side].resize(mesh.model().bvh.block.bytes() / kCacheLine);
        projectSubtree(mesh.model().bvh, Bvh::root(), side);
    }
}

void PairProjection::Interval::include(const Interval& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    least_facing = std::min(least_facing, other.least_facing);
    greatest_facing = std::max(greatest_facing, other.greatest_facing);
}

void PairProjection::projectTriangles(const PlacedMesh& mesh, std::size_t side) {
    const std::size_t count = mesh.model().triangles.size();
    triangles_[side].reserve(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto [p, q, r] = mesh.triangle(index);
        const auto [low, high] =
            std::minmax({glm::dot(p - origin_, axis_), glm::dot(q - origin_, axis_),
                         glm::dot(r - origin_, axis_)});
        int facing = 0;
        if (goal_ == PairGoal::Contacts) {
            const bool is_along = glm::dot(glm::cross(q - p, r - p), axis_) > 0;
            facing = is_along ? mesh.outwardSide(index) : -mesh.outwardSide(index);
        }
        triangles_[side].push_back({low, high, facing, facing});
    }
}

PairProjection::Interval PairProjection::projectSubtree(const Bvh& bvh, Link link,
                                                        std::size_t side) {
    Interval all;
    if (link.isLeaf()) {
        for (const std::int32_t triangle : bvh.leaf(link).filledTriangles()) {
            all.include(triangles_[side][triangle]);
        }
    } else {
        for (const Link child : bvh.node(link).children) {
            if (!child.isEnd()) {
                all.include(projectSubtree(bvh, child, side));
            }
        }
    }
    subtrees_[side][link.index()] = all;
    return all;
}

bool PairProjection::rulesOut(const Interval& a, const Interval& b, double max_distance) const {
    if (std::max(b.low - a.high, a.low - b.high) > max_distance + margin_) {
        return true;
    }

    const double thickness = std::max(a.high, b.high) - std::min(a.low, b.low);
    if (thickness > max_distance / 2) {
        return false;
    }
    if (goal_ == PairGoal::Contacts) {
        return (a.least_facing > 0 && b.greatest_facing < 0) ||
               (b.least_facing > 0 && a.greatest_facing < 0);
    }

    // Only heights along a coordinate axis are free of rounding.
    return goal_ == PairGoal::Crossing && (max_distance > 0 || isCoordinateAxis(axis_));
}

}  // namespace kouten::detail
