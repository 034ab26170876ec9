#include "collision/src/query/pair/mesh/meeting_normals.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace kouten::detail {
namespace {

/// The normal of a face, on the side where the other mesh belongs, if that is known. A surface that
/// is no solid can be met from behind. The other's centre shows the side if the surface is flat, or
/// the other is small beside it.
std::optional<Vec3> normalTowardOther(const Facet& face, const PlacedMesh& own,
                                      const PlacedMesh& other, double tolerance) {
    constexpr double kSmallShare = 0.5;

    if (face.bounds_solid) {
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
    if (meeting.b.bounds_solid) {
        // Solids whose faces lie on each other and face one way are side by side.
        return {-meeting.b.normal,
                meeting.a.bounds_solid && face_one_way ? Footing::Ghost : Footing::Face};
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
double restingSide(const Facet& facet, const Facet& under, double tolerance) {
    if (facet.lowest() >= -tolerance) {
        return 1;
    }
    return facet.highest() <= tolerance && !under.bounds_solid ? -1 : 0;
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

    const double side_of_a = restingSide(meeting.b, meeting.a, meeting.tolerance);
    const double side_of_b = restingSide(meeting.a, meeting.b, meeting.tolerance);
    if (side_of_a != 0) {
        return {side_of_a * meeting.a.normal, side_of_b == 0 ? Footing::OneSided : Footing::Unsure};
    }
    if (side_of_b != 0) {
        return {-side_of_b * meeting.b.normal, Footing::OneSided};
    }
    return {meeting.manifold.normal, Footing::Unsure};
}

}  // namespace

Footing settleTouch(Meeting& meeting, const PlacedMesh& a, const PlacedMesh& b) {
    const auto [normal, footing] = normalOfTouch(meeting, a, b);
    meeting.manifold.normal = normal + 0.0;
    return footing;
}

}  // namespace kouten::detail
