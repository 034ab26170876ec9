#include "collision/src/shapes/convex/simplex.h"

#include "collision/src/shapes/convex/directions.h"
#include "core/src/geometry/predicates.h"

// A new vertex is nearer than the old ones allowed, so it has a share in the new nearest point.
// That point is therefore also the nearest of the infinite cone from the new vertex, the apex,
// through the old ones, and only the cone's edges and sides need be tried.

namespace kouten::detail::convex {
namespace {

/// Whether an edge draws nearer to the origin as it leaves the apex.
bool leadsNearer(const Vec3& apex, const Vec3& end) {
    return glm::dot(apex, end - apex) < 0;
}

/// The feature of a flat cone that is nearest to the origin.
enum class VoronoiRegion { Apex, FirstEdge, SecondEdge, Side };

/// `normal` is that of the triangle of the three points.
VoronoiRegion voronoiRegionOf(const Vec3& apex, const Vec3& first, const Vec3& second,
                              const Vec3& normal) {
    const bool first_leads = leadsNearer(apex, first);
    const bool second_leads = leadsNearer(apex, second);
    if (first_leads && glm::dot(momentOf(apex, first), normal) <= 0) {
        return VoronoiRegion::FirstEdge;
    }
    if (second_leads && glm::dot(momentOf(second, apex), normal) <= 0) {
        return VoronoiRegion::SecondEdge;
    }
    return first_leads || second_leads ? VoronoiRegion::Side : VoronoiRegion::Apex;
}

/// The barycentric coordinates of the origin in a triangle that holds it. Ratios of areas would
/// misplace it along a sliver, so it is sought on the chord through it that is perpendicular to the
/// longest edge.
std::array<double, 3> barycentricsOfOrigin(const Triangle& corners) {
    const auto edge_square = [&](int from) {
        return lengthSquared(corners[(from + 1) % 3] - corners[from]);
    };
    int from = edge_square(1) > edge_square(0) ? 1 : 0;
    from = edge_square(2) > edge_square(from) ? 2 : from;
    const int to = (from + 1) % 3;
    const int peak = (from + 2) % 3;

    const double foot = fractionNearOrigin(corners[from], corners[to]);
    const double peak_foot =
        fractionNearOrigin(corners[from] - corners[peak], corners[to] - corners[peak]);
    const int side = foot < peak_foot ? from : to;
    double rise = 1;
    if (foot != peak_foot) {
        rise = side == from ? foot / peak_foot : (1 - foot) / (1 - peak_foot);
    }
    const Vec3 bottom = pointAlong(corners[from], corners[to], foot);
    const Vec3 top = pointAlong(corners[side], corners[peak], rise);
    double along_chord = fractionNearOrigin(bottom, top);

    // Rounding slides the chord's top far along an edge that is steep, and may cut the chord short.
    const double along_side = fractionNearOrigin(corners[side], corners[peak]);
    if (lengthSquared(pointAlong(corners[side], corners[peak], along_side)) <
        lengthSquared(pointAlong(bottom, top, along_chord))) {
        along_chord = 1;
        rise = along_side;
    }

    std::array<double, 3> barycentrics{};
    barycentrics[from] = (1 - along_chord) * (1 - foot);
    barycentrics[to] = (1 - along_chord) * foot;
    barycentrics[side] += along_chord * (1 - rise);
    barycentrics[peak] = along_chord * rise;
    return barycentrics;
}

}  // namespace

void Simplex::add(const SupportPoint& vertex) {
    if (size_ == 3) {
        addToFace(vertex);
    } else if (size_ == 2) {
        addToEdge(vertex);
    } else if (leadsNearer(vertex.point, vertices_[0].point)) {
        keepEdge(vertex, vertices_[0]);
    } else {
        keepVertex(vertex);
    }
}

std::array<double, 3> Simplex::barycentrics() const {
    if (size_ == 1) {
        return {1, 0, 0};
    }
    if (size_ == 2) {
        const double fraction = fractionNearOrigin(vertices_[0].point, vertices_[1].point);
        return {1 - fraction, fraction, 0};
    }
    const Vec3 nearest = direction_ * distance_;
    return barycentricsOfOrigin(
        {vertices_[0].point - nearest, vertices_[1].point - nearest, vertices_[2].point - nearest});
}

void Simplex::keepVertex(const SupportPoint& vertex) {
    vertices_[0] = vertex;
    size_ = 1;
    direction_ = directionOf(vertex.point);
    distance_ = glm::length(vertex.point);
}

void Simplex::keepEdge(const SupportPoint& apex, SupportPoint end) {
    vertices_[0] = apex;
    vertices_[1] = end;
    size_ = 2;
    direction_ = directionToLine(apex.point, end.point);
    distance_ = glm::dot(direction_, apex.point);
}

void Simplex::keepFace(const SupportPoint& apex, SupportPoint first, SupportPoint second,
                       const Vec3& normal) {
    const double height = glm::dot(normal, apex.point);
    vertices_[0] = apex;
    vertices_[1] = height < 0 ? second : first;
    vertices_[2] = height < 0 ? first : second;
    size_ = 3;
    direction_ = height < 0 ? -normal : normal;
    distance_ = std::abs(height);
}

void Simplex::addToEdge(const SupportPoint& apex) {
    const SupportPoint& first = vertices_[0];
    const SupportPoint& second = vertices_[1];
    const Vec3 normal = unitNormal({apex.point, first.point, second.point});
    switch (voronoiRegionOf(apex.point, first.point, second.point, normal)) {
        case VoronoiRegion::Apex:
            return keepVertex(apex);
        case VoronoiRegion::FirstEdge:
            return keepEdge(apex, first);
        case VoronoiRegion::SecondEdge:
            return keepEdge(apex, second);
        case VoronoiRegion::Side:
            return keepFace(apex, first, second, normal);
    }
}

void Simplex::addToFace(const SupportPoint& apex) {
    // Each side that faces the origin votes for the edge in whose Voronoi region the origin lies,
    // and against its other edge. An edge is kept if no side votes against it.
    std::array<bool, 3> is_favoured{};
    std::array<bool, 3> is_opposed{};
    bool is_enclosed = true;
    for (std::size_t second = 0; second < 3; ++second) {
        const std::size_t first = (second + 1) % 3;
        const Triangle side{apex.point, vertices_[first].point, vertices_[second].point};
        if (sideOfPlane(side, Vec3(0)) <= 0) {
            continue;
        }
        is_enclosed = false;
        const Vec3 normal = unitNormal(side);
        const VoronoiRegion region = voronoiRegionOf(side[0], side[1], side[2], normal);
        if (region == VoronoiRegion::Side) {
            return keepFace(apex, vertices_[first], vertices_[second], normal);
        }
        (region == VoronoiRegion::FirstEdge ? is_favoured : is_opposed)[first] = true;
        (region == VoronoiRegion::SecondEdge ? is_favoured : is_opposed)[second] = true;
    }

    if (is_enclosed) {
        vertices_ = {apex, vertices_[0], vertices_[1], vertices_[2]};
        size_ = 4;
        distance_ = 0;
        return;
    }
    for (const bool heeds_opposition : {true, false}) {
        for (std::size_t end = 0; end < 3; ++end) {
            if (is_favoured[end] && !(heeds_opposition && is_opposed[end])) {
                return keepEdge(apex, vertices_[end]);
            }
        }
    }
    keepVertex(apex);
}

}  // namespace kouten::detail::convex
