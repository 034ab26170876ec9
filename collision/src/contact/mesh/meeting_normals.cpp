#include "collision/src/contact/mesh/meeting_normals.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <kouten/collision/relate.h>

namespace kouten::detail {
namespace {

/// The normal of a face, on the side where the other mesh belongs, if that is known. A surface that
/// is no solid can be met from behind. The other's centre shows the side if the surface is flat, or
/// the other is small beside it.
std::optional<Vec3> normalTowardOther(const Facet& face, const PlacedMesh& own,
                                      const PlacedMesh& other, double tolerance) {
    constexpr double kSmallShare = 0.5;

    if (own.isSolid()) {
        return face.normal;
    }
    const auto height = [&](const PlacedMesh& mesh) {
        return glm::dot(mesh.center() - face.corners[0], face.normal);
    };
    if (std::abs(height(other)) > tolerance &&
        (std::abs(height(own)) <= tolerance || other.diagonal() < kSmallShare * own.diagonal())) {
        return height(other) > 0 ? face.normal : -face.normal;
    }
    return std::nullopt;
}

std::pair<Vec3, Footing> normalOfFlushFaces(const Meeting& meeting, const PlacedMesh& a,
                                            const PlacedMesh& b) {
    const bool face_one_way = glm::dot(meeting.a.normal, meeting.b.normal) > 0;
    if (b.isSolid()) {
        // Solids whose faces lie on each other and face one way are side by side.
        return {-meeting.b.normal, a.isSolid() && face_one_way ? Footing::Ghost : Footing::Face};
    }
    if (const auto toward_b = normalTowardOther(meeting.a, a, b, meeting.tolerance)) {
        return {*toward_b, Footing::Face};
    }
    if (const auto toward_a = normalTowardOther(meeting.b, b, a, meeting.tolerance)) {
        return {-*toward_a, Footing::Face};
    }
    return {meeting.a.normal, face_one_way ? Footing::Ghost : Footing::Face};
}

/// The side of a mesh's face on which a facet of the other mesh rests: 1 in front, -1 behind, and 0
/// if it reaches across. Nothing rests behind the face of a solid.
double restingSide(const Facet& facet, const PlacedMesh& under, double tolerance) {
    if (facet.lowest() >= -tolerance) {
        return 1;
    }
    return facet.highest() <= tolerance && !under.isSolid() ? -1 : 0;
}

std::pair<Vec3, Footing> normalOfTouch(const Meeting& meeting, const PlacedMesh& a,
                                       const PlacedMesh& b) {
    if (meeting.a.normal == Vec3(0) || meeting.b.normal == Vec3(0)) {
        // Placing a sliver can round its area away.
        return {meeting.manifold.normal, Footing::Ghost};
    }
    if (meeting.isFlush()) {
        // Faces that share no area may be the walls of two things that are stacked.
        const auto [normal, footing] = normalOfFlushFaces(meeting, a, b);
        const bool share_area = meeting.manifold.contacts.size() > 2;
        return {normal, share_area ? footing : std::max(footing, Footing::OneSided)};
    }

    const double side_of_a = restingSide(meeting.b, a, meeting.tolerance);
    const double side_of_b = restingSide(meeting.a, b, meeting.tolerance);
    if (side_of_a != 0) {
        return {side_of_a * meeting.a.normal, side_of_b == 0 ? Footing::OneSided : Footing::Unsure};
    }
    if (side_of_b != 0) {
        return {-side_of_b * meeting.b.normal, Footing::OneSided};
    }
    return {meeting.manifold.normal, Footing::Unsure};
}

/// The part of a convex polygon that is in front of a plane, or on it to within the tolerance.
std::vector<Vec3> partInFront(const std::vector<Vec3>& polygon, const Vec3& on_plane,
                              const Vec3& normal, double tolerance) {
    std::vector<Vec3> part;
    part.reserve(polygon.size() + 1);
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vec3& from = polygon[corner];
        const Vec3& to = polygon[(corner + 1) % polygon.size()];
        const double start = glm::dot(from - on_plane, normal);
        const double end = glm::dot(to - on_plane, normal);
        if (start >= -tolerance) {
            part.push_back(from);
        }
        if (std::min(start, end) < -tolerance && std::max(start, end) > 0) {
            part.push_back(from + (to - from) * (start / (start - end)));
        }
    }
    return part;
}

/// The part of a triangle that is straight in front of a face, or straight behind it.
std::vector<Vec3> partOverFace(const Triangle& triangle, const Facet& face, double tolerance) {
    std::vector<Vec3> part(triangle.begin(), triangle.end());
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 edge = face.corners[(corner + 1) % 3] - face.corners[corner];
        part = partInFront(part, face.corners[corner], glm::cross(face.normal, unitVector(edge)),
                           tolerance);
    }
    return part;
}

/// How a face, as shape A, pushes a facet of the other mesh out along its normal.
struct PushOut {
    Manifold manifold;
    double depth = 0;

    /// How far the two run side by side, along the line in which their planes meet.
    double breadth = 0;

    PushOut(const Facet& face, const PlacedMesh& own, const Facet& facet, const PlacedMesh& other,
            double tolerance) {
        const Vec3 normal = normalTowardOther(face, own, other, tolerance).value_or(face.normal);
        const Vec3 line = glm::cross(face.normal, facet.normal);
        const std::vector<Vec3> part = partOverFace(facet.corners, face, tolerance);

        manifold.normal = normal + 0.0;
        for (const Vec3& point : part) {
            const double behind = glm::dot(face.corners[0] - point, normal);
            if (behind > tolerance) {
                manifold.contacts.push_back({point + normal * behind, point, normal, behind});
                depth = std::max(depth, behind);
            }
            for (const Vec3& far_point : part) {
                breadth = std::max(breadth, glm::dot(far_point - point, line));
            }
        }
        breadth = lengthSquared(line) > 0 ? breadth / glm::length(line) : 0;
    }

    /// Two walls that share only a short stretch come apart along it, far sooner than along either
    /// normal. The faces that cap them tell of that way out.
    bool isDetour(const Meeting& meeting) const {
        constexpr double kLongestInBreadths = 1.25;

        return depth > kLongestInBreadths * std::max(breadth, meeting.manifold.depth.value_or(0));
    }
};

}  // namespace

Footing settleTouch(Meeting& meeting, const PlacedMesh& a, const PlacedMesh& b) {
    const auto [normal, footing] = normalOfTouch(meeting, a, b);
    meeting.manifold.normal = normal + 0.0;
    return footing;
}

Footing settleOverlap(Meeting& meeting, const PlacedMesh& a, const PlacedMesh& b) {
    if (!meeting.isFlush()) {
        PushOut by_a(meeting.a, a, meeting.b, b, meeting.tolerance);
        PushOut by_b(meeting.b, b, meeting.a, a, meeting.tolerance);
        by_b.manifold = swapped(std::move(by_b.manifold));
        PushOut& shorter = by_a.depth <= by_b.depth ? by_a : by_b;
        if (shorter.depth > 0 && !shorter.isDetour(meeting)) {
            meeting.manifold = std::move(shorter.manifold);
            return Footing::Unsure;
        }
    }

    // Meshes that overlap in one place may still rest on each other elsewhere.
    const bool rests = meeting.manifold.relation == Relation::Touching;
    const Footing footing = rests ? settleTouch(meeting, a, b) : Footing::Ghost;
    return footing == Footing::Unsure ? Footing::Ghost : footing;
}

}  // namespace kouten::detail
